"""What the pad offers after a correction. Going on with the game declines it."""

from functools import partial

from companion.errors import Stale
from companion.inference.blame import Blame, blames, corrections_piled_up
from dashboards.pages.table.dialogs.blame_label import blame_label
from dashboards.pages.table.rounds.stating import switch
from dashboards.pages.table.table import Table
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h

_ON_THE_PAD = 2


def _allowed(table: Table) -> list[Blame]:
    found = blames(table.steps, table.known)
    return [each for each in found if table.role.may_describe(table.position, each.ref)]


def _buttons(ui: Frame, table: Table, prefix: str, found: list[Blame]) -> list[Node]:
    return [
        ui.button(
            f"{prefix}.{each.moment}.{each.ref[1]}",
            blame_label(ui.words, table, each),
            partial(table.submit, *table.lesson(each.ref, each.piece)),
            "option",
            commits=True,
        )
        for each in found
    ]


def _all_dialog(table: Table) -> Dialog:
    def draw(ui: Frame) -> DialogView:
        if not (found := _allowed(table)):
            raise Stale("gone")
        return DialogView(ui.words("blame.ask"), h(".options", _buttons(ui, table, "blames", found)))

    return draw


def offers(ui: Frame, table: Table) -> Content:
    if not table.allows.corrections or table.role.kind == "watcher" or not table.steps[-1].is_correction:
        return None
    words, found = ui.words, _allowed(table)
    more = ui.button("blame.more", words("blame.more"), lambda: table.open(_all_dialog(table)), "quiet")
    blame = h(
        ".offer",
        h("header", h("span", words("blame.ask")), more if len(found) > _ON_THE_PAD else None),
        h(".options.two", _buttons(ui, table, "blame", found[:_ON_THE_PAD])),
        data_key="blame",
    )
    rounds = None
    if not table.position.ended_by and corrections_piled_up(table.steps):
        go = ui.button(
            "offer.rounds",
            words("blame.go_by_rounds"),
            partial(switch, table, "moves", "rounds"),
            commits=True,
        )
        rounds = h(".banner", h("span", words("blame.piled_up")), go, data_key="piled-up")
    return [rounds, blame if found else None]
