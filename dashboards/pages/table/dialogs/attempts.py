"""Making a move, and what follows when the rules refuse it."""

from functools import partial

from msgspec.structs import replace

from companion.box.edits import BoxEdit
from companion.box.versions import catalogue_id
from companion.errors import Refused
from companion.game.entries import Play
from companion.inference.showing import moment_of, piece_behind, repeats, with_learnt, with_sighting
from companion.rules.events import ManualEffect
from companion.rules.moves import Action, Activate, EndRound, Resolve, Set, forced
from companion.rules.referee import can_force
from companion.rules.refusals import Refusal
from companion.rules.setup import NO_PIECES
from companion.wording.refusals import explain
from companion.wording.rule_texts import TOPIC_OF
from dashboards.pages.table.dialogs.corrections import MatchDialog
from dashboards.pages.table.dialogs.question import question_view
from dashboards.pages.table.dialogs.take_over import take_over_button
from dashboards.pages.table.session import NO_EXTRAS, Extras
from dashboards.pages.table.table import Table
from dashboards.parts.rules_dialog import rules_dialog
from dashboards.ui.controls import group
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint

_RECOUNTS = 5


def _repeated(table: Table, play: Play) -> Extras:
    """The box notes each guess that the table accepts. The game needs no new version of the piece for it."""
    edits = []
    if table.session.box is not None and (table.is_half_known or play.pieces != NO_PIECES):
        for ref, moment, seen in repeats(table.position, play):
            old = table.in_box.of(ref[0]).get(catalogue_id(ref[1]))
            if old is not None and (learnt := old.learnt_of(moment)):
                new = with_learnt(old, replace(learnt, seen=with_sighting(learnt.seen, seen)))
                edits.append(BoxEdit.of(catalogue_id(ref[1]), old, new))
    return Extras(tuple(edits))


def attempt(table: Table, play: Play, extras: Extras = NO_EXTRAS) -> None:
    revision = table.session.revision
    try:
        is_taken = table.submit(play, extras.plus(_repeated(table, play)))
    except Refused:
        table.push(_refusal_dialog(table, play, extras))
        return
    if is_taken and table.allows.corrections and table.session.revision != revision:
        events = (event for step in table.steps[-len(play.moves) :] for event in step.events)
        if manual := [event for event in events if isinstance(event, ManualEffect)]:
            table.open(MatchDialog(table, manual))


def choice(
    ui: Frame,
    table: Table,
    key: str,
    content: Content,
    play: Play,
    extras: Extras = NO_EXTRAS,
    *,
    style: str = "option",
    shortcut: str | None = None,
    say_why: bool = False,
    lacking: str | None = None,
) -> Node:
    """A button that makes a move. It is dimmed if the move isn't allowed, and then explains itself.

    While its form is `lacking` something, it only says so.
    """
    if lacking:
        return ui.button(
            key, content, partial(table.screen.tell, lacking), style, shortcut=shortcut, why_not=lacking
        )
    refusals = table.objections(play)
    why_not = (
        explain(ui.words, refusals[0])
        if refusals and not table.questions(play, of_pieces=False).numbers
        else None
    )
    shown = [content, h("small.why", why_not)] if say_why and why_not else content
    tap = partial(attempt, table, play, extras)
    return ui.button(
        key, shown, tap, style, commits=True, guarded=not refusals, shortcut=shortcut, why_not=why_not
    )


def _recount(ui: Frame, table: Table, refusal: Refusal, play: Play, extras: Extras) -> Node | None:
    if (
        not table.allows.corrections
        or refusal.code != "cost.unaffordable"
        or "hand" not in refusal.facts["need"]
    ):
        return None
    player, need = refusal.facts["player"], refusal.facts["need"]["hand"]
    buttons = []
    for cards in range(need, need + _RECOUNTS):
        recounted = replace(play, moves=(Set(player, {"hand": cards}), *play.moves))
        tap = partial(attempt, table, recounted, extras)
        buttons.append(ui.button(f"recount.{cards}", cards, tap, "chip", commits=True))
    return group(ui.words("refused.recount", player=player), h(".chips", buttons))


def _forced(play: Play) -> Play:
    """Corrections may come before and after the move that is meant."""
    moves = (forced(move) if isinstance(move, Action | EndRound) else move for move in play.moves)
    return replace(play, moves=tuple(moves))


def _has_a_guessed_price(table: Table, play: Play, refusals: tuple[Refusal, ...]) -> bool:
    move, position = play.moves[0], table.position
    if not isinstance(move, Activate | Resolve) or not (ref := piece_behind(position, move)):
        return False
    is_guess = position.setup.of(ref[0])[ref[1]].learnt_of(moment_of(move)) is not None
    return is_guess and any(refusal.code == "cost.unaffordable" for refusal in refusals)


def _refusal_dialog(table: Table, play: Play, extras: Extras) -> Dialog:
    def draw(ui: Frame) -> DialogView:
        table.require_current(play)
        words, refusals = ui.words, table.objections(play)
        asked = table.questions(play)
        body: list[Content] = [question_view(ui, table, play, extras, partial(attempt, table))]
        if is_guess := _has_a_guessed_price(table, play, refusals):
            body.append(h("p.warning", words("doubt.price"), data_id="question.price"))
        take_over = None
        for index, refusal in enumerate(refusals):
            rule = partial(table.push, rules_dialog(table.setup.rules, TOPIC_OF[refusal.code]))
            link = ui.button(f"refused.rule.{index}", words("refused.rule"), rule, "quiet")
            body.append(h(".refusal", h("p", explain(words, refusal), data_id=f"refused.{index}"), link))
            body.append(None if asked.numbers else _recount(ui, table, refusal, play, extras))
            if refusal.code == "turn.not_yours":  # doing it anyway would make it this seat's move
                label = words("seat.move_for", player=refusal.facts["turn"])
                take_over = take_over_button(ui, table, "refused.take-over", label, "primary")
                body.append(take_over)
        anyway = _forced(play) if refusals and can_force(refusals) else play
        footer = [ui.button("refused.back", words("control.back"), table.back)]
        if not table.allows.corrections:
            return DialogView(words("refused.title"), body, footer)
        if can_force(refusals) and table.permits(anyway):
            body.append(hint(words("refused.force_hint" if refusals else "refused.no_longer")))
            tap, style = partial(attempt, table, anyway, extras), "" if take_over or asked else "primary"
            footer.append(
                ui.button("refused.force", words("refused.force"), tap, style, commits=True, shortcut="f")
            )
        else:
            footer.append(
                ui.button("refused.match", words("match.title"), lambda: table.push(MatchDialog(table)))
            )
        return DialogView(words("doubt.asking" if asked or is_guess else "refused.title"), body, footer)

    return draw
