import pytest

from companion import Build, Game, Refused
from companion.analytics.tallies import Tallies
from companion.api.game import ledger_of
from companion.rules.definitions import Advisor
from companion.wording.abilities import ability_sentences
from companion.wording.log import describe_move
from companion.wording.names import piece_name
from companion.wording.words import words_in
from tests.learnt_box import FACE, PER_BLUE, shown
from tests.tabletop import record

CARDS = {
    "mill": {"name": "", "colour": "red", "vp": 3},
    "gate": {"name": "", "colour": "grey", "min_loyalty": 11},
}


@pytest.mark.parametrize(
    ("language", "piece", "label"),
    [
        ("en", FACE, "Blue card (2 tools · +1 food · 2 VP)"),
        ("cs", FACE, "Modrá (2 nástroje · +1 potravina · 2 VB)"),
        ("en", Advisor(""), "Advisor"),
    ],
)
def test_an_unnamed_piece_is_called_by_its_face(language, piece, label):
    assert piece_name(words_in(language), piece) == label


def test_a_refusal_names_the_face_in_the_readers_language():
    (refused,) = Game(record(cards=CARDS)).now.why_not(Build("Ada", "gate", 1))
    assert isinstance(refused, Refused)
    assert refused.facts["card"] == "Grey card"
    assert "Šedá" in refused.sentence(words_in("cs"))


def test_the_log_the_frames_and_the_drawing_name_the_face():
    game = Game(record(cards=CARDS, moves=[{"do": "build", "player": "Ada", "card": "mill", "system": 1}]))
    steps, label = ledger_of(game).steps, "Red card (3 VP)"
    assert describe_move(words_in(), steps[0].position, steps[1].move) == f"Ada builds {label} in system 1"
    assert label in set(game.frames.pieces["name"]) & set(game.frames.points["name"])
    assert any(label in text for text in game.frames.findings["text"] if "builds" not in text)
    assert label in game.now._repr_html_()
    assert "Červená (3 VB)" in [row.name for row in Tallies(steps, "cs").pieces]


@pytest.mark.parametrize(
    ("card", "sentence"),
    [
        (PER_BLUE, "Activate (A): gain 1 food for each blue card (a guess)."),
        (shown(1, 5, varies=True), "Activate (A): varies."),
    ],
)
def test_a_guess_is_marked_and_unsaid_scoring_is_not_mentioned(card, sentence):
    assert ability_sentences(words_in(), card) == [sentence]
