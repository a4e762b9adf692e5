"""One practice game: its set-up, its seed and every move, the secret ones too."""

import copy
from collections.abc import Iterable, Sequence
from random import Random

from msgspec.structs import replace

from companion.errors import CompanionError
from companion.formats.consistency import MOST_MOVES, checked_setup, ids_in_use
from companion.formats.record import Record
from companion.game.line_up import SEAT_COLOURS
from companion.practice import dealer
from companion.practice.deal import Deal
from companion.practice.moves import PracticeMove
from companion.practice.view import View, sight_of
from companion.rules.definitions import KINDS
from companion.rules.setup import Pieces, Player, Setup
from companion.rules.values import OFFER_SIZE, Rules


def drawn_setup(box: Pieces, names: Sequence[str], rules: Rules, seed: str) -> Setup:
    """With civilizations and the offer drawn, and the first name to start. It doesn't hold the seed."""
    chance, boards = Random(f"set-up {seed}"), list(box.civilizations)
    drawn = (
        chance.sample(boards, len(names))
        if len(boards) >= len(names)
        else chance.choices(boards, k=len(names))
    )
    offer = chance.sample(list(box.advisors), min(OFFER_SIZE, len(box.advisors)))
    return checked_setup(
        Setup(
            civilizations={board: box.civilizations[board] for board in drawn},
            cards=box.cards,
            advisors={advisor: box.advisors[advisor] for advisor in offer},
            rules=rules,
            players=tuple(map(Player, names, SEAT_COLOURS, drawn)),
            offer=tuple(offer) or None,
        )
    )


class Match:
    def __init__(self, setup: Setup, seed: str, moves: Iterable[PracticeMove] = ()) -> None:
        self.setup, self.seed = setup, seed
        self.moves: list[PracticeMove] = []
        self.deals = [dealer.first_deal(setup, seed)]  # move n was made on deal n
        for move in moves:
            self.play(move)

    @property
    def deal(self) -> Deal:
        return self.deals[-1]

    def play(self, move: PracticeMove) -> None:
        if len(self.moves) >= MOST_MOVES:
            raise CompanionError("practice.endless", {"limit": MOST_MOVES})
        self.deals.append(dealer.played(self.deals[-1], move))
        self.moves.append(move)

    def copy(self, moves: int | None = None) -> "Match":
        """With only the first so many moves, if that is given."""
        other = copy.copy(self)
        other.moves = self.moves[:moves]
        other.deals = self.deals[: len(other.moves) + 1]
        return other

    def view(self, number: int = -1) -> View:
        """The mover's, with a chance of its own, so that a resumed game goes on as it would have."""
        deal = self.deals[number]
        assert deal.mover is not None
        return View(sight_of(deal, deal.mover), Random(f"{number % len(self.deals)} {self.seed}"))

    def record(self, **labels: str) -> Record:
        """An ordinary record, with only the pieces that it names. `labels` are its id, title and date."""
        moves = tuple(filter(None, map(dealer.public_move, self.moves)))
        used = ids_in_use(self.setup, moves)
        pieces = {
            f"{kind}s": {key: piece for key, piece in self.setup.of(kind).items() if (kind, key) in used}
            for kind in KINDS
        }
        return Record(replace(self.setup, **pieces, **labels), moves)
