"""Who is winning: the strip of totals, the chart's frame, a total's parts and the tiebreak ladder."""

from collections.abc import Sequence

from companion.game.steps import Step
from companion.game.tracking import trajectory
from companion.inference.doubt import SCORED, Doubt
from companion.rules.position import Position
from companion.rules.scoring import CRITERIA, Ranking, Score
from companion.wording.names import piece_name
from companion.wording.results import describe_rung
from companion.wording.words import Words
from dashboards.parts.marks import doubt_mark, player_name, total_text
from dashboards.ui.nodes import Node, h, icon


def score_strip(words: Words, position: Position, ranking: Ranking, doubts: Sequence[Doubt] = ()) -> Node:
    """Everyone at a glance, for screens too small to show all the boards."""
    return h(
        "ul.glance",
        (
            h(
                f"li.c-{player.colour}" + ".turn" * (seat == position.turn),
                player_name(player),
                h(
                    "b",
                    total_text(score.total, score.incomplete),
                    doubt_mark(
                        words, bool(doubts and doubts[seat].numbers & SCORED), is_starred=score.incomplete
                    ),
                ),
                h(
                    "small",
                    (
                        h("span", icon(quantity, words(f"quantity.{quantity}")), board.holds[quantity])
                        for quantity in ("ships", "actions")
                    ),
                ),
            )
            for seat, (player, board, score) in enumerate(
                zip(position.setup.players, position.boards, ranking.scores, strict=True)
            )
        ),
        aria_label=words("board.total"),
    )


def chart_panel(words: Words, steps: Sequence[Step]) -> Node:
    points, has_card_points = trajectory(steps)
    position = steps[-1].position
    title = words("chart.title" if has_card_points else "chart.without_cards")
    note = "chart.axis" if has_card_points and not position.by_rounds else "chart.gaps"
    if position.ended_by and not has_card_points:
        note = "chart.last_step"
    legend = (
        h(
            f"li.c-{player.colour}",
            h(f"span.dash.{player.colour}"),
            h("bdi", player.name),
            h("b", "–" if total is None else total),
        )
        for player, total in zip(position.setup.players, points[-1].totals, strict=True)
    )
    return h(
        "section.panel.chart",
        h("h2", title),
        h("ul.legend", legend),
        h(".plot", data_chart=0, data_lazy="", data_key="plot", role="img", aria_label=title),
        h("p.axis", words(note)),
        data_key="chart",
    )


def score_parts(words: Words, score: Score) -> Node:
    def line(name: str, points: int, style: str = "") -> Node:
        return h(f"div{style}", h("dt", h("bdi", name)), h("dd", points))

    return h(
        "dl.parts",
        line(words("quantity.vp"), score.vp),
        line(words("quantity.loyalty"), score.loyalty),
        line(words("score_pad.card_vp"), score.card_vp),
        (line(piece_name(words, piece.name), piece.points, ".detail") for piece in score.pieces),
        line(words("result.by_hand"), score.by_hand, ".detail") if score.by_hand and score.pieces else None,
    )


def ladder(words: Words, ranking: Ranking, *, whole: bool = False) -> Node:
    """Total, loyalty, resources, shared: down to the rung where the tie broke. `whole` is for teaching it."""
    reached: dict[str, str] = {rung.criterion: describe_rung(words, rung) for rung in ranking.ladder}
    shared = {"shared": words("result.shared_rung")} if ranking.decided_by == "shared" else {}
    rungs = []
    # With no tie, three idle rungs would only push the totals off a phone's screen.
    for criterion in ("total",) if ranking.decided_by == "total" and not whole else (*CRITERIA, "shared"):
        told = (reached | shared).get(criterion)
        state = "decided" if criterion == ranking.decided_by else "level" if told else "unused"
        text = told or words(f"result.criterion.{criterion}")
        rungs.append(
            h(
                f"li.{state}",
                h("span", text),
                h("small", words(f"result.rung.{state}")),
                data_id=f"ladder.{criterion}",
            )
        )
    return h("ol.ladder", rungs, aria_label=words("result.ladder"))
