"""What opens over a page to ask for something."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from dashboards.ui.drafts import Draft
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint, icon

Trail = tuple[tuple[str, str | None], ...]  # controls that were used, each with its value


class DialogView(NamedTuple):
    title: str
    body: Content
    footer: Content = None
    wide: bool = False
    tall: bool = False  # keeps its height while its content changes
    draft: Draft[Any] | None = None  # if the dialog is a form


Dialog = Callable[[Frame], DialogView]


@dataclass(eq=False)
class OpenDialog:
    draw: Dialog
    number: int  # tells it from every other that this device has opened
    trail: Trail | None  # the way to it from the page, if going it again would change nothing
    draft: Draft[Any] | None = None
    unread: dict[str, str] = field(default_factory=dict)


def dialog_node(
    ui: Frame,
    dialog: OpenDialog,
    notice: Callable[[Frame], Content],
    back: Callable[[], None],
    *,
    nested: bool,
) -> Node:
    ui.begin_form(dialog.unread)
    words, view = ui.words, dialog.draw(ui)
    draft = dialog.draft = view.draft
    unsaved = draft is not None and draft.is_changed
    resumed = None
    if draft is not None and unsaved and draft.is_resumed:
        again = ui.button("draft.discard", words("draft.discard"), draft.start_over)
        resumed = h(".banner", h("span", words("draft.resumed")), again, data_id="draft.resumed")
    symbol = "back" if nested else "close"
    leave = ui.button("dialog.back", icon(symbol), back, "plain", label=words(f"control.{symbol}"))
    return h(
        "dialog.dialog" + ".wide" * view.wide + ".tall" * view.tall,
        # With their own roles, these would be the page's second banner and its footer.
        h("header", h("h2", view.title, id="dialog-title"), leave, role="none"),
        h(".toast", notice(ui)),
        h(".resumed", resumed),
        h(".body", view.body, tabindex=0),
        h("footer", view.footer, role="none") if view.footer else None,
        aria_labelledby="dialog-title",
        data_key=dialog.number,
        data_unsaved="" if unsaved or dialog.unread else None,  # a tap beside it then doesn't close it
    )


def clash_dialog(
    theirs: Callable[[Frame], Content],
    mine: Callable[[Frame], Content],
    choose: Callable[[bool], None],
    about: str | None = None,
) -> Dialog:
    """For a field that another device has changed too. `choose` is told whether to use this device's."""

    def draw(ui: Frame) -> DialogView:
        options = (
            ui.button(
                f"clash.{name}",
                [h("small", ui.words(f"draft.{name}")), show(ui)],
                partial(choose, name == "mine"),
                "option",
                commits=True,
            )
            for name, show in (("theirs", theirs), ("mine", mine))
        )
        return DialogView(
            ui.words("draft.clash"),
            [hint(ui.words("draft.clash_hint")), h(".options", options), about and hint(about)],
        )

    return draw
