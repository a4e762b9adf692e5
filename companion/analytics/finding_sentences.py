"""A game's findings as sentences, and its result as text for a chat."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from companion.analytics.findings import Finding, findings_of, is_final
from companion.analytics.standing import latest_noted, ranked_places, standing_headline, standing_remarks
from companion.analytics.tallies import Tallies
from companion.game.steps import Step
from companion.wording.log import describe_move
from companion.wording.names import piece_name
from companion.wording.words import Words


def describe_step(words: Words, steps: Sequence[Step], number: int) -> str:
    move = steps[number].move
    if move is None:
        return words("past.set_up")
    # The position before may not know a piece that this move brought into the game.
    return describe_move(words, replace(steps[number - 1].position, setup=steps[number].position.setup), move)


def describe_limit(words: Words, tallies: Tallies) -> str:
    """What became of the findings and charts that need moves. It is empty if every move was tracked."""
    if tallies.tracking != "mixed":
        return words("report.no_moves") if tallies.tracking == "rounds" else ""
    rounds = tallies.rounds_with_moves
    runs = (
        [each for _, each in run] for _, run in groupby(enumerate(rounds), lambda pair: pair[1] - pair[0])
    )
    spans = (f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return words(
        "report.moves_in_rounds" if rounds[1:] else "report.moves_in_round", rounds=words.all_of(spans)
    )


def _describe_noted_lead(words: Words, tallies: Tallies, finding: Finding) -> str:
    names, number = words.all_of(finding.players), tallies.steps[finding.move].position.round
    if finding.overtaken:
        return words("finding.overtaken", names=names, rivals=words.all_of(finding.overtaken))
    line = words(
        f"finding.{'lead' if len(finding.players) == 1 else 'level'}.noted", names=names, round=number
    )
    if tallies.course.has_card_points:
        return line
    return f"{line} {words('finding.cards_last' if is_final(tallies.steps[-1]) else 'finding.no_cards')}"


def describe_finding(words: Words, tallies: Tallies, finding: Finding) -> str:
    if tallies.tracking == "moves" or finding.kind == "margin":
        return _describe(words, tallies.steps, finding)
    if finding.kind == "lead":
        return _describe_noted_lead(words, tallies, finding)
    return f"{_describe(words, tallies.steps, finding)} {words('finding.tracked_only')}"


def _describe(words: Words, steps: Sequence[Step], finding: Finding) -> str:
    stage = "final" if is_final(steps[-1]) else "so_far"
    players, step = finding.players, steps[finding.move]
    points = words("finding.points", count=finding.points)
    match finding.kind:
        case "lead" if finding.overtaken:
            return words(
                "finding.counted", names=words.all_of(players), rivals=words.all_of(finding.overtaken)
            )
        case "lead":
            case = "unplayed" if len(steps) == 1 else "always" if finding.move == 0 else stage
            key = f"finding.{'lead' if len(players) == 1 else 'level'}.{case}"
            played_in = steps[max(finding.move - 1, 0)].position.round
            return words(key, names=words.all_of(players), move=step.number, round=played_in)
        case "margin":
            return words(f"finding.margin.{stage}", player=players[0], amounts=words.amounts(finding.amounts))
        case "swing":
            move = describe_step(words, steps, finding.move)
            return words("finding.swing", move=move, player=players[0], rival=players[1], points=points)
        case "piece":
            name = piece_name(words, finding.piece)
            piece = name if finding.copies == 1 else f"{finding.copies}× {name}"
            return words("finding.piece", piece=piece, player=players[0], points=points)
        case "waste" if players:
            return words("finding.waste", player=players[0], amounts=words.amounts(finding.amounts))
        case "waste":
            return words("finding.no_waste")


def chat_summary(words: Words, tallies: Tallies) -> str:
    steps = tallies.steps
    lines = [
        " · ".join(filter(None, (words("share.game"), tallies.setup.title))),
        standing_headline(words, steps),
        "",
        *(
            (f"{place.rank}. " if place.rank else "")
            + words(
                "share.place",
                player=tallies.setup.names[place.seat],
                total=place.total,
                vp=place.vp,
                loyalty=place.loyalty,
                cards=place.card_vp,
            )
            for place in ranked_places(latest_noted(steps))
        ),
        *standing_remarks(words, steps),
        "",
        *(f"• {describe_finding(words, tallies, finding)}" for finding in findings_of(tallies)),
    ]
    return "\n".join(lines).rstrip()
