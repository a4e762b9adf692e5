"""The offer to keep score, made where a seat is stuck: a phone has died, or the past is wrong."""

from functools import partial

from msgspec.structs import replace

from companion.errors import Stale
from companion.game.entries import Redo, Undo
from companion.game.ledger import Ledger
from companion.wording.log import describe_aimed
from companion.wording.words import Words
from dashboards.pages.table.table import Table
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h


def take_over_button(
    ui: Frame, table: Table, key: str, label: str, style: str = "quiet", *, then: Dialog | None = None
) -> Node | None:
    take_over = table.allows.take_over
    if take_over is None:
        return None

    def tap() -> None:
        take_over()
        if then is not None:
            table.open(then)

    return ui.button(key, label, tap, style, commits=True, guarded=False)


def reversed_moves(words: Words, ledger: Ledger, entry: Undo | Redo) -> str | None:
    """The moves that an undo would take out or a redo put back. None if it is a change to the past."""
    splice = ledger.reversal(entry)
    if splice is None or splice.start == 0:
        return None
    taken_out, put_back = ledger.steps[splice.start :], splice.steps
    steps, other = (taken_out, put_back) if isinstance(entry, Undo) else (put_back, taken_out)
    if other or not steps:
        return None
    setup = steps[-1].position.setup
    befores = [replace(step.position, setup=setup) for step in (ledger.steps[splice.start - 1], *steps)]
    return words.all_of(
        describe_aimed(words, before, step.move)
        for before, step in zip(befores, steps, strict=False)
        if step.move
    )


def not_yours_dialog(table: Table, name: str, entry: Undo | Redo) -> Dialog:
    """For a seat that would undo or redo what someone else entered. It acts on that and on nothing else."""
    ledger, revision = table.session.ledger, table.session.revision
    assert ledger is not None

    def draw(ui: Frame) -> DialogView:
        if ledger.revision != revision:
            raise Stale("gone")
        words, title = ui.words, ui.words(f"keys.{name}")
        what = reversed_moves(words, ledger, entry) or words("seat.a_correction")
        tap = partial(table.submit, entry, against=revision, as_keeper=True)
        body = [h("p", h("strong", what), data_id=f"{name}.what"), h("p", words("seat.not_yours"))]
        return DialogView(title, body, ui.button(f"{name}.as-keeper", title, tap, "primary", commits=True))

    return draw
