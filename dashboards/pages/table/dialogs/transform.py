"""Transforming: a usual reward, a known card's, or one that is asked for once and remembered."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from companion.box.edits import BoxEdit
from companion.box.versions import catalogue_id
from companion.game.descriptions import from_now_on
from companion.game.entries import Play
from companion.inference.showing import with_learnt
from companion.rules.amounts import Amounts
from companion.rules.definitions import Card, Learnt, Piece, Sighting
from companion.rules.moves import Transform
from companion.rules.setup import one_piece
from companion.rules.values import USUAL_TRANSFORM_REWARDS
from companion.wording.names import piece_name
from dashboards.pages.table.dialogs.actions import action_title
from dashboards.pages.table.dialogs.attempts import attempt, choice
from dashboards.pages.table.dialogs.card_search import CardSearch
from dashboards.pages.table.dialogs.change_rows import Change, change_rows
from dashboards.pages.table.session import Extras
from dashboards.pages.table.table import Table
from dashboards.parts.marks import amount_marks, colour_mark
from dashboards.ui.controls import group
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.drafts import Draft
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint, icon


def _reward_label(ui: Frame, reward: Amounts) -> Content:
    colours = [colour for colour, usual in USUAL_TRANSFORM_REWARDS.items() if usual == reward]
    heading: list[Content] = [[colour_mark(colour), ui.words(f"colour.{colour}")] for colour in colours]
    return [h("strong", heading or amount_marks(ui.words, reward)), h("small", ui.words.signed(reward))]


def _reward_dialog(
    table: Table, name: str, title: str, usual: Amounts | None, take: Callable[[Amounts, Extras], None]
) -> Dialog:
    draft: Draft[Change] = table.draft(f"reward.{name}", {}, Change)
    extras = Extras(drafts=(draft,))

    def save() -> None:
        if entered := Amounts(**draft.values):
            take(entered, extras)
        else:
            table.screen.tell(table.screen.words("transform.needs_reward"))

    def draw(ui: Frame) -> DialogView:
        words = ui.words
        body = [
            ui.button(
                "reward.usual", _reward_label(ui, usual), partial(take, usual, extras), "option", commits=True
            )
            if usual
            else None,
            hint(words("place.transform")),
            change_rows(ui, "reward", draft.values, draft.values.__setitem__),
            hint(words("transform.remembered")),
        ]
        done = ui.button(
            "reward.save",
            words("action.transform"),
            save,
            "primary",
            commits=True,
        )
        return DialogView(title, body, done, draft=draft)

    return draw


class TransformDialog:
    def __init__(self, table: Table, seat: int) -> None:
        self._table, self._seat = table, seat
        self._search = CardSearch()

    @property
    def _player(self) -> str:
        return self._table.setup.names[self._seat]

    def __call__(self, ui: Frame) -> DialogView:
        words, table = ui.words, self._table
        remembered = [] if table.session.box is None else table.session.box.rewards()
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
        ask = partial(self._ask, f"seat.{self._seat}", words("transform.other"), None, self._take_unnamed)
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
        content = [
            h("strong", colour_mark(card.colour), h("bdi", piece_name(ui.words, card))),
            h("small", reward),
        ]
        if card.transform is not None:
            return choice(
                ui, table, key, content, Play((Transform(self._player, card_id),), one_piece(card_id, card))
            )
        usual = None if card.colour is None else USUAL_TRANSFORM_REWARDS.get(card.colour)
        ask = partial(
            self._ask,
            catalogue_id(card_id),
            piece_name(ui.words, card),
            usual,
            partial(self._take_learning, card_id),
        )
        return ui.button(key, content, ask, "option")

    def _ask(
        self, name: str, title: str, usual: Amounts | None, take: Callable[[Amounts, Extras], None]
    ) -> None:
        self._table.push(_reward_dialog(self._table, name, title, usual, take))

    def _take_unnamed(self, reward: Amounts, extras: Extras) -> None:
        remembered = Extras((BoxEdit(rewards_after=(reward,)),) if reward else ())
        attempt(self._table, Play((Transform(self._player, gain=reward),)), extras.plus(remembered))

    def _take_learning(self, picked: str, reward: Amounts, extras: Extras) -> None:
        table = self._table
        card_id, card = table.present_version("card", picked)
        learnt: Piece = replace(card, transform=reward)
        if card.undescribed:
            learnt = with_learnt(learnt, Learnt("transform", (Sighting(reward),)))
        play = Play((Transform(self._player, card_id),), one_piece(card_id, learnt))
        if card_id in table.setup.cards:
            described = from_now_on(table.position, ("card", card_id), card, learnt)
            (new_id,) = described.pieces.cards
            play = replace(described, moves=(*described.moves, Transform(self._player, new_id)))
        attempt(table, play, extras.plus(Extras((table.box_edit(("card", card_id), card, learnt),))))
