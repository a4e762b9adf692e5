"""A player's VP and loyalty for one round, drawn as the stretch of each track around its cube."""

from companion.game.tracking import NOTED_EACH_ROUND, confirmations, last_known, round_ends, unstated
from companion.rules.amounts import Quantity
from companion.rules.moves import Set
from companion.rules.position import Position
from companion.rules.ranges import range_of
from dashboards.pages.table.rounds.numbers import NumbersDialog
from dashboards.pages.table.rounds.stating import end_of_round, state
from dashboards.pages.table.table import Table
from dashboards.parts.marks import player_name
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint, icon

_CELLS = 7
_BELOW = {"vp": 1, "loyalty": 3}  # of those, how many lie under the cube: points seldom fall
_WHOLE_TRACK = 30


def _stretch(position: Position, quantity: Quantity, cube: int, below: int, length: int) -> range:
    lowest, highest = range_of(position.setup.rules, quantity)
    first = cube - below if highest is None else min(cube - below, highest - length + 1)
    first = first if lowest is None else max(first, lowest)
    return range(first, first + length if highest is None else min(first + length, highest + 1))


def _before(table: Table, position: Position, seat: int, quantity: Quantity) -> int:
    """Where the cube was last known to be before this round's number was stated."""
    steps = reversed(table.steps[: round_ends(table.steps)[position.round].number + 1])
    return next(
        board.holds[quantity]
        for step in steps
        if quantity not in (board := step.position.boards[seat]).stated
        or step.position.round < position.round
    )


def _cell(
    ui: Frame,
    table: Table,
    key: str,
    position: Position,
    seat: int,
    quantity: Quantity,
    number: int,
    *,
    closes: bool = False,
) -> Node:
    board = position.boards[seat]
    is_cube, is_stated = number == board.holds[quantity], quantity in board.stated

    def tap() -> None:
        now = end_of_round(table, position.round).boards[seat]
        is_said = quantity in now.stated and now.holds[quantity] == number
        sets = [] if is_said else [Set(board.name, {quantity: number})]
        state(table, position.round, sets, then=table.back if closes else lambda: None)

    style = "cell" + ".last-known" * (is_cube and not is_stated)
    return ui.button(
        f"{key}.{number}", number, tap, style, pressed=is_cube and is_stated, commits=True, guarded=False
    )


def _whole_track_dialog(table: Table, number: int, seat: int, quantity: Quantity) -> Dialog:
    def type_it() -> None:
        table.back()
        table.push(NumbersDialog(table, number, seat))

    def draw(ui: Frame) -> DialogView:
        words, position = ui.words, end_of_round(table, number)
        board, name = position.boards[seat], words(f"quantity.{quantity}")
        stretch = _stretch(position, quantity, board.holds[quantity], _WHOLE_TRACK // 3, _WHOLE_TRACK)
        cells = (_cell(ui, table, "track", position, seat, quantity, each, closes=True) for each in stretch)
        return DialogView(
            f"{board.name}: {name}",
            [hint(words("match.track_hint")), h(f".numbers.c-{table.setup.players[seat].colour}", cells)],
            ui.button("track.type", words("rounds.type"), type_it),
        )

    return draw


def _track(ui: Frame, table: Table, key: str, position: Position, seat: int, quantity: Quantity) -> Node:
    words, board, key = ui.words, position.boards[seat], f"{key}.{quantity}"
    name, cube = words(f"quantity.{quantity}"), _before(table, position, seat, quantity)
    stretch = _stretch(position, quantity, cube, _BELOW[quantity], _CELLS)
    if board.holds[quantity] not in stretch:
        stretch = _stretch(position, quantity, cube := board.holds[quantity], _BELOW[quantity], _CELLS)
    # The narrowest phones have no room for the cell that is farthest from the cube.
    ends = [end for end in (stretch[0], stretch[-1]) if end != board.holds[quantity]]
    spare = "first" if max(ends, key=lambda end: abs(end - cube), default=None) == stretch[0] else "last"
    whole = ui.button(
        f"{key}.more",
        [icon(quantity), h("small", name)],
        lambda: table.push(_whole_track_dialog(table, position.round, seat, quantity)),
        f"cell.q-{quantity}",
        label=words("rounds.another_number", what=name),
    )
    cells = (_cell(ui, table, key, position, seat, quantity, number) for number in stretch)
    return h(f".round-track.spare-{spare}", whole, cells, role="group", aria_label=f"{board.name}: {name}")


def tracks(
    ui: Frame, table: Table, key: str, position: Position, seat: int, quantities: tuple[Quantity, ...]
) -> Content:
    return [_track(ui, table, key, position, seat, quantity) for quantity in quantities]


def noted_numbers(ui: Frame, table: Table, number: int, seat: int) -> Node:
    """A number that this round wasn't told is the last that was known, and says since when."""
    words, steps = ui.words, table.steps[: round_ends(table.steps)[number].number + 1]
    board, shown = steps[-1].position.boards[seat], []
    said_when = None
    for quantity in NOTED_EACH_ROUND:
        known = last_known(steps, seat, quantity)
        phrase = (
            "rounds.round"
            if known.position.by_rounds
            else "rounds.in_round"
            if known.number
            else "rounds.at_start"
        )
        when = None if quantity in board.stated else words(phrase, round=known.position.round)
        mark = icon(quantity, words(f"quantity.{quantity}"))
        shown.append(
            h(
                "span.old" if when else "span",
                h("small", when) if when and when != said_when else None,
                mark,
                h("span", board.holds[quantity]),
            )
        )
        said_when = when
    return h("span.noted", shown)


def _player_card(
    ui: Frame, table: Table, prefix: str, position: Position, seat: int, *, may_state: bool
) -> Node:
    words, player, key = ui.words, position.setup.players[seat], f"{prefix}.{seat}"
    who = h(
        "strong",
        player_name(player),
        icon("first", words("board.first_player")) if seat == position.first else None,
    )
    is_noted = not unstated(position.boards[seat])
    status = h("span.status", icon("check", words("rounds.noted")) if is_noted else None)
    if not may_state:
        header = h("header", who, noted_numbers(ui, table, position.round, seat), status, data_id=key)
        return h(f"section.round-card.c-{player.colour}", header, aria_label=player.name, data_key=seat)

    def confirm() -> None:
        state(table, position.round, confirmations(end_of_round(table, position.round), [seat]))

    more = ui.button(
        f"{key}.more",
        icon("plus"),
        lambda: table.push(NumbersDialog(table, position.round, seat)),
        "plain",
        label=words("rounds.more", player=player.name),
    )
    same = (
        status
        if is_noted
        else ui.button(f"{key}.same", words("rounds.same"), confirm, "quiet", commits=True, guarded=False)
    )
    return h(
        f"section.round-card.c-{player.colour}" + ".mine" * (seat == table.allows.game_role.seat),
        h("header", who, same, more),
        tracks(ui, table, key, position, seat, NOTED_EACH_ROUND),
        aria_label=player.name,
        data_key=seat,
    )


def round_cards(ui: Frame, table: Table, position: Position, prefix: str = "round") -> list[Node]:
    role, is_open = table.role, not position.ended_by or prefix != "round"
    return [
        _player_card(ui, table, prefix, position, seat, may_state=is_open and role.moves_for(seat))
        for seat in range(len(position.boards))
    ]
