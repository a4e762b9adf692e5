"""A move and what it changed, as lines of the log."""

from collections.abc import Iterator

from companion.rules import moves
from companion.rules.amounts import NOTHING, RESOURCES, Amounts
from companion.rules.choices import effect_of
from companion.rules.effects import option_chosen
from companion.rules.events import Changed, ConditionUnmet, Covered, Event, GameEnded, ManualEffect, Triggered
from companion.rules.moves import Move, verb_of
from companion.rules.position import Position
from companion.rules.readings import piece_at
from companion.rules.setup import Setup
from companion.wording.abilities import effect_clause
from companion.wording.names import piece_name
from companion.wording.refusals import source_name
from companion.wording.words import Words

_CUBES = ("cube", "unused_cubes", "track")  # the causes that move only cubes


def _statements(words: Words, setup: Setup, move: moves.Set) -> Iterator[str]:
    for quantity in ("vp", "loyalty", *RESOURCES, "hand", "actions"):
        if quantity in move.holds:
            own = f"log.stated.{quantity}"
            yield words(own if words.has(own) else f"change.{quantity}", count=move.holds[quantity])
    if move.card_vp is not None:
        yield words("log.stated.card_vp", count=move.card_vp)
    if move.systems:
        systems = (
            " + ".join(piece_name(words, setup.cards[card]) for card in system) for system in move.systems
        )
        yield words("log.stated.systems", systems=" / ".join(systems))
    elif move.systems is not None:
        yield words("log.stated.no_systems")
    if isinstance(move.advisor, str):
        yield words("log.stated.advisor", advisor=piece_name(words, setup.advisors[move.advisor]))
    elif move.advisor is None:
        yield words("log.stated.no_advisor")


def describe_move(words: Words, before: Position, move: Move) -> str:
    """Also describes a move that `before` would refuse."""
    setup, key = before.setup, verb_of(move)
    facts: dict[str, object] = {field: getattr(move, field) for field in move.__struct_fields__}
    match move:
        case moves.Build(card=card) | moves.Transform(card=str(card)):
            facts["card"] = piece_name(words, setup.cards[card])
        case moves.Transform():
            key = "transform_unnamed"
        case moves.Activate() | moves.Resolve():
            piece = piece_at(setup, before.boards[before.seat_of(move.player)], move.source)
            facts["piece"] = piece_name(words, piece) if piece else source_name(words, move.source)
            key = "skip" if facts.get("skip") else key
        case moves.Trade():
            facts.update(give=words(f"lot.{move.give}"), take=words(f"lot.{move.take}"))
        case moves.Hire():
            facts["advisor"] = piece_name(words, setup.advisors[move.advisor])
        case moves.Redefine():
            old, new = (setup.of(move.kind)[version] for version in (move.old, move.new))
            facts.update(old=piece_name(words, old), piece=piece_name(words, new))
            key = "rename" if new.name not in ("", old.name) else "describe" if old.undescribed else key
        case moves.EndRound():
            facts["round"] = before.round
            key = "end_game" if move.ending else key
        case moves.Set():
            facts["stated"] = ", ".join(_statements(words, setup, move)) or words("log.stated.nothing")
        case moves.Track(by="rounds", note=moves.JOINING):
            key = "track.joining"
        case moves.Track():
            key = f"track.{move.by}" if move.turn is None else "track.turn"
    line = words(f"log.{key}", **facts)
    if isinstance(move, moves.EffectMove) and (option := option_chosen(effect_of(before, move), move.choice)):
        return words("log.chose", move=line, option=effect_clause(words, option))
    return line


def describe_aimed(words: Words, before: Position, move: Move) -> str:
    """With the target of an effect, for where no list of changes will show it."""
    line = describe_move(words, before, move)
    if isinstance(move, moves.EffectMove) and move.target is not None:
        return words("log.aimed", move=line, player=move.target)
    return line


def _full_tracks(words: Words, player: str, event: Changed) -> list[str]:
    return [
        words("log.no_room", player=player, amount=words.amount(quantity, count))
        if event.change[quantity]
        else words(f"log.at_maximum.{quantity}", player=player)
        for quantity, count in event.waste.items()
    ]


def describe_events(words: Words, after: Position, events: tuple[Event, ...]) -> list[str]:
    """Each player's net change (cubes aside), then the remarks."""
    changes: dict[int, Amounts] = {}
    for event in events:
        if isinstance(event, Changed) and event.cause not in _CUBES:
            changes[event.seat] = changes.get(event.seat, NOTHING) + event.change
    net = [f"{after.setup.names[seat]}: {words.signed(change)}" for seat, change in changes.items() if change]
    return net + event_remarks(words, after, events)


def event_remarks(words: Words, after: Position, events: tuple[Event, ...]) -> list[str]:
    """Whatever the table should notice besides the numbers."""
    setup, names = after.setup, after.setup.names
    notes = []
    for event in events:
        match event:
            case Changed() if event.cause not in _CUBES:
                notes += _full_tracks(words, names[event.seat], event)
            case Covered(lost_ability=True):
                notes.append(words("log.covered", card=piece_name(words, setup.cards[event.card])))
            case Triggered(piece=(kind, piece)):
                notes.append(
                    words(
                        "log.triggered",
                        player=names[event.seat],
                        piece=piece_name(words, setup.of(kind)[piece]),
                    )
                )
            case ConditionUnmet(piece=(kind, piece)):
                notes.append(words("log.unmet", piece=piece_name(words, setup.of(kind)[piece])))
            case ManualEffect():
                notes.append(words("log.manual", text=event.text))
            case GameEnded():
                notes.append(describe_ending(words, after))
    return notes


def describe_ending(words: Words, position: Position) -> str:
    rules = position.setup.rules
    reasons = (
        words(f"ending.{ending}", loyalty=rules.collapse_at, cards=rules.cards_to_end)
        for ending in position.ended_by
    )
    return words("ending.sentence", reasons=words.all_of(reasons))
