"""Each player's costliest decisions, and their best."""

from functools import partial

from companion.practice.reviewing.verdicts import Review, Verdict
from dashboards.pages.report.screen import Report
from dashboards.parts.marks import player_name
from dashboards.parts.progress import progress_bar
from dashboards.parts.verdict import verdict_card
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint


def try_link(ui: Frame, report: Report, verdict: Verdict, key: str) -> Node | None:
    address = report.what_if_address(verdict) if verdict.loss > 0 else None
    return h("a.button", ui.words("review.try"), href=address, data_id=key) if address else None


def _of_player(ui: Frame, report: Report, seat: int, review: Review) -> Node:
    words, cards = ui.words, []
    for place, verdict in enumerate(filter(None, [*review.costliest, review.best])):
        key = f"review.{seat}.{place}"
        see = ui.button(
            f"jump.{verdict.move}.review", words("review.see"), partial(report.jump_to, verdict.move)
        )
        cards.append(
            verdict_card(
                words, report.tallies.steps, verdict, key, see, try_link(ui, report, verdict, f"{key}.try")
            )
        )
    return h(
        "section.panel",
        h("h3", player_name(report.tallies.setup.players[seat])),
        None
        if review.costliest
        else h("p", words("review.nothing" if review.verdicts else "review.none_judged")),
        h("ol.decisions", cards) if cards else None,
        hint(words("review.unjudged", count=review.unjudged)) if review.unjudged else None,
        data_id=f"review.{seat}",
    )


def review_section(ui: Frame, report: Report) -> Node | None:
    words, reviewing = ui.words, report.reviewing
    if reviewing is None or not reviewing.has_moves:
        return None
    body: Content
    if reviewing.reviews is not None:
        note = words("review.note") + f" {words('review.tracked_only')}" * (
            report.tallies.tracking != "moves"
        )
        body = [
            h(".reviews", (_of_player(ui, report, *each) for each in enumerate(reviewing.reviews))),
            hint(note),
        ]
    elif reviewing.progress is not None:
        body = h("section.panel", progress_bar(words("review.working"), *reviewing.progress))
    else:
        body = h(
            "section.panel",
            h("p.warning", reviewing.failure.sentence(words)) if reviewing.failure else None,
            h("p", words("review.start_hint")),
            ui.button("review.start", words("review.start"), reviewing.start, "primary"),
        )
    return h("section.chapter", h("h2", words("review.title")), body, data_id="review")


def better_move_here(ui: Frame, report: Report) -> Node | None:
    """For the replay, when it stands at one of the costliest moves."""
    move, reviews = report.table.steps[-1].number, report.reviewing.reviews if report.reviewing else None
    here = (verdict for review in reviews or () for verdict in review.costliest if verdict.move == move)
    return next((try_link(ui, report, verdict, "replay.try") for verdict in here), None)
