"""A lesson's text in a reader's language."""

import re

from companion.lessons.pages import Text
from companion.practice.box import practice_box
from companion.rules.definitions import KINDS
from companion.wording.words import DEFAULT_LANGUAGE, Words

PIECE = re.compile(r"\{([^{}]*)\}")  # an id in braces stands for that piece's name


def piece_names(language: str = DEFAULT_LANGUAGE) -> dict[str, str]:
    return {key: piece.name for kind in KINDS for key, piece in practice_box(language).of(kind).items()}


def told(words: Words, text: Text) -> str:
    """In English, if the lesson lacks the language."""
    parts = PIECE.split(text.get(words.locale.language, text[DEFAULT_LANGUAGE]))
    names = piece_names(words.language)
    return "".join(names[part] if index % 2 else words.in_terms(part) for index, part in enumerate(parts))


def paragraphs(words: Words, text: Text) -> list[str]:
    return [" ".join(paragraph.split()) for paragraph in told(words, text).strip().split("\n\n")]
