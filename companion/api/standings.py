"""The standings as programs see them."""

from dataclasses import dataclass

from companion.rules.position import Position
from companion.rules.scoring import ranking_of
from companion.wording.results import describe_rung, headline
from companion.wording.words import words_in


@dataclass(frozen=True)
class PlayerState:
    """One player at one moment. The fields are those of `score --json`."""

    name: str
    food: int
    ships: int
    tools: int
    loyalty: int
    vp: int
    hand: int
    actions: int
    systems: tuple[tuple[str, ...], ...]
    advisor: str | None
    card_vp: int
    total: int
    rank: int
    incomplete: bool


@dataclass(frozen=True, repr=False)
class Standings:
    """`players` are best first. `winners` is empty and `decided_by` None until the game is over.

    In a game tracked by rounds they stay so, and the `tiebreak` is empty, while anyone is incomplete.
    """

    players: tuple[PlayerState, ...]
    winners: tuple[str, ...]
    decided_by: str | None
    headline: str
    tiebreak: tuple[str, ...]

    def __repr__(self) -> str:
        provisional = not self.tiebreak  # any settled ranking has at least the rung of the totals
        lines = (
            f"{player.name}: {player.total}{'*' * player.incomplete}"
            if provisional
            else f"{player.rank}. {player.name}: {player.total}"
            for player in self.players
        )
        return "\n".join((self.headline, *lines, *self.tiebreak))


def player_states(position: Position) -> tuple[PlayerState, ...]:
    ranking = ranking_of(position)
    return tuple(
        PlayerState(
            name=board.name,
            **{quantity: getattr(board.holds, quantity) for quantity in board.holds.__struct_fields__},
            systems=board.systems,
            advisor=board.advisor,
            card_vp=score.card_vp,
            total=score.total,
            rank=rank,
            incomplete=score.incomplete,
        )
        for board, score, rank in zip(position.boards, ranking.scores, ranking.ranks, strict=True)
    )


def standings_of(position: Position) -> Standings:
    ranking, words, over = ranking_of(position), words_in(), position.phase == "over"
    provisional = bool(ranking.awaited)
    decided = over and not provisional
    return Standings(
        players=tuple(sorted(player_states(position), key=lambda player: player.rank)),
        winners=ranking.leaders if decided else (),
        decided_by=ranking.decided_by if decided else None,
        headline=headline(words, ranking, over=over),
        tiebreak=() if provisional else tuple(describe_rung(words, rung) for rung in ranking.ladder),
    )
