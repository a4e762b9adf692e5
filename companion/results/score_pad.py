"""A score pad: the final numbers of a game whose moves nobody entered."""

import datetime
import uuid
from dataclasses import dataclass, field

from msgspec.structs import replace

from companion.errors import CompanionError
from companion.formats.consistency import check_name
from companion.results.plays import PlayResult, SeatResult, decided, ranking_from, resources_needed
from companion.rules.scoring import Ranking
from companion.rules.setup import FEWEST_PLAYERS


@dataclass(eq=False)
class PadSeat:
    name: str = ""
    civilization: str = ""
    vp: int | None = None
    loyalty: int | None = None
    card_vp: int | None = None
    resources: int | None = None

    @property
    def total(self) -> int | None:
        """Of the numbers that were entered. One left blank adds nothing, and is stored as unknown."""
        entered = [part for part in (self.vp, self.loyalty, self.card_vp) if part is not None]
        return sum(entered) if entered else None

    @property
    def result(self) -> SeatResult:
        """Without resources, which count only in a tie."""
        return SeatResult(
            self.name.strip(),
            total=self.total,
            vp=self.vp,
            loyalty=self.loyalty,
            card_vp=self.card_vp,
            civilization=self.civilization.strip() or None,
        )


@dataclass
class ScorePad:
    seats: list[PadSeat] = field(default_factory=lambda: [PadSeat() for _ in range(FEWEST_PLAYERS)])
    date: datetime.date | None = field(default_factory=datetime.date.today)
    key: str = field(default_factory=lambda: str(uuid.uuid4()))  # so that saving twice stores one

    @property
    def tied(self) -> tuple[int, ...]:
        """The seats that only resources can part."""
        return resources_needed([seat.result for seat in self.seats]) if self._has_totals else ()

    @property
    def _has_totals(self) -> bool:
        return all(seat.total is not None for seat in self.seats)

    def play(self) -> PlayResult:
        """Raises a `CompanionError` that says what is still missing."""
        names, tied = [seat.name for seat in self.seats], self.tied
        for index, name in enumerate(names):
            if not name.strip():
                raise CompanionError("history.pad_names")
            check_name(name, names[:index])
        if not self._has_totals:
            raise CompanionError("history.pad_numbers")
        seats = [
            replace(seat.result, resources=seat.resources if index in tied else None)
            for index, seat in enumerate(self.seats)
        ]
        if resources_needed(seats):
            raise CompanionError("history.pad_resources")
        ranked = decided(seats)
        level = [seat for seat in ranked if seat.winner]
        if len(level) > 1 and any(seat.loyalty is None for seat in level):
            raise CompanionError("history.pad_loyalty")
        return PlayResult(self.key, ranked, self.date, source="pad")

    def ranking(self) -> Ranking:
        """For the headline and the ladder, which `play` has made sure rest on no blank."""
        seats = self.play().seats
        ranking = ranking_from(
            [
                replace(seat, vp=seat.vp or 0, loyalty=seat.loyalty or 0, card_vp=seat.card_vp or 0)
                for seat in seats
            ]
        )
        assert ranking is not None
        return ranking
