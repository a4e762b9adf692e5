"""One game, counted from its steps. It needs no pandas, so a page can ask at once."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from itertools import pairwise

from companion.analytics import rows
from companion.analytics.accounts import Account, accounts_of, is_accounted
from companion.analytics.chances import chances_of
from companion.analytics.changes import Change, changes_in
from companion.game.steps import Step
from companion.rules.action_table import VERBS
from companion.rules.amounts import NOTHING, QUANTITIES, RESOURCES, Amounts, Quantity
from companion.rules.definitions import SECTORS
from companion.rules.events import Mobilised
from companion.rules.moves import Action, Attack, is_forced, player_of, verb_of

LONGEST_TURN = 10 * 60  # seconds; any longer wait was a break
_TRACKED: tuple[Quantity, ...] = (*RESOURCES, "loyalty")


def resources_in(amounts: Amounts) -> int:
    return sum(amounts[resource] for resource in RESOURCES)


def time_of(step: Step) -> datetime | None:
    return datetime.fromisoformat(step.move.at) if step.move is not None and step.move.at else None


def _scores(step: Step) -> list[rows.ScoreRow]:
    return [
        rows.ScoreRow(
            step.number, step.position.round, each.name, each.vp, each.loyalty, each.card_vp, each.total, rank
        )
        for each, rank in zip(step.ranking.scores, step.ranking.ranks, strict=True)
    ]


class Tallies:
    """`GameFrames` says what each list of rows means."""

    def __init__(self, steps: Sequence[Step]) -> None:
        self.steps = tuple(steps)
        self.setup = steps[-1].position.setup
        self._names = self.setup.names

    @cached_property
    def events(self) -> list[Change]:
        return list(changes_in(self.steps))

    @cached_property
    def accounts(self) -> list[Account]:
        return accounts_of(self.steps, self.events)

    @cached_property
    def _round_ends(self) -> list[Step]:
        return list({step.position.round: step for step in self.steps}.values())

    @cached_property
    def trajectory(self) -> list[rows.ScoreRow]:
        return [row for step in self.steps for row in _scores(step)]

    @cached_property
    def rounds(self) -> list[rows.ScoreRow]:
        return [row for step in self._round_ends for row in _scores(step)]

    @cached_property
    def chances(self) -> list[rows.ChanceRow]:
        return [
            rows.ChanceRow(step.number, step.position.round, name, chance)
            for step in self.steps
            for name, chance in zip(self._names, chances_of(step.position, step.ranking), strict=True)
        ]

    @cached_property
    def lead_changes(self) -> list[rows.LeadRow]:
        found, previous = [], ""
        for step in self.steps:
            ahead = step.ranking.ladder[0].best
            if len(ahead) == 1 and ahead[0] != previous:
                found.append(
                    rows.LeadRow(step.number, step.position.round, ahead[0], previous, max(step.totals))
                )
                previous = ahead[0]
        return found

    @cached_property
    def points(self) -> list[rows.PointsRow]:
        points: Counter[tuple[int, str, str]] = Counter()
        for change in self.events:
            if not is_accounted(change):
                points[change.seat, "opponents" if change.foreign else change.cause, ""] += change.change.vp
        for account in self.accounts:
            points[account.seat, account.piece[0], account.name] += account.points
        for seat, score in enumerate(self.steps[-1].ranking.scores):
            points[seat, "loyalty", ""] = score.loyalty
            points[seat, "by_hand", ""] = score.by_hand
        return [
            rows.PointsRow(self._names[seat], source, name, count)
            for (seat, source, name), count in sorted(points.items(), key=lambda pair: (pair[0][0], -pair[1]))
            if count or source == "loyalty"
        ]

    @cached_property
    def ladder(self) -> list[rows.RungRow]:
        return [
            rows.RungRow(rung.criterion, name, value, name in rung.best)
            for rung in self.steps[-1].ranking.ladder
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
        return [
            rows.ResourceRow(
                key[0],
                board.name,
                quantity,
                board.holds[quantity],
                income[key][quantity],
                waste[key][quantity],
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
            for step in self.steps
            for event in step.events
            if isinstance(event, Mobilised)
        ]

    @cached_property
    def actions(self) -> list[rows.ActionRow]:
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
                each.name,
                each.move,
                each.copies,
                resources_in(each.cost),
                resources_in(each.returned),
                each.points,
            )
            for each in self.accounts
        ]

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
            if (move := step.move) is not None and (is_forced(move) or step.is_correction)
        ]

    @cached_property
    def changes(self) -> list[rows.ChangeRow]:
        return [
            rows.ChangeRow(
                each.move,
                each.round,
                self._names[each.seat],
                each.cause,
                "" if each.piece is None else self.setup.of(each.piece[0])[each.piece[1]].name,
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
