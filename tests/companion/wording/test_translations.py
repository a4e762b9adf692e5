import ast
import re
import shutil
from itertools import pairwise
from pathlib import Path
from string import Formatter

import pytest

from companion import Build, Game, Hire, Transform
from companion.api.game import ledger_of
from companion.bundled import TRANSLATIONS
from companion.formats.record import record_from
from companion.formats.validation import convert
from companion.rules.amounts import QUANTITIES
from companion.rules.definitions import COUNTERS, MODIFIABLE, Card
from companion.rules.referee import objections, opening
from companion.rules.refusals import CODES
from companion.wording import words as loader
from companion.wording.abilities import ability_sentences
from companion.wording.log import describe_events, describe_move
from companion.wording.refusals import explain
from companion.wording.rule_texts import TOPIC_OF
from companion.wording.words import Words, languages, phrases_of, words_in
from tests.companion.rules.refused_moves import CASES
from tests.tabletop import GAMES, record_of

ROOT = Path(__file__).parents[3]
ENGLISH = phrases_of("en")
SAME_IN_CZECH = {
    "ability.modifier",
    "ability.per",
    "ability.trigger",
    "action.propaganda",
    "app.name",
    "importing.what.total",
    "review.give_or_take",
    "log.set",
    "menu.title",
    "practice.bot",
    "preview.encodings.utf-8",
    "rules.propaganda.title",
    "sector.high_range",
    "sector.low_range",
    "sector.medium_range",
}

in_every_language = pytest.mark.parametrize("language", languages())


def forms(phrase):
    return phrase if isinstance(phrase, dict) else {"other": phrase}


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def badly_rendered(sentences):
    assert sentences
    return [sentence for sentence in sentences if not sentence or "{" in sentence or "}" in sentence]


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) else []


def keys_asked_for(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        match node:
            case ast.Call(func=ast.Name(id="words") | ast.Attribute(attr="words"), args=[key, *_]):
                yield from literals(key)


def cards_with_every_ability():
    for n in (1, 2, 5):
        amounts = dict.fromkeys(QUANTITIES, n)
        for sign in (1, -1):
            change = dict.fromkeys(QUANTITIES, sign * n)
            yield {"on_build": {"gain": change, "others": change, "target": change, "manual": "Draw lots"}}
            yield {"modifiers": dict.fromkeys(MODIFIABLE, sign * n) | {"discount": {"food": sign * n}}}
        yield {"start_of_round": {"pay": amounts | {"actions": 0}}}
        yield from ({"activation": {"cube": cube, "uses": n}} for cube in ("action", "supply"))
        for counter in COUNTERS:
            per = {"per": counter, "every": n}
            yield {"start_of_round": {"gain": amounts} | per, "end_of_game": [{"vp": n} | per]}
    yield {"min_loyalty": 7, "counted_by_hand": True}


@pytest.fixture
def translations(tmp_path, monkeypatch):
    """An empty folder that the loader reads in place of the bundled one."""
    caches = (languages, phrases_of, words_in)
    monkeypatch.setattr(loader, "TRANSLATIONS", tmp_path)
    for cached in caches:
        cached.cache_clear()
    yield tmp_path
    for cached in caches:
        cached.cache_clear()


@in_every_language
def test_a_language_has_exactly_the_english_keys(language):
    assert phrases_of(language).keys() ^ ENGLISH.keys() == set()


@in_every_language
def test_a_phrase_has_the_same_placeholders_as_in_english(language):
    wrong = []
    for key, phrase in phrases_of(language).items():
        wanted = placeholders(forms(ENGLISH[key])["other"])
        for form, text in forms(phrase).items():
            if placeholders(text) != wanted and (form != "one" or placeholders(text) != wanted - {"count"}):
                wrong.append((key, form))
    assert wrong == []


@in_every_language
def test_only_a_phrase_that_is_given_a_count_has_plural_forms(language):
    plural = (key for key, phrase in phrases_of(language).items() if isinstance(phrase, dict))
    assert [key for key in plural if "count" not in placeholders(forms(ENGLISH[key])["other"])] == []


@in_every_language
def test_a_plural_table_has_every_form_that_whole_numbers_need(language):
    needed = {words_in(language).locale.plural_form(n) for n in range(1000)} | {"other"}
    tables = {key: phrase for key, phrase in phrases_of(language).items() if isinstance(phrase, dict)}
    assert [key for key, table in tables.items() if not needed <= table.keys()] == []


def test_no_czech_phrase_is_left_in_english():
    same = {
        key
        for key, phrase in phrases_of("cs").items()
        if set(forms(phrase).values()) & set(forms(ENGLISH[key]).values())
    }
    assert same == SAME_IN_CZECH


def test_czech_says_ty_except_to_the_whole_table():
    formal = re.compile(r"\w+(?:jte|lte|rte|ěte|ňte|řte|ďte|žte|šte|čete|cete)\b|\bv[aá]š", re.IGNORECASE)
    said = {
        key for key, phrase in phrases_of("cs").items() if formal.search(" ".join(forms(phrase).values()))
    }
    assert {key for key in said if not key.startswith("checklist.")} == set()


@in_every_language
@pytest.mark.parametrize(
    "keys",
    [
        ("preset.rulebook", "history.rules.rulebook"),
        ("result.criterion.shared", "history.tiebreaks.shared"),
        ("home.box", "box.unnamed"),
        ("box.clear", "history.clear"),
        ("home.resume", "learn.resume"),
        ("log.all", "keys.log"),
    ],
)
def test_one_thing_has_one_name(language, keys):
    assert len({phrases_of(language)[key] for key in keys}) == 1


@pytest.mark.parametrize("package", ["companion", "dashboards"])
def test_every_key_that_the_code_spells_out_exists(package):
    asked = [(path.name, key) for path in (ROOT / package).rglob("*.py") for key in keys_asked_for(path)]
    assert asked
    assert [(name, key) for name, key in asked if key not in ENGLISH] == []


@pytest.mark.parametrize(
    ("quantity", "amounts"),
    [
        ("food", ["1 potravinu", "2 potraviny", "5 potravin", "-1 potravinu"]),
        ("ships", ["1 loď", "2 lodě", "5 lodí", "-1 loď"]),
        ("tools", ["1 nástroj", "2 nástroje", "5 nástrojů", "-1 nástroj"]),
        ("loyalty", ["1 bod loajality", "2 body loajality", "5 bodů loajality", "-1 bod loajality"]),
        ("hand", ["1 kartu", "2 karty", "5 karet", "-1 kartu"]),
    ],
)
def test_czech_amounts_take_the_right_plural(quantity, amounts):
    assert [words_in("cs").amount(quantity, count) for count in (1, 2, 5, -1)] == amounts


@in_every_language
def test_every_refusal_renders(language):
    refusals = (refusal for case in CASES.values() for refusal in objections(case.table.position, case.move))
    assert badly_rendered([explain(words_in(language), refusal) for refusal in refusals]) == []


@in_every_language
def test_every_log_line_renders(language):
    words, lines = words_in(language), []
    for path in (*GAMES.glob("every-effect-*.game.json"), *GAMES.glob("rounds-and-moves-*.game.json")):
        for before, step in pairwise(ledger_of(Game.load(path)).steps):
            lines.append(describe_move(words, before.position, step.move))
            lines += describe_events(words, step.position, step.events)
    assert badly_rendered(lines) == []


@in_every_language
def test_every_ability_sentence_renders(language):
    for abilities in cards_with_every_ability():
        card = convert({"name": "Farm", **abilities}, Card)
        assert badly_rendered(ability_sentences(words_in(language), card)) == []


@pytest.mark.parametrize(
    ("key", "term"),
    [
        ("quantity.loyalty", "Morale"),
        ("quantity.ships", "Fleet"),
        ("quantity.tools", "Production"),
        ("sector.low", "Low exertion"),
        ("build.new_card", "New structure"),
        ("action.transform", "Exploit"),
        ("action.hire", "Contract"),
    ],
)
def test_the_box_variant_swaps_the_terms(key, term):
    assert words_in("en-box")(key) == term


def test_the_box_variant_swaps_terms_in_plural_forms_too():
    assert [words_in("en-box").amount("hand", count) for count in (1, 2)] == ["1 structure", "2 structures"]


def test_the_box_variant_leaves_placeholders_alone():
    assert phrases_of("en-box")["ability.min_loyalty"] == "Needs morale {loyalty} or more."


@pytest.mark.parametrize(
    ("move", "line"),
    [
        (Build("Loyalty", "ship", 1), "Loyalty builds Ship in system 1"),
        (Transform("Loyalty", "ship"), "Loyalty exploits Ship"),
        (Hire("Loyalty", "tools"), "Loyalty contracts Tools"),
    ],
)
def test_the_box_variant_leaves_the_names_of_players_and_cards_alone(move, line):
    position = opening(
        record_from(record_of("Loyalty", "Ben", cards={"ship": {}}, advisors={"tools": {}})).setup
    ).position
    assert describe_move(words_in("en-box"), position, move) == line


def test_a_new_language_is_one_new_folder(translations):
    for language in ("en", "de"):
        shutil.copytree(TRANSLATIONS / "en", translations / language)
    english = (translations / "de" / "game.toml").read_text(encoding="utf-8")
    german = english.replace('"en_GB"', '"de_DE"').replace('"{count} ships"', '"{count} Schiffe"')
    (translations / "de" / "game.toml").write_text(german, encoding="utf-8")
    assert languages() == ("de", "en")
    words = Words("de")
    assert words.all_of([words.amount("ships", 2), "Ada"]) == "2 Schiffe und Ada"


def test_each_language_has_a_name_of_its_own_and_its_folders_locale():
    assert len({words_in(code)("language.name") for code in languages()}) == len(languages()), (
        "[language] name"
    )
    for code in languages():
        assert words_in(code).locale.language == code.partition("-")[0], (
            f"[language] locale in {code}/game.toml"
        )


def test_a_slip_in_a_translation_names_its_file_and_line(translations):
    (translations / "de").mkdir()
    (translations / "de" / "box.toml").write_text('[box]\ntitle = "Schachtel"\n')
    (translations / "de" / "report.toml").write_text('[report]\ntitle = "Bericht""\n')
    with pytest.raises(ValueError, match=r"report\.toml: .*line 2,"):
        phrases_of("de")


def test_every_refusal_links_to_a_topic_of_the_rules():
    assert set(TOPIC_OF) == set(CODES), "see companion/wording/rule_texts.py"
