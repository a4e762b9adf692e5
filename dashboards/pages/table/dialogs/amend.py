"""Shows what a change to the past would do, before it is made."""

from collections.abc import Callable
from functools import partial

from companion.game.amendment import Amendment, Illegal, Plan, Undecided
from companion.game.ledger import Ledger
from companion.rules import referee
from companion.rules.definitions import KINDS
from companion.rules.moves import CardPoints, Redefine, Resolve
from companion.rules.position import Position
from companion.rules.referee import can_force
from companion.rules.scoring import ranking_of
from companion.rules.setup import NO_PIECES
from companion.wording.log import describe_ending, describe_move
from companion.wording.names import piece_name
from companion.wording.refusals import explain
from companion.wording.results import headline
from companion.wording.words import Words
from dashboards.pages.table.session import NO_EXTRAS, Extras
from dashboards.pages.table.table import Table
from dashboards.parts.marks import player_name
from dashboards.ui.controls import group, toggle
from dashboards.ui.dialogs import DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, h, hint


def preview(table: Table, amendment: Amendment, extras: Extras = NO_EXTRAS) -> None:
    assert table.session.ledger is not None
    table.push(Preview(table, table.session.ledger, amendment, extras, table.back))


def amend_or_preview(
    table: Table, amendment: Amendment, extras: Extras = NO_EXTRAS, then: Callable[[], None] | None = None
) -> None:
    """Makes the change to the game as it now stands, at once if it raises no question."""
    game = table.session.ledger
    assert game is not None
    plan = Plan(game, amendment, table.allows.game_role.author)
    ends_alike = plan.position.ended_by == game.position.ended_by
    if plan.obstacle is None and ends_alike and not plan.stand_ins and table.permits(plan.entry):
        table.submit(plan.entry, extras, against=game.revision, then=then)
    else:
        preview(table, amendment, extras)


def recount_line(words: Words, move: CardPoints) -> str:
    return words("count.recounted", player=move.player, points=move.vp)


def _over_by_then(words: Words, position: Position) -> str:
    return f"{words('amend.over', round=position.round)} {describe_ending(words, position)}"


class Preview:
    def __init__(
        self, table: Table, game: Ledger, amendment: Amendment, extras: Extras, cancel: Callable[[], None]
    ) -> None:
        self._table, self._game, self._amendment, self._extras = table, game, amendment, extras
        self._cancel, self._last_seen = cancel, game.steps[-1]

    @property
    def _is_outdated(self) -> bool:
        """New moves simply join the replay. An undo or an amendment shifts the numbers."""
        newer = self._game.steps[self._last_seen.number + 1 :]
        redefined = self._amendment.pieces != NO_PIECES and any(
            isinstance(step.move, Redefine) for step in newer
        )
        return redefined or not self._game.continues(self._last_seen)

    def __call__(self, ui: Frame) -> DialogView:
        words, table, role = ui.words, self._table, self._table.allows.game_role
        cancel = ui.button("amend.cancel", words("control.cancel"), self._cancel)
        if self._is_outdated:
            return DialogView(words("amend.title"), hint(words("error.change_outdated")), cancel)
        plan = Plan(self._game, self._amendment, role.author)
        body = [self._summary(ui, plan), self._stand_ins(ui, plan)]
        if isinstance(plan.obstacle, Illegal):
            return DialogView(words("amend.title"), [body, self._illegal(ui, plan, plan.obstacle)], cancel)
        if isinstance(plan.obstacle, Undecided):
            return DialogView(words("amend.title"), [body, self._undecided(ui, plan, plan.obstacle)], cancel)
        as_keeper = role.seat is not None and not role.permits(self._game, plan.entry)
        confirm = partial(
            table.submit,
            plan.entry,
            self._extras,
            against=self._game.revision,
            as_keeper=as_keeper,
            then=table.leave,
        )
        label = words("seat.correct_the_past" if as_keeper else "amend.confirm")
        footer = [cancel, ui.button("amend.confirm", label, confirm, "primary", commits=True)]
        note = hint(words("amend.as_keeper" if as_keeper else "amend.undoable"))
        return DialogView(words("amend.title"), [body, self._outcome(ui, plan), note], footer)

    def _old_move(self, ui: Frame, number: int) -> str:
        game = self._game
        move = game.moves[number - 1]
        change = f" ({ui.words.signed(move.change)})" if hasattr(move, "change") else ""
        return f"{number}. {describe_move(ui.words, game.position_at(number - 1), move)}{change}"

    def _summary(self, ui: Frame, plan: Plan) -> Content:
        words, change, game = ui.words, self._amendment, self._game
        before = self._table.position_with(change.pieces, game.position_at(change.kept))
        lines = []
        if change.removed == 1:
            lines.append(words("amend.removed_one", move=self._old_move(ui, change.kept + 1)))
        elif change.removed:
            lines.append(words("amend.removed", count=change.removed))
        for move in change.inserted:
            lines.append(words("amend.inserted", move=describe_move(words, before, move)))
            if isinstance(outcome := referee.play(before, move), referee.Outcome):
                before = outcome.position
        if not change.inserted:
            pieces = [piece for kind in KINDS for piece in change.pieces.of(kind).values()]
            lines += [
                words("amend.corrected", piece=name)
                for name in {piece_name(words, piece) for piece in pieces}
            ]
        lines += [
            words("amend.added", round=position.round, move=describe_move(words, position, move))
            for position, move in plan.added
        ]
        lines += [recount_line(words, move) for move in plan.recounts]
        if plan.forced:
            lines.append(words("amend.forced", count=plan.forced))
        if dropped := change.dropped - set(plan.stand_ins):
            lines.append(words("amend.dropped", count=len(dropped)))
        return h("ul.bullets", (h("li", line) for line in lines), data_id="amend.summary")

    def _stand_ins(self, ui: Frame, plan: Plan) -> Content:
        dropped = self._amendment.dropped
        toggles = [
            toggle(
                ui,
                f"amend.stand-in.{number}",
                self._old_move(ui, number),
                number in dropped,
                partial(self._drop, number),
            )
            for number in plan.stand_ins
        ]
        return group(ui.words("amend.stand_ins"), toggles) if toggles else None

    def _drop(self, number: int, dropped: bool) -> None:
        (self._amendment.dropped.add if dropped else self._amendment.dropped.discard)(number)

    def _illegal(self, ui: Frame, plan: Plan, obstacle: Illegal) -> Content:
        words, change, number = ui.words, self._amendment, obstacle.number
        reasons = " ".join(explain(words, refusal) for refusal in obstacle.refusals)
        if plan.position.ended_by and obstacle.refusals[0].code == "game.over":
            reasons = _over_by_then(words, plan.position)
        if number is None:
            return h("p.warning", reasons, data_id="amend.obstacle")
        onwards = range(number, len(self._game.steps))
        taps = {
            "drop": partial(change.dropped.add, number),
            "drop_all": partial(change.dropped.update, onwards),
        }
        if can_force(obstacle.refusals):
            taps = {
                "force": partial(change.forced.add, number),
                "force_all": partial(change.forced.update, onwards),
            } | taps
        return [
            h(
                "p.warning",
                h("strong", words("amend.illegal", move=self._old_move(ui, number))),
                " ",
                reasons,
                data_id="amend.obstacle",
            ),
            h(
                ".options.two",
                (
                    ui.button(f"amend.{name}", words(f"amend.{name}"), tap, "option", commits=True)
                    for name, tap in taps.items()
                ),
            ),
        ]

    def _undecided(self, ui: Frame, plan: Plan, obstacle: Undecided) -> Content:
        words, answers, buttons = ui.words, self._amendment.answers, []
        for index, way in enumerate(obstacle.ways):
            aim = way.target and h("small", words("pad.target", player=way.target))
            tap = partial(answers.update, {obstacle.due: way})
            content = [describe_move(words, plan.position, way), aim]
            buttons.append(ui.button(f"amend.way.{index}", content, tap, "option", commits=True))
        question = "amend.undecided" if isinstance(obstacle.ways[0], Resolve) else "amend.unchosen"
        if len({way.choice for way in obstacle.ways}) == 1 and all(way.target for way in obstacle.ways):
            question = "amend.unaimed"
        return [
            h("p.warning", words(question, round=obstacle.due[0]), data_id="amend.obstacle"),
            h(".options", buttons),
        ]

    def _outcome(self, ui: Frame, plan: Plan) -> Content:
        words, game = ui.words, self._game
        before, after, ranking = game.position, plan.position, ranking_of(plan.position)
        rows = []
        for seat, player in enumerate(game.setup.players):
            difference = after.boards[seat].holds - before.boards[seat].holds
            totals = words(
                "amend.total", before=game.steps[-1].totals[seat], after=ranking.scores[seat].total
            )
            change = words.signed(difference) if difference else words("amend.same")
            rows.append(h("li", player_name(player), h("span", totals, h("small", change))))
        stage = words("table.round", round=after.round, rounds=after.setup.rules.rounds)
        lead = None if ranking.incomplete else headline(words, ranking, over=after.phase == "over")
        standing = hint(" · ".join(filter(None, (stage, lead))))
        ends = after.ended_by and not before.ended_by
        return group(
            words("amend.outcome"),
            h("p.warning", _over_by_then(words, after), data_id="amend.ends") if ends else None,
            h("ul.by-player", rows, data_id="amend.outcome"),
            standing,
        )
