"""This device's language and theme."""

from functools import partial

from companion.wording.words import languages, words_in
from dashboards.surface.controls import chips, group
from dashboards.surface.frame import Frame
from dashboards.surface.nodes import Content
from dashboards.surface.screen import THEMES, Screen, Sheet, SheetView


def settings(ui: Frame, screen: Screen) -> Content:
    words, chosen = ui.words, screen.preferences
    names = {language: words_in(language)("language.name") for language in languages()}
    themes = {theme: words(f"settings.{theme}") for theme in THEMES}
    return [
        group(
            words("settings.language"),
            chips(ui, "language", names, chosen.language, partial(screen.prefer, "language")),
        ),
        group(
            words("settings.theme"), chips(ui, "theme", themes, chosen.theme, partial(screen.prefer, "theme"))
        ),
    ]


def settings_sheet(screen: Screen) -> Sheet:
    return lambda ui: SheetView(ui.words("settings.title"), settings(ui, screen))
