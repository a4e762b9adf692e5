"""A lesson's text in a reader's language."""

import re

from companion.lessons.pages import Page, ReachedScene, Staged, Text, Titled
from companion.practice.box import practice_box
from companion.rules.definitions import KINDS
from companion.wording.names import piece_name
from companion.wording.words import DEFAULT_LANGUAGE, Words

PIECE = re.compile(r"\{([^{}]*)\}")  # an id in braces stands for that piece's name


def piece_names(words: Words, page: Titled | None = None) -> dict[str, str]:
    """Of the page's real game, or else of the practice box."""
    scene = page.table if isinstance(page, Staged) else None
    box = scene.position.setup if isinstance(scene, ReachedScene) else practice_box(words.language)
    return {
        key: piece.name or piece_name(words, piece) for kind in KINDS for key, piece in box.of(kind).items()
    }


def told(words: Words, text: Text, page: Titled | None = None) -> str:
    """In English, if the lesson lacks the language."""
    parts = PIECE.split(
        text if isinstance(text, str) else text.get(words.locale.language, text[DEFAULT_LANGUAGE])
    )
    names = piece_names(words, page) if parts[1:] else {}
    return "".join(names[part] if index % 2 else words.in_terms(part) for index, part in enumerate(parts))


def paragraphs(words: Words, page: Page) -> list[str]:
    found = (" ".join(paragraph.split()) for paragraph in told(words, page.text, page).split("\n\n"))
    return list(filter(None, found))
