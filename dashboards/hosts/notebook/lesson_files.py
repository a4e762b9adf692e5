"""Writes the lessons' notebooks from their data: `python -m dashboards.hosts.notebook.lesson_files`."""

import json
from collections.abc import Iterator
from typing import Any

from companion.bundled import LESSONS, NOTEBOOKS
from companion.lessons.course import course
from companion.lessons.pages import Exercise, Lesson, Page
from companion.lessons.texts import paragraphs, told
from companion.wording.words import DEFAULT_LANGUAGE, Words, languages, words_in

Cell = dict[str, Any]


def _cell(kind: str, key: str, *blocks: str) -> Cell:
    unrun: Cell = {"execution_count": None, "outputs": []} if kind == "code" else {}
    source = "\n\n".join(blocks).splitlines(keepends=True)
    return {"cell_type": kind, "id": key, "metadata": {}, "source": source, **unrun}


def _file_name(stem: str, language: str) -> str:
    return f"{stem}.ipynb" if language == DEFAULT_LANGUAGE else f"{language}-{stem}.ipynb"


def _page_cells(words: Words, number: int, page: Page) -> Iterator[Cell]:
    """The rule, its table, and for an exercise the same with one number changed."""
    notes = (f"> *{words(f'rules.origin.{each.origin}')}:* {told(words, each.text)}" for each in page.notes)
    task = [f"**{words('learn.goal')}** {told(words, page.task)}"] if isinstance(page, Exercise) else []
    heading = f"## {told(words, page.title)}"
    yield _cell("markdown", f"{page.id}-text", heading, *paragraphs(words, page), *notes, *task)
    language = f', "{words.language}"' * (words.language != DEFAULT_LANGUAGE)
    call = f'lesson({number}{language}, page="{page.id}"'
    yield _cell("code", page.id, f"{call})")
    if isinstance(page, Exercise) and (change := page.what_if):
        question = words(
            "what_if.question", player=change.player, amount=words.amount(change.of, change.value)
        )
        yield _cell("markdown", f"{page.id}-question", f"**{question}** {words('what_if.invitation')}")
        numbers = json.dumps({change.player: {change.of: change.value}})
        yield _cell("code", f"{page.id}-what-if", f"{call}, what_if={numbers})")


def _notebook(stem: str, number: int, lesson: Lesson, languages_written: list[str], language: str) -> str:
    words = words_in(language)
    others = (
        f"[{words_in(other)('language.name')}]({_file_name(stem, other)})"
        for other in languages_written
        if other != language
    )
    opening = [
        f"# {told(words, lesson.title)}",
        f"{told(words, lesson.summary)} {words('learn.notebook')}",
        " ".join([words("practice.label"), *[words("learn.translated")] * (language == "cs"), *others]),
    ]
    notebook = {
        "cells": [
            _cell("markdown", "opening", *opening),
            _cell("code", "import", "from dashboards import lesson"),
            *(cell for page in lesson.pages for cell in _page_cells(words, number, page)),
        ],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False, sort_keys=True) + "\n"


def lesson_notebooks() -> dict[str, str]:
    """Each notebook's text, by the name of its file. A lesson has one for each language of its title."""
    written = {}
    for path in sorted(LESSONS.glob("*.toml")):
        number = int(path.name.partition("-")[0])
        lesson = course()[number]
        titled = lesson.title if isinstance(lesson.title, dict) else [DEFAULT_LANGUAGE]
        spoken = [language for language in languages() if language in titled]
        for language in spoken:
            written[_file_name(path.stem, language)] = _notebook(path.stem, number, lesson, spoken, language)
    return written


if __name__ == "__main__":
    for name, text in lesson_notebooks().items():
        (NOTEBOOKS / name).write_text(text, encoding="utf-8", newline="\n")
