"""Switching between boxes, and creating, renaming, deleting and restoring them."""

from functools import partial

from companion.library.boxes import box_title
from companion.rules.setup import LONGEST_NAME
from dashboards.pages.box.screen import BoxScreen
from dashboards.ui.controls import chips, group, text_field
from dashboards.ui.dialogs import DialogView
from dashboards.ui.frame import Frame, OnTap
from dashboards.ui.nodes import Node, h, hint


class Shelf:
    def __init__(self, screen: BoxScreen) -> None:
        self._screen, self._boxes = screen, screen.store.boxes
        self._draft = screen.drafts.open(
            f"shelf.{screen.catalogue.box}", {"rename": screen.box_name, "create": ""}, dict[str, str]
        )

    def __call__(self, ui: Frame) -> DialogView:
        words, screen = ui.words, self._screen
        titles = {box: h("bdi", box_title(words, name)) for box, name in self._boxes.names().items()}
        deleted = [
            h(
                "li.option.row",
                h("bdi", box_title(words, name)),
                ui.button(f"shelf.restore.{box}", words("home.restore"), partial(self._restore, box)),
            )
            for box, name in self._boxes.names(deleted=True).items()
        ]
        delete = ui.button("shelf.delete", words("shelf.delete", name=screen.box_name), self._delete, "quiet")
        body = [
            hint(words("shelf.hint")),
            chips(ui, "shelf.box", titles, screen.catalogue.box, screen.show_box),
            self._naming(ui, "rename", self._rename),
            self._naming(ui, "create", self._create),
            [delete, hint(words("shelf.delete_hint"))] if len(titles) > 1 else None,
            group(words("shelf.deleted"), h("ul.options", deleted)) if deleted else None,
        ]
        return DialogView(words("shelf.title"), body, draft=self._draft)

    def _naming(self, ui: Frame, what: str, tap: OnTap) -> Node:
        label, change = ui.words(f"shelf.{what}_name"), partial(self._draft.values.__setitem__, what)
        field = text_field(
            ui, f"shelf.{what}.name", label, self._draft.values[what], change, longest=LONGEST_NAME
        )
        return h(".naming", field, ui.button(f"shelf.{what}", ui.words(f"shelf.{what}"), tap, commits=True))

    def _rename(self) -> None:
        if (name := self._draft.values["rename"]) != self._draft.base["rename"]:
            self._boxes.rename(self._screen.catalogue.box, name)
        self._draft.mark_saved()
        self._screen.close()

    def _create(self) -> None:
        self._screen.show_box(self._boxes.create(self._draft.values["create"]).box)
        self._draft.mark_saved()

    def _delete(self) -> None:
        screen, name = self._screen, self._screen.box_name
        self._boxes.delete(screen.catalogue.box)
        screen.show_box(None)
        screen.tell(screen.words("shelf.was_deleted", name=name))

    def _restore(self, box: int) -> None:
        self._boxes.restore(box)
        self._screen.show_box(box)
