"""The bar at the top of every page."""

from functools import partial

from companion.rules.values import Rules
from dashboards.parts.rules_dialog import rules_dialog
from dashboards.parts.settings import settings_dialog
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, icon
from dashboards.ui.screen import Screen


def home_link(ui: Frame) -> Node:
    home = ui.words("app.home")
    return h("a.button.plain", icon("home"), href="/", aria_label=home, title=home, data_id="bar.home")


def logo() -> Node:
    """Stands where the way home would, on the home page and for guests, who have none."""
    return h("span.logo", icon("logo"))


def rules_button(ui: Frame, screen: Screen, rules: Rules) -> Node:
    tap = partial(screen.open, rules_dialog(rules))
    return ui.button("bar.rules", icon("help"), tap, "plain", label=ui.words("rules.title"), shortcut="?")


def settings_button(ui: Frame, screen: Screen) -> Node:
    tap = partial(screen.open, settings_dialog(screen))
    return ui.button("bar.settings", icon("settings"), tap, "plain", label=ui.words("settings.title"))


def page_bar(ui: Frame, screen: Screen, title: str, lead: Content, rules: Rules | None = None) -> Node:
    return h(
        "header.bar",
        lead,
        h("h1", title),
        rules_button(ui, screen, rules or Rules()),
        settings_button(ui, screen),
    )
