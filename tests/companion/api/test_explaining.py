import pytest

from companion import Adjust, Amounts, Attack, Game, Refused
from tests.dashboards.small_game import do, small_game
from tests.samples import sample

ATTACK = do("attack", "Ada", target="Ben")


def test_an_attack_is_explained_with_the_numbers_and_this_games_rule():
    told = Game(small_game(ATTACK, attack_vp=3)).explain(1)
    assert told.headline == "Move 1, round 1: Ada attacks Ben"
    assert {"Ada: VP 0 → 3 (Attack)", "Ben: Loyalty 10 → 9 (Attack)", "Ada: total 10 → 13"} <= {*told.changes}
    assert told.reasons[0].startswith("Ada had 2 ships and Ben had 2 ships")
    assert "gain 3 VP" in told.rules[0]
    assert all(line in str(told) for line in (told.headline, *told.changes, *told.reasons, *told.rules))


def test_a_new_round_says_why_each_player_got_their_cubes():
    assert (
        "Ada's highest resource was 5. Medium mobilisation: 4 action cubes."
        in Game.example().explain(11).reasons
    )


def test_a_forced_move_names_the_rule_that_it_waived():
    assert "Ada needs 3 tools but has 2 tools" in Game(sample("forced-build")).explain().reasons[0]


def test_numbers_noted_by_rounds_are_neither_changes_nor_corrections():
    told = Game(sample("rounds-evening")).explain(2)
    assert "→" not in str(told) and told.rules == ()


@pytest.mark.parametrize("name", ["every-effect-1", "every-effect-2", "rounds-and-moves-1", "first-evening"])
def test_every_move_is_explained_in_both_languages(name):
    game = Game(sample(name))
    for move in range(1, len(game.moves) + 1):
        english, czech = game.explain(move), game.explain(move, "cs")
        assert english.headline.startswith(f"Move {move},") and czech.headline.startswith(f"Tah {move},")
        assert (len(english.changes), len(english.reasons)) == (len(czech.changes), len(czech.reasons))


def test_a_move_or_a_language_that_is_not_there_is_named():
    with pytest.raises(IndexError, match="no move 1"):
        Game(small_game()).explain(1)
    with pytest.raises(ValueError, match="cs, en"):
        Game(small_game()).explain(0, "de")


def test_a_refusal_draws_itself_with_its_rule_and_names_stay_text():
    game = Game(small_game(names=("<b>", "Ben"), attack_vp=3))
    game.play(Adjust("Ben", Amounts(ships=1)))
    with pytest.raises(Refused) as raised:
        game.play(Attack("<b>", "Ben"))
    for refusal in (raised.value, *game.now.why_not(Attack("<b>", "Ben"))):
        drawing = refusal._repr_html_()
        assert "&lt;b&gt;" in drawing and "<b>" not in drawing and "gain 3 VP" in drawing
        assert "získáš 3 VB" in str(refusal.explain("cs"))
