"""Telling a built card from another with the same face, after they were taken for one."""

from functools import partial

from companion.box.edits import BoxEdit
from companion.box.versions import fresh_id
from companion.errors import Stale
from companion.game.entries import Play
from companion.inference.twins import Part, parts_of, split
from companion.rules.definitions import Card, Effect, Piece
from companion.rules.moves import Set
from companion.rules.setup import one_piece
from companion.wording.abilities import effect_clause
from companion.wording.words import Words
from dashboards.pages.table.session import Extras
from dashboards.pages.table.table import Table
from dashboards.parts.piece import piece_face
from dashboards.ui.controls import group, toggle
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import h, hint


def _label(words: Words, part: Part) -> str:
    name, seen = words(f"split.moment.{part.moment}"), part.result
    if seen is None:
        return name
    return f"{name}: {effect_clause(words, Effect(gain=seen.gain, others=seen.others, target=seen.target))}"


def split_dialog(table: Table, seat: int, system: int, depth: int) -> Dialog:
    card_id, moved = table.position.boards[seat].systems[system - 1][depth], set[Part]()

    def halves() -> tuple[Piece, Piece]:
        cards = table.position.boards[seat].systems[system - 1 : system]
        card = table.studied(("card", card_id))
        if not cards or cards[0][depth : depth + 1] != (card_id,) or not isinstance(card, Card):
            raise Stale("gone")
        return split(table.setup.rules, card, moved)

    def save() -> None:
        (kept, twin), board, twin_id = halves(), table.position.boards[seat], fresh_id("")
        systems = [list(cards) for cards in board.systems]
        systems[system - 1][depth] = twin_id
        play, extras = table.lesson(("card", card_id), kept)
        moves = (Set(board.name, systems=tuple(map(tuple, systems))), *play.moves)
        both = Play(moves, play.pieces.including(one_piece(twin_id, twin)))
        table.submit(both, extras.plus(Extras((BoxEdit.of(twin_id, None, twin),))), then=table.back)

    def move(part: Part, is_its: bool) -> None:
        (moved.add if is_its else moved.discard)(part)

    def draw(ui: Frame) -> DialogView:
        words, (kept, twin) = ui.words, halves()
        card = table.studied(("card", card_id))
        toggles = [
            toggle(ui, f"split.part.{index}", _label(words, part), part in moved, partial(move, part))
            for index, part in enumerate(parts_of(card))
        ]
        body = [
            group(words("split.which"), toggles) if toggles else hint(words("split.nothing")),
            group(words("split.this"), h(".option", piece_face(words, twin))),
            group(words("split.other"), h(".option", piece_face(words, kept))),
        ]
        return DialogView(
            words("shown.twin"),
            body,
            ui.button("split.save", words("split.save"), save, "primary", commits=True),
        )

    return draw
