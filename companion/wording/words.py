"""One language's catalogue of phrases."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cache
from typing import Any

from babel import Locale
from babel.dates import format_date
from babel.lists import format_list
from babel.numbers import format_decimal

from companion.bundled import TRANSLATIONS
from companion.rules.amounts import Amounts, Quantity

DEFAULT_LANGUAGE = "en"
PLURAL_FORMS = frozenset({"zero", "one", "two", "few", "many", "other"})
Phrase = str | dict[str, str]


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Phrase]]:
    for key, value in table.items():
        if isinstance(value, dict) and not value.keys() <= PLURAL_FORMS:
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _with_terms(phrase: str, terms: dict[str, str]) -> str:
    def swap(match: re.Match[str]) -> str:
        word = match[0]
        term = terms.get(word.lower(), word)
        return term[0].upper() + term[1:] if word[0].isupper() else term

    return re.sub(r"\{\w+\}|`[^`]*`|\w+", swap, phrase)  # placeholders and commands are matched whole


def _folder_of(language: str) -> dict[str, Phrase]:
    phrases: dict[str, Phrase] = {}
    for file in sorted((TRANSLATIONS / language).glob("*.toml")):
        try:
            phrases.update(_flattened(tomllib.loads(file.read_text(encoding="utf-8"))))
        except tomllib.TOMLDecodeError as error:
            raise ValueError(f"{file}: {error}") from None
    return phrases


def _terms_in(phrases: dict[str, Phrase]) -> dict[str, str]:
    return {
        key.removeprefix("terms."): str(term) for key, term in phrases.items() if key.startswith("terms.")
    }


@cache
def phrases_of(language: str) -> dict[str, Phrase]:
    """A language's folder. One that `extends` another keeps its phrases and swaps single `terms`."""
    own = _folder_of(language)
    if "extends" not in own:
        return own
    inherited, terms = phrases_of(str(own["extends"])), _terms_in(own)
    return {
        key: _with_terms(phrase, terms)
        if isinstance(phrase, str)
        else {form: _with_terms(text, terms) for form, text in phrase.items()}
        for key, phrase in inherited.items()
    } | {key: phrase for key, phrase in own.items() if key in inherited}


@cache
def _terms_of(language: str) -> dict[str, str]:
    return _terms_in(_folder_of(language))


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted({path.parent.name for path in TRANSLATIONS.glob("*/*.toml")}))


class Words:
    """Call it with a phrase's key and facts. A fact named `count` picks the plural form."""

    def __init__(self, language: str = DEFAULT_LANGUAGE) -> None:
        self.language = language
        self._phrases = phrases_of(language)
        self.locale = Locale.parse(self("language.locale"))
        self._plural_form = self.locale.plural_form  # Babel looks it up anew on each use

    def __call__(self, key: str, /, **facts: object) -> str:
        phrase = self._phrases[key]
        if isinstance(phrase, dict):
            count = facts["count"]
            assert isinstance(count, int)
            phrase = phrase.get(self._plural_form(abs(count)), phrase["other"])
        return phrase.format_map(facts)

    def in_terms(self, text: str) -> str:
        """Text from outside the catalogue, with this language's `terms` swapped in."""
        terms = _terms_of(self.language)
        return _with_terms(text, terms) if terms else text

    def has(self, key: str) -> bool:
        return key in self._phrases

    def all_of(self, items: Iterable[str]) -> str:
        return format_list(list(items), locale=self.locale)

    def any_of(self, items: Iterable[str]) -> str:
        return format_list(list(items), "or", locale=self.locale)

    def decimal(self, number: float) -> str:
        return format_decimal(number, "0.0", locale=self.locale)

    def date(self, day: date) -> str:
        return format_date(day, "medium", locale=self.locale)

    def amount(self, quantity: Quantity, count: int) -> str:
        return self(f"amount.{quantity}", count=count)

    def amounts(self, amounts: Amounts) -> str:
        """Such as "3 food and 1 ship"."""
        return self.all_of(self.amount(*pair) for pair in amounts.items()) or self("amount.nothing")

    def signed(self, amounts: Amounts) -> str:
        """Such as "+3 food, -1 card"."""
        parts = (
            ("+" if count > 0 else "") + self(f"change.{quantity}", count=count)
            for quantity, count in amounts.items()
        )
        return ", ".join(parts) or self("amount.nothing")


def checked_language(language: str) -> str:
    """Raises ValueError for a language that we don't have."""
    if language not in languages():
        raise ValueError(f"language must be one of {', '.join(languages())}, not {language!r}")
    return language


@cache
def words_in(language: str = DEFAULT_LANGUAGE) -> Words:
    return Words(language)
