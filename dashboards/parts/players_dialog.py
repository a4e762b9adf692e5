"""Renaming and merging players. Their games follow."""

from collections.abc import Callable
from functools import partial

from companion.errors import Stale
from companion.library.store import Store
from companion.rules.setup import LONGEST_NAME
from dashboards.ui.controls import dropdown, text_field
from dashboards.ui.dialogs import Dialog, DialogView, clash_dialog
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import h, hint
from dashboards.ui.screen import Screen


def _merge_dialog(
    screen: Screen, store: Store, player: int, name: str, changed: Callable[[], None]
) -> Dialog:
    distinct = {player, *store.players.met_by(player)}
    others = {
        str(other): called
        for other, called in store.players.names(made_up=True).items()
        if other not in distinct
    }
    chosen = {"into": ""}

    def merge() -> None:
        into = int(chosen["into"])
        if (store.players.name_of(player), store.players.name_of(into)) != (name, others[chosen["into"]]):
            screen.close()
            raise Stale("gone")
        store.players.merge(player, into)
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
        done = ui.button("merge.save", words("merging.merge"), merge, "primary", commits=True)
        return DialogView(words("merging.title"), [field, warning], done)

    return draw


def _rename_dialog(
    screen: Screen, store: Store, player: int, name: str, changed: Callable[[], None]
) -> Dialog:
    draft = screen.drafts.open(f"rename.{player}", [name], list[str])

    def save() -> None:
        (base,), (mine,), theirs = draft.base, draft.values, store.players.name_of(player)
        if mine != base and theirs not in (base, mine):
            screen.push(clash_dialog(lambda ui: theirs, lambda ui: mine, partial(choose, theirs)))
            return
        if mine != base:
            store.players.rename(player, mine)
            changed()
        draft.mark_saved()
        screen.back()

    def choose(theirs: str, use_mine: bool) -> None:
        draft.base, draft.values = [theirs], draft.values if use_mine else [theirs]
        screen.back()
        save()

    def merge() -> None:
        screen.push(_merge_dialog(screen, store, player, name, changed))

    def draw(ui: Frame) -> DialogView:
        words, change = ui.words, partial(draft.values.__setitem__, 0)
        field = text_field(
            ui, "rename", words("players.name"), draft.values[0], change, longest=LONGEST_NAME, focus=True
        )
        done = ui.button(
            "rename.save", words("control.save"), save, "primary", commits=True, shortcut="Enter"
        )
        footer = [ui.button("rename.merge", words("merging.open"), merge), done]
        return DialogView(name, [field, hint(words("players.hint"))], footer, draft=draft)

    return draw


def players_dialog(screen: Screen, store: Store, then: Callable[[], None] = lambda: None) -> Dialog:
    def changed() -> None:
        store.refresh_open_games()
        then()

    def rename(player: int, name: str) -> None:
        screen.push(_rename_dialog(screen, store, player, name, changed))

    def draw(ui: Frame) -> DialogView:
        buttons = (
            ui.button(
                f"player.{player}",
                h("bdi", name),
                partial(rename, player, name),
                "option",
            )
            for player, name in store.players.names(made_up=True).items()
        )
        return DialogView(ui.words("players.title"), h(".options.two", buttons))

    return draw
