"""A game's findings as sentences, and its result as text for a chat."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.analytics.findings import Finding, findings_of, is_final
from companion.analytics.tallies import Tallies
from companion.game.steps import Step
from companion.wording.log import describe_move
from companion.wording.results import headline
from companion.wording.words import Words


def describe_step(words: Words, steps: Sequence[Step], number: int) -> str:
    move = steps[number].move
    if move is None:
        return words("past.set_up")
    # The position before may not know a piece that this move brought into the game.
    return describe_move(words, replace(steps[number - 1].position, setup=steps[number].position.setup), move)


def describe_finding(words: Words, steps: Sequence[Step], finding: Finding) -> str:
    stage = "final" if is_final(steps[-1]) else "so_far"
    players, step = finding.players, steps[finding.move]
    points = words("finding.points", count=finding.points)
    match finding.kind:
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
            return words("finding.piece", piece=finding.piece, player=players[0], points=points)
        case "waste" if players:
            return words("finding.waste", player=players[0], amounts=words.amounts(finding.amounts))
        case "waste":
            return words("finding.no_waste")


def chat_summary(words: Words, tallies: Tallies) -> str:
    last = tallies.steps[-1]
    ranking = last.ranking
    places = sorted(zip(ranking.ranks, ranking.scores, strict=True), key=lambda place: place[0])
    lines = [
        " · ".join(filter(None, (words("share.game"), tallies.setup.title))),
        headline(words, ranking, over=is_final(last)),
        "",
        *(
            words(
                "share.place",
                rank=rank,
                player=score.name,
                total=f"{score.total}{'*' * score.incomplete}",
                vp=score.vp,
                loyalty=score.loyalty,
                cards=score.card_vp,
            )
            for rank, score in places
        ),
        *([words("result.incomplete")] if ranking.incomplete else []),
        "",
        *(f"• {describe_finding(words, tallies.steps, finding)}" for finding in findings_of(tallies)),
    ]
    return "\n".join(lines)
