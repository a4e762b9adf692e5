"""Everything about a game but its moves: who plays, by which rules, with which pieces."""

import unicodedata
from collections.abc import Mapping
from typing import Annotated, Literal, Self, get_args

from msgspec import Meta, field
from msgspec.structs import replace

from companion.rules.amounts import Value
from companion.rules.definitions import Advisor, Card, Civilization, Kind, Piece
from companion.rules.values import OFFER_SIZE, Rules

PlayerColour = Literal["yellow", "blue", "red", "green"]
PLAYER_COLOURS: tuple[PlayerColour, ...] = get_args(PlayerColour)
FEWEST_PLAYERS, MOST_PLAYERS = 2, 4
LONGEST_NAME = 40


class Player(Value, frozen=True):
    name: str
    colour: PlayerColour
    civilization: str


class Pieces(Value, frozen=True, kw_only=True):
    """Definitions by id."""

    civilizations: dict[str, Civilization] = {}  # noqa: RUF012 (msgspec copies the default)
    cards: dict[str, Card] = {}  # noqa: RUF012
    advisors: dict[str, Advisor] = {}  # noqa: RUF012

    def of(self, kind: Kind) -> Mapping[str, Piece]:
        return self.cards if kind == "card" else self.advisors if kind == "advisor" else self.civilizations

    def including(self, more: "Pieces") -> Self:
        return replace(
            self,
            civilizations=self.civilizations | more.civilizations,
            cards=self.cards | more.cards,
            advisors=self.advisors | more.advisors,
        )


NO_PIECES = Pieces()


def one_piece(piece_id: str, piece: Piece) -> Pieces:
    if isinstance(piece, Card):
        return Pieces(cards={piece_id: piece})
    if isinstance(piece, Advisor):
        return Pieces(advisors={piece_id: piece})
    return Pieces(civilizations={piece_id: piece})


class Setup(Pieces, frozen=True, kw_only=True):
    id: str | None = None
    title: str | None = None
    played_at: str | None = None
    # A plain default would be left out when written, and a later release's would change the game.
    rules: Rules = field(default_factory=Rules)
    players: Annotated[tuple[Player, ...], Meta(min_length=FEWEST_PLAYERS, max_length=MOST_PLAYERS)]
    first_player: str | None = None
    offer: Annotated[tuple[str, ...], Meta(min_length=1, max_length=OFFER_SIZE)] | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)


def name_key(name: str) -> str:
    """Equal for two spellings of one name."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return unicodedata.normalize("NFKC", folded).strip()
