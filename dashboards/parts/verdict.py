"""One decision of a review, as a card."""

from collections.abc import Sequence

from companion.game.steps import Step
from companion.practice.reviewing.sentences import told
from companion.practice.reviewing.verdicts import Verdict
from companion.wording.words import Words
from dashboards.ui.nodes import Content, Node, h


def verdict_card(words: Words, steps: Sequence[Step], verdict: Verdict, key: str, *buttons: Content) -> Node:
    said, is_loss = told(words, steps, verdict), verdict.loss > 0
    size = words("review.cost" if is_loss else "review.gained", count=round(abs(verdict.loss)))
    spread = words("review.give_or_take", points=max(1, round(verdict.uncertainty)))
    place = words("review.place", round=steps[verdict.move].position.round, move=verdict.move)
    other = words("review.better" if is_loss else "review.next_best", move=said.other)
    return h(
        "li.decision" + ".best" * (not is_loss),
        h("header", h("b", size, " ", h("small", spread)), h("small", place)),
        h("p", f"{said.made}."),
        h("p", h("strong", other), " ", said.why) if is_loss else h("p", said.why, " ", h("small", other)),
        h(".ways", buttons) if any(buttons) else None,
        data_id=key,
    )
