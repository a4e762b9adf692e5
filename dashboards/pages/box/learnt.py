"""Above an entry's form: what was seen, what was inferred and what was entered in full."""

from collections.abc import Callable
from functools import partial

from companion.rules.definitions import Moment, Piece
from companion.wording.learnt import Evidence, entered_sentences, evidence_of
from dashboards.ui.controls import group
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint


def _guess(ui: Frame, evidence: Evidence, forget: Callable[[Moment], None]) -> Node:
    key, label = f"learnt.forget.{evidence.moment}", ui.words("box.learnt.forget")
    return h(
        "li",
        h(
            "div",
            h("strong", evidence.title),
            (h("p", line) for line in evidence.seen),
            h("p.reading-of", evidence.conclusion) if evidence.conclusion else None,
        ),
        ui.button(key, label, partial(forget, evidence.moment), "quiet"),
        data_id=f"learnt.{evidence.moment}",
    )


def learnt_panel(ui: Frame, piece: Piece, forget: Callable[[Moment], None]) -> Content:
    words = ui.words
    unsaid = hint(words("box.learnt.unsaid")) if piece.learnt_of("end_of_game") else None
    guesses = [_guess(ui, each, forget) for each in evidence_of(words, piece)]
    if not guesses:
        return unsaid
    entered = " ".join(entered_sentences(words, piece))
    return [
        group(words("piece.learnt"), h("ul.learnt", guesses), hint(words("box.learnt.hint")), unsaid),
        group(words("box.learnt.entered"), h("p", entered, data_id="learnt.entered")) if entered else None,
    ]
