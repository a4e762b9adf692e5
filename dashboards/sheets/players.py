"""Renaming a player. Their games follow."""

from functools import partial

from companion.library.store import Store
from companion.rules.setup import LONGEST_NAME
from dashboards.surface.controls import text_field
from dashboards.surface.frame import Frame
from dashboards.surface.nodes import h, hint
from dashboards.surface.screen import Screen, Sheet, SheetView


def _rename_sheet(screen: Screen, store: Store, player: int, name: str) -> Sheet:
    typed = {"name": name}

    def save() -> None:
        store.players.rename(player, typed["name"])
        store.refresh_open_games()
        screen.back()

    def draw(ui: Frame) -> SheetView:
        words, change = ui.words, partial(typed.__setitem__, "name")
        field = text_field(
            ui, "rename", words("players.name"), typed["name"], change, longest=LONGEST_NAME, focus=True
        )
        done = ui.button("rename.save", words("control.save"), save, "primary", shortcut="Enter")
        return SheetView(name, [field, hint(words("players.hint"))], done)

    return draw


def players_sheet(screen: Screen, store: Store) -> Sheet:
    def draw(ui: Frame) -> SheetView:
        buttons = (
            ui.button(
                f"player.{player}",
                h("bdi", name),
                partial(screen.push, _rename_sheet(screen, store, player, name)),
                "option",
            )
            for player, name in store.players.names().items()
        )
        return SheetView(ui.words("players.title"), h(".options.two", buttons))

    return draw
