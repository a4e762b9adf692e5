"""Writes the lessons' notebooks from their data: `python -m dashboards.hosts.notebook.lesson_files`."""

import json
from typing import Any

from companion.bundled import LESSONS, NOTEBOOKS
from companion.lessons.course import course
from companion.lessons.pages import Lesson
from companion.lessons.texts import told
from companion.wording.words import words_in


def _cell(kind: str, key: str, text: str) -> dict[str, Any]:
    unrun: dict[str, Any] = {"execution_count": None, "outputs": []} if kind == "code" else {}
    return {"cell_type": kind, "id": key, "metadata": {}, "source": text.splitlines(keepends=True), **unrun}


def _notebook(number: int, lesson: Lesson) -> str:
    english, czech = words_in("en"), words_in("cs")
    opening = [
        f"# {told(english, lesson.title)}",
        f"{told(english, lesson.summary)} {english('learn.notebook')}",
        f"*{told(czech, lesson.title)}.* {czech('learn.notebook')}",
    ]
    code = f'from dashboards import lesson\n\nlesson({number}, language="en")'
    notebook = {
        "cells": [_cell("markdown", "opening", "\n\n".join(opening)), _cell("code", "lesson", code)],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False, sort_keys=True) + "\n"


def lesson_notebooks() -> dict[str, str]:
    """Each notebook's text, by the name of its file."""
    numbers = {f"{path.stem}.ipynb": int(path.name.partition("-")[0]) for path in LESSONS.glob("*.toml")}
    return {name: _notebook(number, course()[number]) for name, number in sorted(numbers.items())}


if __name__ == "__main__":
    for name, text in lesson_notebooks().items():
        (NOTEBOOKS / name).write_text(text, encoding="utf-8", newline="\n")
