"""A page's table: the real boards, with the hands and abilities face up, and a dock for the task."""

from companion.game.made_up import uses_practice_box
from companion.lessons.pages import LEARNER
from companion.lessons.situation import Situation
from companion.rules.definitions import Civilization, Piece, has_ability_in_play
from companion.rules.position import Position
from companion.wording.words import Words
from dashboards.pages.learn.activity import Surround
from dashboards.pages.table.boards import boards
from dashboards.pages.table.briefing import briefing_view
from dashboards.pages.table.hand_pad import hand_face
from dashboards.pages.table.result import result_view
from dashboards.pages.table.table import Table
from dashboards.parts.marks import player_name
from dashboards.parts.piece import piece_face
from dashboards.parts.scores import score_strip
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h


def _face(words: Words, piece: Piece, note: Content = None) -> Node:
    return h("li.option", piece_face(words, piece), note)


def _shelf(key: str, title: str, faces: list[Node]) -> Node | None:
    if not faces:
        return None
    return h("section.shelf", h("h2", title), h("ul", faces), data_id=key)


def _hand(words: Words, situation: Situation, seat: int) -> Node | None:
    setup = situation.position.setup
    title = words("hand.title") if seat == LEARNER else words("learn.their_hand", player=setup.names[seat])
    return _shelf(
        f"hand.{seat}",
        title,
        [h("li.option", hand_face(words, setup.cards[c])) for c in situation.hands[seat]],
    )


def _abilities(words: Words, position: Position) -> Node | None:
    """A board shows only names, and a newcomer doesn't know the cards by them."""
    owners: dict[Piece, list[Content]] = {}
    for player, board in zip(position.setup.players, position.boards, strict=True):
        for kind, key in dict.fromkeys(board.pieces):
            piece, works = position.setup.of(kind)[key], (kind, key) in board.sources.values()
            if has_ability_in_play(piece) or piece.end_of_game:
                covered = None if works else f"({words('learn.covered')}) "
                owners.setdefault(piece, []).append([player_name(player), " ", covered])
    # A civilization's ability is the same on every page, so the cards come first.
    pieces = sorted(owners, key=lambda piece: isinstance(piece, Civilization))
    faces = [_face(words, piece, h("small", owners[piece])) for piece in pieces]
    return _shelf("abilities", words("learn.abilities"), faces)


def stage(ui: Frame, table: Table, situation: Situation, around: Surround, *dock: Content) -> Node:
    hand = None if situation.position.phase == "over" else _hand(ui.words, situation, LEARNER)
    return laid_table(ui, table, situation, around, h("section.pad.task", dock) if any(dock) else None, hand)


def laid_table(
    ui: Frame, table: Table, situation: Situation, around: Surround, pad: Node | None, hand: Node | None
) -> Node:
    words, position = ui.words, situation.position
    seats, over = range(len(position.boards)), position.phase == "over"
    held = {board.advisor for board in position.boards}
    offer = [_face(words, position.setup.advisors[key]) for key in position.offer if key not in held]
    now = f"{words('table.round', round=position.round, rounds=position.setup.rules.rounds)} · "
    label = h("p.hint.origin", words("practice.label")) if uses_practice_box(position.setup) else None
    return h(
        ".table.lesson" + ".alone" * (around.bar is None),
        around.bar,
        h(
            "main",
            h(
                ".play",
                around.text,
                h("p.hint", h("b", now, words(f"phase.{position.phase}"))),
                result_view(ui, table, position)
                if over
                else score_strip(words, position, table.steps[-1].ranking),
                briefing_view(ui, table, position),
                h(".boards", boards(ui, table), data_key="boards"),
                _abilities(words, position),
                _shelf("offer", words("learn.offer"), offer),
                (_hand(words, situation, seat) for seat in seats if seat != LEARNER),
                label,
            ),
            h(
                ".side",
                h(".dock", pad, data_key="dock"),
                hand,
            ),
        ),
        data_key=position.setup.id,
    )
