"""Transforming: a usual reward, a known card's, or one that is asked for once and remembered."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from companion.game.entries import Play
from companion.rules.amounts import QUANTITIES, Amounts
from companion.rules.definitions import Card
from companion.rules.moves import Transform
from companion.rules.setup import one_piece
from companion.rules.values import USUAL_TRANSFORM_REWARDS
from dashboards.pages.table.dialogs.actions import action_title
from dashboards.pages.table.dialogs.attempts import attempt, choice
from dashboards.pages.table.dialogs.card_search import CardSearch
from dashboards.pages.table.table import Table
from dashboards.parts.editor.amounts_form import amounts_form
from dashboards.parts.marks import amount_marks, colour_mark
from dashboards.ui.controls import group
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint, icon
from dashboards.ui.screen import Dialog, DialogView


def _reward_label(ui: Frame, reward: Amounts) -> Content:
    colours = [colour for colour, usual in USUAL_TRANSFORM_REWARDS.items() if usual == reward]
    heading: list[Content] = [[colour_mark(colour), ui.words(f"colour.{colour}")] for colour in colours]
    return [h("strong", heading or amount_marks(ui.words, reward)), h("small", ui.words.signed(reward))]


def _reward_dialog(title: str, usual: Amounts | None, take: Callable[[Amounts], None]) -> Dialog:
    holder: dict[str, Any] = {}

    def draw(ui: Frame) -> DialogView:
        words = ui.words
        body = [
            ui.button("reward.usual", _reward_label(ui, usual), partial(take, usual), "option", commits=True)
            if usual
            else None,
            amounts_form(
                ui,
                "reward",
                words("piece.transform"),
                holder,
                "gain",
                QUANTITIES,
                note=words("place.transform"),
            ),
            hint(words("transform.remembered")),
        ]
        done = ui.button(
            "reward.save",
            words("action.transform"),
            lambda: take(Amounts(**holder["gain"])),
            "primary",
            commits=True,
        )
        return DialogView(title, body, done)

    return draw


class TransformDialog:
    def __init__(self, table: Table, seat: int) -> None:
        self._table, self._seat = table, seat
        self._search = CardSearch()

    @property
    def _player(self) -> str:
        return self._table.game.setup.names[self._seat]

    def __call__(self, ui: Frame) -> DialogView:
        words, table = ui.words, self._table
        remembered = [] if table.catalogue is None else table.catalogue.rewards()
        rewards = [
            choice(
                ui,
                table,
                f"transform.{number}",
                _reward_label(ui, reward),
                Play((Transform(self._player, gain=reward),)),
                shortcut=str(number),
            )
            for number, reward in enumerate(
                dict.fromkeys([*USUAL_TRANSFORM_REWARDS.values(), *remembered]), 1
            )
        ]
        ask = partial(table.push, _reward_dialog(words("transform.other"), None, self._take_unnamed))
        rewards.append(
            ui.button("transform.other", h("strong", icon("plus"), words("transform.other")), ask, "option")
        )
        known = table.on_hand("card")
        cards = [self._card(ui, card_id, card) for card_id, card in self._search.matches(known).items()]
        body = [
            group(words("transform.by_reward"), h(".options.two", rewards), note=words("place.transform")),
            group(
                words("transform.by_card"),
                self._search.controls(ui, known, focus=False),
                h(".options.two", cards),
            )
            if known
            else None,
        ]
        return DialogView(action_title(ui, table, self._seat, "transform"), body, tall=bool(known))

    def _card(self, ui: Frame, card_id: str, card: Card) -> Node:
        table, key = self._table, f"transform.card.{card_id}"
        reward = ui.words("transform.unknown") if card.transform is None else ui.words.signed(card.transform)
        content = [h("strong", colour_mark(card.colour), h("bdi", card.name)), h("small", reward)]
        if card.transform is not None:
            return choice(
                ui, table, key, content, Play((Transform(self._player, card_id),), one_piece(card_id, card))
            )
        usual = None if card.colour is None else USUAL_TRANSFORM_REWARDS.get(card.colour)
        dialog = _reward_dialog(card.name, usual, partial(self._take_learning, card_id, card))
        return ui.button(key, content, partial(table.push, dialog), "option")

    def _take_unnamed(self, reward: Amounts) -> None:
        table = self._table
        if reward and table.catalogue is not None and table.remembers:
            table.catalogue.remember_reward(reward)
        attempt(table, Play((Transform(self._player, gain=reward),)))

    def _take_learning(self, card_id: str, card: Card, reward: Amounts) -> None:
        table, learnt = self._table, replace(card, transform=reward)
        remember = table.catalogue_entry(("card", card_id), learnt)
        play = Play((), one_piece(card_id, learnt))
        if card_id in table.ledger.setup.cards:
            play = table.redefinition(("card", card_id), learnt)
        (new_id,) = play.pieces.cards
        attempt(table, replace(play, moves=(*play.moves, Transform(self._player, new_id))), remember)
