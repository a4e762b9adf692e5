"""One game, counted from its steps. It needs no pandas, so a page can ask at once."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from itertools import groupby, pairwise

from companion.analytics import rows
from companion.analytics.accounts import Account, accounts_of, is_accounted
from companion.analytics.chances import ChanceCurve, chances_by_rounds, is_decided
from companion.analytics.changes import Change, changes_in
from companion.game.steps import Step
from companion.game.summary import tracking_of
from companion.game.tracking import Point, Trajectory, joining_moves, round_ends, trajectory
from companion.results.plays import is_known
from companion.rules.action_table import VERBS
from companion.rules.amounts import NOTHING, QUANTITIES, RESOURCES, Amounts, Quantity
from companion.rules.definitions import SECTORS, Piece, is_stand_in
from companion.rules.events import Mobilised, RoundStarted
from companion.rules.moves import Action, Attack, is_forced, player_of, verb_of
from companion.rules.scoring import PARTS_OF_TOTAL
from companion.wording.names import piece_name
from companion.wording.words import DEFAULT_LANGUAGE, words_in

LONGEST_TURN = 10 * 60  # seconds; any longer wait was a break
_TRACKED: tuple[Quantity, ...] = (*RESOURCES, "loyalty")
_STATED_SOURCES = {"set": ["vp"], "loyalty": ["loyalty"], "card_vp": ["card_vp"]}


def resources_in(amounts: Amounts) -> int:
    return sum(amounts[resource] for resource in RESOURCES)


def time_of(step: Step) -> datetime | None:
    return datetime.fromisoformat(step.move.at) if step.move is not None and step.move.at else None


def ahead_at(point: Point) -> tuple[str, ...]:
    """Who has the most points there; nobody, if anyone's are unknown."""
    known = [total for total in point.totals if total is not None]
    names = point.step.position.setup.names
    if len(known) < len(names):
        return ()
    return tuple(name for name, total in zip(names, known, strict=True) if total == max(known))


def _if_known(step: Step, seat: int, number: int, *values: str) -> int | None:
    return number if is_known(step.position, seat, *values) else None


def _scores(step: Step) -> list[rows.ScoreRow]:
    ranking = step.ranking
    return [
        rows.ScoreRow(
            step.number,
            step.position.round,
            score.name,
            _if_known(step, seat, score.vp, "vp"),
            _if_known(step, seat, score.loyalty, "loyalty"),
            _if_known(step, seat, score.card_vp, "card_vp"),
            _if_known(step, seat, score.total, *PARTS_OF_TOTAL),
            None if ranking.awaited else ranking.ranks[seat],
        )
        for seat, score in enumerate(ranking.scores)
    ]


class Tallies:
    """`GameFrames` says what each list of rows means. Unnamed pieces are labelled in `language`."""

    def __init__(self, steps: Sequence[Step], language: str = DEFAULT_LANGUAGE) -> None:
        self._words = words_in(language)
        self.steps = tuple(steps)
        self.setup = steps[-1].position.setup
        self._names = self.setup.names
        self.tracking = tracking_of(steps)

    def _label(self, piece: Piece) -> str:
        return piece.name or piece_name(self._words, piece)  # a board keeps its stored name

    @cached_property
    def _tracked(self) -> Sequence[Step]:
        """The steps made by moves. A set-up that is left at once for rounds says nothing of the table."""
        begins_by_rounds = self.tracking == "rounds" or any(
            step.position.by_rounds for step in self.steps[:2]
        )
        return [step for step in self.steps[begins_by_rounds:] if not step.position.by_rounds]

    @cached_property
    def rounds_with_moves(self) -> list[int]:
        return sorted({step.position.round for step in self._tracked})

    @cached_property
    def course(self) -> Trajectory:
        """The points of the score's chart, which are those of the table's live one."""
        return trajectory(self.steps)

    @cached_property
    def places(self) -> list[float]:
        """Each move's place along a chart: its number, or in rounds if some have no moves to measure them."""
        if self.tracking == "moves":
            return list(range(len(self.steps)))
        marked = {0: 0.0}
        plotted = dict.fromkeys(point.step for point in self.course.points[1:])
        for number, group in groupby(plotted, lambda step: step.position.round):
            *earlier, end = group
            # What wasn't tracked takes half of a round that also has moves.
            width = (len(earlier) + 1) * (1 + end.position.by_rounds)
            marked |= {step.number: number - 1 + index / width for index, step in enumerate(earlier, 1)}
            marked[end.number] = number
        numbers = list(marked)  # a move that isn't plotted shares the place of the next one that is
        return [marked[numbers[bisect_left(numbers, step.number)]] for step in self.steps]

    @cached_property
    def plotted(self) -> list[rows.PlottedRow]:
        found, before, size = [], None, len(self._names)
        for step, totals in self.course.points:
            adds_cards, before = step is before, step
            for seat, total in enumerate(totals):
                score, chance = (
                    self.trajectory[step.number * size + seat],
                    self.chances[step.number * size + seat],
                )
                place = self.places[step.number] + adds_cards
                found.append(
                    rows.PlottedRow(
                        place,
                        self.tracking != "moves",
                        score.move,
                        score.round,
                        score.player,
                        total,
                        score.loyalty,
                        chance.chance,
                        adds_cards,
                    )
                )
        return found

    @cached_property
    def events(self) -> list[Change]:
        return list(changes_in(self.steps))

    @cached_property
    def accounts(self) -> list[Account]:
        return accounts_of(self.steps, self.events)

    @cached_property
    def _round_ends(self) -> list[Step]:
        return list(round_ends(self.steps).values())

    @cached_property
    def trajectory(self) -> list[rows.ScoreRow]:
        return [row for step in self.steps for row in _scores(step)]

    @cached_property
    def rounds(self) -> list[rows.ScoreRow]:
        return [row for step in self._round_ends for row in _scores(step)]

    @cached_property
    def chances(self) -> list[rows.ChanceRow]:
        found: list[rows.ChanceRow] = []
        # The model needs the cubes and the boards, and a certainty would name a winner.
        estimated = {step.number for step in self._tracked} - joining_moves(self.steps)
        noted, curve = set(self._round_ends), ChanceCurve()
        for step in self.steps:
            position, ranking = step.position, step.ranking
            known = step.number in estimated or (position.phase == "over" and not ranking.incomplete)
            if is_decided(position) and ranking.incomplete:
                known = False
            chances: Sequence[float | None] | None = curve.after(step) if known else None
            if chances is None and position.by_rounds and step in noted:
                chances = chances_by_rounds(position, ranking)
            found += (
                rows.ChanceRow(step.number, position.round, name, chance)
                for name, chance in zip(self._names, chances or [None] * len(self._names), strict=True)
            )
        return found

    @cached_property
    def lead_changes(self) -> list[rows.LeadRow]:
        found, previous = [], ""
        for point in self.course.points:
            ahead, step = ahead_at(point), point.step
            if len(ahead) == 1 and ahead[0] != previous:
                total = point.totals[step.position.seat_of(ahead[0])] or 0
                found.append(rows.LeadRow(step.number, step.position.round, ahead[0], previous, total))
                previous = ahead[0]
        return found

    @cached_property
    def points(self) -> list[rows.PointsRow]:
        last = self.steps[-1]
        points: Counter[tuple[int, str, str]] = Counter()
        for change in self.events:
            if not is_accounted(change):
                points[change.seat, "opponents" if change.foreign else change.cause, ""] += change.change.vp
        for account in self.accounts:
            points[account.seat, account.piece[0], self._label(account.definition)] += account.points
        for seat, score in enumerate(last.ranking.scores):
            points[seat, "loyalty", ""] = score.loyalty
            points[seat, "card_vp" if last.position.by_rounds else "by_hand", ""] = score.by_hand
            points[seat, "set", ""] += 0  # so that VP which weren't stated have a row to be unknown in
        return [
            rows.PointsRow(self._names[seat], source, name, known)
            for (seat, source, name), count in sorted(points.items(), key=lambda pair: (pair[0][0], -pair[1]))
            for known in [_if_known(last, seat, count, *_STATED_SOURCES.get(source, ()))]
            if known != 0 or source == "loyalty"
        ]

    @cached_property
    def ladder(self) -> list[rows.RungRow]:
        ranking = self.steps[-1].ranking
        if ranking.awaited or (ranking.incomplete and self.steps[-1].position.ended_by):
            return []
        return [
            rows.RungRow(rung.criterion, name, value, name in rung.best)
            for rung in ranking.ladder
            for name, value in rung.values.items()
        ]

    @cached_property
    def resources(self) -> list[rows.ResourceRow]:
        income: dict[tuple[int, int], Amounts] = defaultdict(lambda: NOTHING)
        waste: dict[tuple[int, int], Amounts] = defaultdict(lambda: NOTHING)
        for change in self.events:
            waste[change.round, change.seat] += change.waste
            if change.cause == "income":
                income[change.round, change.seat] += change.change + change.waste
        paid = {
            each.round for step in self._tracked for each in step.events if isinstance(each, RoundStarted)
        }
        untracked = {step.position.round for step in self.steps if step.position.by_rounds}
        return [
            rows.ResourceRow(
                key[0],
                board.name,
                quantity,
                _if_known(step, seat, board.holds[quantity], quantity),
                income[key][quantity] if key[0] in paid else None,
                None if key[0] in untracked else waste[key][quantity],
            )
            for step in self._round_ends
            for seat, board in enumerate(step.position.boards)
            for key in [(step.position.round, seat)]
            for quantity in _TRACKED
        ]

    @cached_property
    def mobilisation(self) -> list[rows.MobilisationRow]:
        return [
            rows.MobilisationRow(
                step.position.round, self._names[event.seat], SECTORS[event.sector], event.cubes
            )
            for step in self._tracked
            for event in step.events
            if isinstance(event, Mobilised)
        ]

    @cached_property
    def actions(self) -> list[rows.ActionRow]:
        if self.tracking == "rounds":
            return []
        made = Counter(
            (step.move.player, verb_of(step.move)) for step in self.steps if isinstance(step.move, Action)
        )
        return [rows.ActionRow(name, verb, made[name, verb]) for name in self._names for verb in VERBS]

    @cached_property
    def attacks(self) -> list[rows.AttackRow]:
        return [
            rows.AttackRow(step.number, step.position.round, step.move.player, step.move.target or "")
            for step in self.steps
            if isinstance(step.move, Attack)
        ]

    @cached_property
    def pieces(self) -> list[rows.PieceRow]:
        return [
            rows.PieceRow(
                self._names[each.seat],
                each.piece[0],
                self._label(each.definition),
                each.move,
                each.copies,
                None if each.was_placed else resources_in(each.cost),
                resources_in(each.returned),
                each.points,
            )
            for each in self.listed_accounts
        ]

    @cached_property
    def listed_accounts(self) -> list[Account]:
        return [
            each
            for each in self.accounts
            if self.tracking == "moves" or (self.tracking == "mixed" and not self._is_stand_in(each))
        ]

    def _is_stand_in(self, account: Account) -> bool:
        kind, piece = account.piece
        return kind == "civilization" and is_stand_in(self.setup.civilizations[piece])

    @cached_property
    def times(self) -> list[rows.TimeRow]:
        found = []
        for before, step in pairwise(self.steps):
            start, end = time_of(before), time_of(step)
            if isinstance(step.move, Action) and start and end and start <= end:
                seconds = (end - start).total_seconds()
                player = step.move.player
                found.append(
                    rows.TimeRow(step.number, step.position.round, player, seconds, seconds > LONGEST_TURN)
                )
        return found

    @cached_property
    def corrections(self) -> list[rows.CorrectionRow]:
        joining = joining_moves(self.steps)
        return [
            rows.CorrectionRow(
                step.number,
                before.position.round,
                player_of(move) or "",
                "forced" if is_forced(move) else "correction",
                verb_of(move),
                move.note or "",
            )
            for before, step in pairwise(self.steps)
            if (move := step.move) is not None
            and (is_forced(move) or step.is_correction)
            and step.number not in joining
        ]

    @cached_property
    def changes(self) -> list[rows.ChangeRow]:
        return [
            rows.ChangeRow(
                each.move,
                each.round,
                self._names[each.seat],
                each.cause,
                "" if each.piece is None else self._label(self.setup.of(each.piece[0])[each.piece[1]]),
                quantity,
                each.change[quantity],
                each.waste[quantity],
            )
            for each in self.events
            for quantity in QUANTITIES
            if each.change[quantity] or each.waste[quantity]
        ]


TABLES: dict[str, type[tuple[object, ...]]] = {
    "trajectory": rows.ScoreRow,
    "rounds": rows.ScoreRow,
    "chances": rows.ChanceRow,
    "lead_changes": rows.LeadRow,
    "points": rows.PointsRow,
    "ladder": rows.RungRow,
    "resources": rows.ResourceRow,
    "mobilisation": rows.MobilisationRow,
    "actions": rows.ActionRow,
    "attacks": rows.AttackRow,
    "pieces": rows.PieceRow,
    "times": rows.TimeRow,
    "corrections": rows.CorrectionRow,
    "changes": rows.ChangeRow,
}
