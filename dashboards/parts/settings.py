"""This device's language and theme."""

from functools import partial

from companion.wording.words import languages, words_in
from dashboards.ui.controls import chips, group
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content
from dashboards.ui.screen import THEMES, Screen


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


def settings_dialog(screen: Screen) -> Dialog:
    return lambda ui: DialogView(ui.words("settings.title"), settings(ui, screen))
