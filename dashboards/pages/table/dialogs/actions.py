"""The actions that need one choice: attack, trade and activate."""

from functools import partial

from companion.game.entries import Play
from companion.rules import choices
from companion.rules.action_table import VERBS
from companion.rules.definitions import Effect
from companion.rules.effects import option_chosen
from companion.rules.moves import Move, Source, verb_of
from companion.rules.readings import trade_lots, working_pieces
from companion.wording.abilities import effect_clause, effect_sentence
from companion.wording.names import piece_name
from companion.wording.refusals import source_name
from dashboards.pages.table.dialogs.attempts import choice
from dashboards.pages.table.dialogs.describe import describe
from dashboards.pages.table.dialogs.what_changed import show_button
from dashboards.pages.table.table import Table
from dashboards.parts.marks import amount_marks, player_name
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h, hint, icon


def candidates_by_verb(table: Table, seat: int) -> dict[str, list[Move]]:
    by_verb: dict[str, list[Move]] = {verb: [] for verb in VERBS}
    for move in table.session.candidates(seat):
        by_verb[verb_of(move)].append(move)
    return by_verb


def action_title(ui: Frame, table: Table, seat: int, verb: str) -> str:
    return f"{table.setup.names[seat]}: {ui.words(f'action.{verb}')}"


def move_key(prefix: str, table: Table, source: Source, target: str | None, option: int | None = None) -> str:
    aim = "" if target is None else f".{table.position.seat_of(target)}"
    return f"{prefix}.{source}{aim}" + ("" if option is None else f".choice.{option}")


def option_label(ui: Frame, effect: Effect | None, number: int | None) -> Node | None:
    option = option_chosen(effect, number)
    return None if option is None else h("span.chosen", effect_clause(ui.words, option))


def aimed_at(ui: Frame, target: str | None) -> Node | None:
    return None if target is None else h("span.aim", icon("attack"), ui.words("pad.target", player=target))


def attack_dialog(table: Table, seat: int) -> Dialog:
    def draw(ui: Frame) -> DialogView:
        position, buttons = table.position, []
        for number, move in enumerate(choices.attacks(position, seat), 1):
            other = position.seat_of(move.target or "")
            holds = position.boards[other].holds
            facts = f"{ui.words.amount('ships', holds.ships)} · {ui.words.amount('loyalty', holds.loyalty)}"
            content = [h("strong", player_name(position.setup.players[other])), h("small", facts)]
            buttons.append(
                choice(
                    ui, table, f"attack.{other}", content, Play((move,)), shortcut=str(number), say_why=True
                )
            )
        return DialogView(action_title(ui, table, seat, "attack"), h(".options", buttons))

    return draw


def trade_dialog(table: Table, seat: int) -> Dialog:
    def draw(ui: Frame) -> DialogView:
        position, buttons = table.position, []
        for number, move in enumerate(choices.trades(position, seat), 1):
            give, take = trade_lots(position.boards[seat], move.give, move.take)
            content = [
                h(
                    "strong",
                    amount_marks(ui.words, give),
                    " → ",
                    amount_marks(ui.words, take),
                    aria_hidden="true",
                ),
                h("small", f"{ui.words.amounts(give)} → {ui.words.amounts(take)}"),
            ]
            buttons.append(
                choice(
                    ui, table, f"trade.{move.give}.{move.take}", content, Play((move,)), shortcut=str(number)
                )
            )
        return DialogView(action_title(ui, table, seat, "trade"), h(".options.two", buttons))

    return draw


def activate_dialog(table: Table, seat: int) -> Dialog:
    def draw(ui: Frame) -> DialogView:
        words, position = ui.words, table.position
        board = position.boards[seat]
        pieces = working_pieces(position.setup, board)

        def heading(source: Source) -> Node:
            return h(
                "strong", h("bdi", piece_name(words, pieces[source])), h("small", source_name(words, source))
            )

        known = []
        for number, move in enumerate(choices.activations(position, seat), 1):
            activation = pieces[move.source].activation
            assert activation is not None
            content = [
                heading(move.source),
                h("span", effect_sentence(words, "activation", activation, brief=True)),
                option_label(ui, activation, move.choice),
                aimed_at(ui, move.target),
            ]
            key = move_key("activate", table, move.source, move.target, move.choice)
            learnt = pieces[move.source].learnt_of("activation")
            if not (learnt and learnt.varies):
                known.append(
                    choice(ui, table, key, content, Play((move,)), shortcut=str(number), say_why=True)
                )

        def show(source: Source) -> Node:
            learnt = pieces[source].learnt_of("activation")
            content = [
                heading(source),
                h("small", words("shown.otherwise" if learnt and not learnt.varies else "shown.ask")),
            ]
            return show_button(
                ui, table, f"activate.show.{source}", content, seat, source, "activation", "option"
            )

        def ask(source: Source, phrase: str) -> Node:
            tap = partial(describe, table, board.sources[source], asking="activation")
            return ui.button(
                f"activate.describe.{source}", [heading(source), h("small", words(phrase))], tap, "option"
            )

        silent = [source for source, piece in pieces.items() if piece.activation is None]
        unknown = [
            ask(source, "activate.what") if source == "civilization" else show(source)
            for source, piece in pieces.items()
            if piece.undescribed and (source in silent or piece.learnt_of("activation"))
        ]
        others = [ask(source, "activate.add") for source in silent if not pieces[source].undescribed]
        body = [
            h(".options", known, unknown) if known or unknown else hint(words("activate.nothing")),
            h("details", h("summary", words("activate.missing")), h(".options", others)) if others else None,
        ]
        return DialogView(action_title(ui, table, seat, "activate"), body)

    return draw


def out_of_turn_dialog(table: Table) -> Dialog:
    def draw(ui: Frame) -> DialogView:
        buttons = (
            ui.button(
                f"act-as.{seat}",
                player_name(player),
                partial(table.act_as, seat),
                "option",
                shortcut=str(seat + 1),
            )
            for seat, player in enumerate(table.setup.players)
        )
        return DialogView(
            ui.words("pad.one_more"), [hint(ui.words("pad.one_more_hint")), h(".options", buttons)]
        )

    return draw
