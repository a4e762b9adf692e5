"""What one move of a game did and why, read off the engine's events."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from companion.analytics.finding_sentences import describe_step
from companion.game.steps import Step
from companion.inference.doubt import doubts
from companion.inference.showing import piece_behind
from companion.rules import events, moves
from companion.rules.action_table import VERBS
from companion.rules.actions import attacks_left
from companion.rules.amounts import RESOURCES, Amounts
from companion.rules.definitions import SECTORS
from companion.rules.position import PieceRef, Position
from companion.rules.referee import objections
from companion.wording.abilities import ability_sentences, modifier_sentences
from companion.wording.explanation import Explanation, rule_lines
from companion.wording.log import event_remarks
from companion.wording.names import piece_name
from companion.wording.refusals import explain
from companion.wording.results import headline
from companion.wording.words import Words

_TOPIC_OF_VERB = {verb: verb for verb in VERBS} | {
    "mulligan": "set_up",
    "resolve": "round_start",
    "end_round": "round_end",
    "card_points": "scoring",
}
_TOPIC_OF_EVENT: dict[type, str] = {
    events.Covered: "abilities",
    events.Triggered: "triggers",
    events.ConditionUnmet: "choices",
    events.Mobilised: "round_start",
    events.GameEnded: "scoring",
}


def _name(words: Words, position: Position, piece: PieceRef) -> str:
    return piece_name(words, position.setup.of(piece[0])[piece[1]])


def _cause(words: Words, position: Position, event: events.Changed) -> str:
    cause = words(f"action.{event.cause}" if event.cause in VERBS else f"explain.cause.{event.cause}")
    return cause if event.piece is None else f"{cause}, {_name(words, position, event.piece)}"


def _held_before(before: Step | None, step: Step) -> list[Amounts]:
    if before is None:
        return [Amounts() for _ in step.position.boards]
    return [board.holds for board in before.position.boards]


def _changes(words: Words, before: Step | None, step: Step) -> Iterator[str]:
    """Each gain and payment in the engine's order, and then the totals that moved."""
    after = step.position
    if after.by_rounds or (before is not None and before.position.by_rounds):
        yield words("explain.by_rounds")  # the number before may be rounds old, so no change is known
        return
    held = _held_before(before, step)
    for event in step.events:
        if isinstance(event, events.Changed) and event.change:
            old = held[event.seat]
            new = held[event.seat] = old + event.change
            numbers = (f"{words(f'quantity.{of}')} {old[of]} → {new[of]}" for of, _ in event.change.items())
            yield f"{after.setup.names[event.seat]}: {', '.join(numbers)} ({_cause(words, after, event)})"
    for seat, name in enumerate(after.setup.names):
        if before is not None and before.totals[seat] != step.totals[seat]:
            phrase = "explain.total_so_far" if step.ranking.scores[seat].incomplete else "explain.total"
            yield words(phrase, player=name, before=before.totals[seat], after=step.totals[seat])


def _pieces(words: Words, before: Position, step: Step) -> Iterator[str]:
    """The piece that was played, those that it set off, and the mover's bonuses."""
    move, position = step.move, step.position
    used = [each.piece for each in step.events if isinstance(each, events.Triggered)]
    if isinstance(move, moves.EffectMove) and (behind := piece_behind(before, move)):
        used.insert(0, behind)
    elif isinstance(move, moves.Hire):
        used.insert(0, ("advisor", move.advisor))
    for ref in dict.fromkeys(used):
        piece, name = position.setup.of(ref[0])[ref[1]], _name(words, position, ref)
        if sentences := ability_sentences(words, piece):
            yield f"{name}: {' '.join(sentences)}"
        if piece.undescribed:
            yield words("explain.half_known", piece=name)
    if isinstance(move, moves.Action):
        bonuses = modifier_sentences(words, before.boards[before.seat_of(move.player)].modifiers)
        if bonuses:
            yield words("explain.bonuses", player=move.player, bonuses=" ".join(bonuses))


def _permission(words: Words, before: Position, move: moves.Move) -> Iterator[str]:
    """The rules that a forced move waived, or the numbers that allowed an attack."""
    if moves.is_forced(move) and (waived := objections(before, replace(move, force=False))):
        yield from (words("explain.forced", rule=explain(words, refusal)) for refusal in waived)
    elif isinstance(move, moves.Attack) and move.target is not None:
        seat = before.seat_of(move.player)
        own, theirs = (before.boards[each].holds.ships for each in (seat, before.seat_of(move.target)))
        yield words(
            "explain.attack",
            player=move.player,
            target=move.target,
            ships=words.amount("ships", own),
            target_ships=words.amount("ships", theirs),
            left=attacks_left(before, seat, move.target) - 1,
        )


def _sectors(words: Words, before: Step | None, step: Step) -> Iterator[str]:
    names, held = step.position.setup.names, _held_before(before, step)
    for event in step.events:
        if isinstance(event, events.Changed):
            held[event.seat] += event.change
        elif isinstance(event, events.Mobilised):
            yield words(
                "explain.sector",
                player=names[event.seat],
                highest=max(held[event.seat][resource] for resource in RESOURCES),
                sector=words(f"sector.{SECTORS[event.sector]}"),
                cubes=words.amount("actions", event.cubes),
            )


def _doubts(words: Words, steps: Sequence[Step]) -> Iterator[str]:
    setup, changed = steps[-1].position.setup, [e for e in steps[-1].events if isinstance(e, events.Changed)]
    for seat, doubt in enumerate(doubts(steps, lambda ref: setup.of(ref[0])[ref[1]])):
        shown = dict.fromkeys(of for event in changed if event.seat == seat for of, _ in event.change.items())
        if unsure := [words(f"quantity.{of}") for of in shown if of in doubt.numbers]:
            yield words("explain.doubt", player=setup.names[seat], numbers=", ".join(unsure))


def _reasons(words: Words, steps: Sequence[Step]) -> Iterator[str]:
    step, earlier = steps[-1], steps[-2] if len(steps) > 1 else None
    if earlier is not None and step.move is not None:
        before = replace(earlier.position, setup=step.position.setup)  # it may lack a piece of this move
        yield from _permission(words, before, step.move)
        yield from _pieces(words, before, step)
    yield from _sectors(words, earlier, step)
    yield from event_remarks(words, step.position, step.events)
    if any(isinstance(each, events.GameEnded) for each in step.events) and not step.ranking.incomplete:
        yield headline(words, step.ranking, over=True)
    yield from _doubts(words, steps)


def _topics(step: Step) -> list[str]:
    own = "set_up" if step.move is None else _TOPIC_OF_VERB.get(moves.verb_of(step.move), "corrections")
    topics = [own, *filter(None, (_TOPIC_OF_EVENT.get(type(each)) for each in step.events))]
    if isinstance(step.move, moves.Track) or (isinstance(step.move, moves.Set) and step.position.by_rounds):
        topics.remove(own)  # it is how the game is noted, and corrects nothing
    if any(isinstance(each, events.Changed) and each.waste for each in step.events):
        topics.append("quantities")
    return topics + ["corrections"] * (step.move is not None and moves.is_forced(step.move))


def explained_move(words: Words, steps: Sequence[Step]) -> Explanation:
    """Of the last of the steps."""
    step, before = steps[-1], steps[-2] if len(steps) > 1 else None
    title = describe_step(words, steps, step.number)
    if before is not None:
        title = words("explain.headline", number=step.number, round=before.position.round, move=title)
    rules = rule_lines(words, step.position.setup.rules, _topics(step))
    return Explanation(
        title, tuple(_changes(words, before, step)), tuple(_reasons(words, steps)), rules, words
    )
