"""Renaming and merging players. Their games follow."""

from collections.abc import Callable
from functools import partial

from companion.library.store import Store
from companion.rules.setup import LONGEST_NAME
from dashboards.ui.controls import dropdown, text_field
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import h, hint
from dashboards.ui.screen import Dialog, DialogView, Screen


def _merge_dialog(
    screen: Screen, store: Store, player: int, name: str, changed: Callable[[], None]
) -> Dialog:
    distinct = {player, *store.players.met_by(player)}
    others = {str(other): called for other, called in store.players.names().items() if other not in distinct}
    chosen = {"into": ""}

    def merge() -> None:
        store.players.merge(player, int(chosen["into"]))
        changed()
        del screen.dialogs[-2:]
        screen.tell(screen.words("merging.done", name=name, other=others[chosen["into"]]))

    def draw(ui: Frame) -> DialogView:
        words, into = ui.words, chosen["into"]
        options = {"": words("merging.choose")} | dict(
            sorted(others.items(), key=lambda pair: pair[1].casefold())
        )
        label, pick = words("merging.same_as", name=name), partial(chosen.__setitem__, "into")
        field = dropdown(ui, "merge.into", label, options, into, pick)
        if not into:
            return DialogView(words("merging.title"), [field, hint(words("merging.hint"))])
        warning = h("p.warning", words("merging.warning", name=name, other=others[into]))
        done = ui.button("merge.save", words("merging.merge"), merge, "primary")
        return DialogView(words("merging.title"), [field, warning], done)

    return draw


def _rename_dialog(
    screen: Screen, store: Store, player: int, name: str, changed: Callable[[], None]
) -> Dialog:
    typed = {"name": name}

    def save() -> None:
        store.players.rename(player, typed["name"])
        changed()
        screen.back()

    def merge() -> None:
        screen.push(_merge_dialog(screen, store, player, name, changed))

    def draw(ui: Frame) -> DialogView:
        words, change = ui.words, partial(typed.__setitem__, "name")
        field = text_field(
            ui, "rename", words("players.name"), typed["name"], change, longest=LONGEST_NAME, focus=True
        )
        done = ui.button("rename.save", words("control.save"), save, "primary", shortcut="Enter")
        footer = [ui.button("rename.merge", words("merging.open"), merge), done]
        return DialogView(name, [field, hint(words("players.hint"))], footer)

    return draw


def players_dialog(screen: Screen, store: Store, then: Callable[[], None] = lambda: None) -> Dialog:
    def changed() -> None:
        store.refresh_open_games()
        then()

    def draw(ui: Frame) -> DialogView:
        buttons = (
            ui.button(
                f"player.{player}",
                h("bdi", name),
                partial(screen.push, _rename_dialog(screen, store, player, name, changed)),
                "option",
            )
            for player, name in store.players.names().items()
        )
        return DialogView(ui.words("players.title"), h(".options.two", buttons))

    return draw
