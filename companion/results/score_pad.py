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
    vp: int = 0
    loyalty: int = 0
    card_vp: int = 0
    resources: int | None = None

    @property
    def result(self) -> SeatResult:
        """Without resources, which count only in a tie."""
        return SeatResult(
            self.name.strip(),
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
        return () if self._is_blank else resources_needed([seat.result for seat in self.seats])

    @property
    def _is_blank(self) -> bool:
        return not any(seat.vp or seat.loyalty or seat.card_vp for seat in self.seats)

    def play(self) -> PlayResult:
        """Raises a `CompanionError` that says what is still missing."""
        names, tied = [seat.name for seat in self.seats], self.tied
        for index, name in enumerate(names):
            if not name.strip():
                raise CompanionError("history.pad_names")
            check_name(name, names[:index])
        if self._is_blank:
            raise CompanionError("history.pad_numbers")
        seats = [
            replace(seat.result, resources=seat.resources if index in tied else None)
            for index, seat in enumerate(self.seats)
        ]
        if resources_needed(seats):
            raise CompanionError("history.pad_resources")
        return PlayResult(self.key, decided(seats), self.date)

    def ranking(self) -> Ranking:
        ranking = ranking_from(self.play().seats)
        assert ranking is not None
        return ranking
