"""Going over to tracking moves: everyone enters what lies before them, and one says whose turn it is.

It is all done by rounds, with ordinary moves, so phones share the work and a reload loses none of it.
"""

from dataclasses import dataclass
from functools import partial

from companion.errors import Stale
from companion.game.entries import Amend, Play
from companion.game.tracking import first_at_the_start, first_is_open, is_joining, stacks_stated
from companion.rules.amounts import RESOURCES, Quantity
from companion.rules.definitions import is_stand_in
from companion.rules.moves import EndRound, Set, Track
from companion.rules.position import Position
from companion.rules.rounds import endings_met
from companion.wording.names import piece_name
from dashboards.pages.table.dialogs.attempts import choice
from dashboards.pages.table.dialogs.describe import describe
from dashboards.pages.table.rounds.numbers import Entered, number_stepper, statement
from dashboards.pages.table.rounds.placing import advisor_dialog, stacks, stacks_dialog
from dashboards.pages.table.rounds.stating import submit_now, switch
from dashboards.pages.table.session import Extras
from dashboards.pages.table.table import Table
from dashboards.parts.marks import player_name
from dashboards.ui.controls import chips, group, number_row
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.frame import Frame, OnTap
from dashboards.ui.nodes import Content, Node, h, hint, icon

_NUMBERS: tuple[Quantity, ...] = (*RESOURCES, "loyalty", "vp", "hand")


def first_player_dialog(table: Table) -> Dialog | None:
    """None once the moves have settled who is first."""
    if not (table.allows.amendments and table.role.kind != "watcher" and first_is_open(table.steps)):
        return None

    def pick(number: int, seat: int) -> None:
        if not first_is_open(table.steps):
            raise Stale("gone")
        first = first_at_the_start(seat, number, len(table.setup.players))
        table.submit(
            Amend(len(table.steps) - 1, first_seat=first), against=table.session.revision, as_keeper=True
        )

    def draw(ui: Frame) -> DialogView:
        position = table.position
        options = (
            ui.button(
                f"first.{seat}",
                player_name(player),
                partial(pick, position.round, seat),
                "option",
                pressed=seat == position.first,
                commits=True,
            )
            for seat, player in enumerate(table.setup.players)
        )
        return DialogView(ui.words("join.who_is_first", round=position.round), h(".options", options))

    return draw


def _numbers_dialog(table: Table, seat: int) -> Dialog:
    """Saving states all that it shows: the moves will build on every one of them.

    It is about the table as it lies, so it stays open if someone goes on meanwhile.
    """
    nothing: Entered = {}
    draft = table.draft(f"join.{seat}", nothing, Entered)

    def save() -> None:
        position = table.position
        board = position.boards[seat]
        lacking = [each for each in _NUMBERS if position.by_rounds and each not in board.stated]
        shown: Entered = {each: board.holds[each] for each in lacking}
        if numbers := shown | draft.values:
            submit_now(table, statement(board.name, numbers), extras=Extras(drafts=(draft,)))
        else:
            table.close()

    def draw(ui: Frame) -> DialogView:
        position = table.position
        board = position.boards[seat]
        rows = (
            number_stepper(ui, f"numbers.{each}", position, seat, each, draft.values, board.holds[each])
            for each in _NUMBERS
        )
        done = ui.button(
            "numbers.save", ui.words("join.numbers_right"), save, "primary", commits=True, shortcut="Enter"
        )
        return DialogView(board.name, [hint(ui.words("join.numbers_hint")), rows], done, draft=draft)

    return draw


def _lacks_numbers(position: Position, seat: int) -> bool:
    return not position.boards[seat].stated >= set(_NUMBERS)


def _player(ui: Frame, table: Table, position: Position, seat: int) -> Node:
    words, setup, board, key = ui.words, position.setup, position.boards[seat], f"join.{seat}"
    civilization, may = setup.civilizations[board.civilization], table.role.moves_for(seat)

    def row(name: str, value: Content, tap: OnTap, *, lacking: bool = False) -> Node:
        content = [h("small", words(f"join.{name}")), h("span", value)]
        return ui.button(f"{key}.{name}", content, tap if may else None, "option" + ".lacking" * lacking)

    numbers = (
        h("span", icon(each, words(f"quantity.{each}")), board.holds[each] if each in board.stated else "–")
        for each in _NUMBERS
    )
    advisor = (
        words("join.none")
        if board.advisor is None
        else h("bdi", piece_name(words, setup.advisors[board.advisor]))
    )
    named = (
        words("score_pad.unnamed") if is_stand_in(civilization) else h("bdi", piece_name(words, civilization))
    )
    return h(
        f"section.round-card.joining.c-{setup.players[seat].colour}"
        + ".mine" * (seat == table.allows.game_role.seat),
        h("header", h("strong", player_name(setup.players[seat]))),
        row(
            "numbers",
            h("span.noted", numbers),
            lambda: table.open(_numbers_dialog(table, seat)),
            lacking=_lacks_numbers(position, seat),
        ),
        row(
            "stacks",
            stacks(words, position, seat),
            lambda: table.open(stacks_dialog(table, seat)),
            lacking=board.name not in stacks_stated(table.steps),
        ),
        h(
            ".options.two",
            row("advisor", advisor, lambda: table.open(advisor_dialog(table, seat))),
            row("board", named, partial(describe, table, ("civilization", board.civilization))),
        ),
        aria_label=board.name,
        data_key=seat,
    )


def joining_cards(ui: Frame, table: Table, position: Position) -> list[Node]:
    return [_player(ui, table, position, seat) for seat in range(len(position.boards))]


@dataclass
class TurnDraft:
    cubes: list[int]
    turn: int | None = None


def _turn_dialog(table: Table) -> Dialog:
    names, number = table.setup.names, table.position.round
    draft = table.draft(f"turn.{number}", TurnDraft([0] * len(names)))

    def start() -> None:
        cubes, turn = draft.values.cubes, draft.values.turn
        if any(cubes) and (turn is None or not cubes[turn]):
            return table.screen.tell(table.screen.words("join.needs_turn"))
        moves = [Set(name, {"actions": left}) for name, left in zip(names, cubes, strict=True) if left]
        play = Play((Track("moves", None if turn is None else names[turn]), *moves))
        table.submit(play, Extras(drafts=(draft,)), against=table.session.revision, as_keeper=True)
        return None

    def draw(ui: Frame) -> DialogView:
        words, position, chosen = ui.words, table.position, draft.values
        if position.round != number or not is_joining(table.steps):
            raise Stale("gone")
        players = dict(enumerate(map(player_name, table.setup.players)))
        lacking = words.all_of(name for seat, name in enumerate(names) if _lacks_numbers(position, seat))
        unchecked = words.all_of(name for name in names if name not in stacks_stated(table.steps))
        has_points = any(board.card_vp is not None for board in position.boards)
        about_stacks = [
            words("join.no_stacks", names=unchecked) if unchecked else None,
            words("join.points_dropped") if has_points else None,
        ]
        cubes = (
            number_row(
                ui,
                f"cubes.{seat}",
                "actions",
                left,
                partial(chosen.cubes.__setitem__, seat),
                label=names[seat],
            )
            for seat, left in enumerate(chosen.cubes)
        )
        body = [
            lacking and h("p.warning", words("join.lacking", names=lacking), data_id="join.lacking"),
            h("p.warning", " ".join(filter(None, about_stacks)), data_id="join.stacks")
            if any(about_stacks)
            else None,
            group(words("join.cubes"), cubes),
            group(
                words("join.turn"), chips(ui, "whose", players, chosen.turn, partial(setattr, chosen, "turn"))
            )
            if any(chosen.cubes)
            else hint(words("join.no_cubes", round=number)),
        ]
        label = words("join.start" if any(chosen.cubes) else "join.start_at_end", round=number)
        return DialogView(
            words("join.turn_title"),
            body,
            ui.button("join.start", label, start, "primary", commits=True),
            draft=draft,
        )

    return draw


def joining_pad(ui: Frame, table: Table, position: Position) -> Node:
    words, controls = ui.words, None
    if table.role.kind != "watcher":
        later = None
        if not endings_met(position):
            label = words("join.later_round", round=position.round + 1)
            later = choice(ui, table, "join.next-round", label, Play((EndRound(),)), style="quiet")
        back = ui.button(
            "join.cancel",
            words("join.cancel"),
            partial(switch, table, "joining", "rounds"),
            "quiet",
            commits=True,
        )
        controls = [
            ui.button(
                "join.turn",
                words("join.go_on"),
                lambda: table.open(_turn_dialog(table)),
                "primary.large",
                shortcut="e",
            ),
            h(".ways-out", later, back),
        ]
    return h(
        "section.pad.by-rounds.c-none", h("h2", words("join.title"), data_id="turn"), controls, data_key="pad"
    )
