"""Putting a player's stacks and advisor on the screen as they lie on the table, with nothing paid or run."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from companion.box.versions import placed_id
from companion.errors import Stale
from companion.game.entries import Play
from companion.game.tracking import is_joining, stacks_stated
from companion.rules.definitions import Card, Piece
from companion.rules.moves import Set
from companion.rules.position import Position
from companion.rules.setup import one_piece
from companion.wording.names import piece_name
from companion.wording.words import Words
from dashboards.pages.table.dialogs.attempts import choice
from dashboards.pages.table.dialogs.card_search import CardSearch
from dashboards.pages.table.dialogs.hire import new_advisor_dialog
from dashboards.pages.table.rounds.stating import stay, submit_now
from dashboards.pages.table.session import NO_EXTRAS, Extras
from dashboards.pages.table.table import Table
from dashboards.parts.editor.piece_form import PieceDraft, PieceForm
from dashboards.parts.marks import colour_mark
from dashboards.parts.piece import piece_face
from dashboards.ui.controls import group
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint, icon


def _stack(words: Words, position: Position, cards: tuple[str, ...]) -> Node:
    faces = (position.setup.cards[card] for card in cards)
    return h(
        "span.stack",
        (colour_mark(card.colour, card.colour and words(f"colour.{card.colour}")) for card in faces),
    )


def stacks(words: Words, position: Position, seat: int) -> Content:
    """Each from its bottom card to its top one."""
    systems = position.boards[seat].systems
    return (
        h("span.stacks", (_stack(words, position, cards) for cards in systems))
        if systems
        else words("join.none")
    )


def _slots(
    ui: Frame, table: Table, seat: int, place: Callable[[int], None], lacking: str | None = None
) -> Node:
    words, position = ui.words, table.position
    systems = position.boards[seat].systems
    contents: list[Content] = [
        [h("b", n), _stack(words, position, cards)] for n, cards in enumerate(systems, 1)
    ]
    contents.append([h("b", icon("plus")), h("small", words("build.new_system"))])
    buttons = (
        ui.button(f"place.{n}", content, partial(table.screen.tell, lacking), "slot", why_not=lacking)
        if lacking
        else ui.button(f"place.{n}", content, partial(place, n), "slot", commits=True, shortcut=str(n))
        for n, content in enumerate(contents, 1)
    )
    return h(".placing", h("span", words("join.on_top_of")), h(".slots", buttons))


def _put(
    table: Table, seat: int, card_id: str, card: Piece, system: int, extras: Extras, then: Callable[[], None]
) -> None:
    """Onto the stacks as they are by now, so that a card placed from another device stays."""
    board = table.position.boards[seat]
    systems = [*board.systems, ()]
    systems[min(system, len(systems)) - 1] += (card_id,)
    move = Set(board.name, systems=tuple(filter(None, systems)))
    submit_now(table, move, pieces=one_piece(card_id, card), extras=extras, then=then)


def _face_dialog(table: Table, seat: int) -> Dialog:
    """Card after card, each as only its face."""
    draft = table.draft(f"place.{seat}", PieceDraft.of(Card("", undescribed=True)))

    def draw(ui: Frame) -> DialogView:
        form = PieceForm("card", draft, brief=True, priced=False)

        def place(system: int) -> None:
            card = form.piece()
            if "vp" not in draft.values.fields:  # nobody said what it scores, so the end asks
                card = replace(card, counted_by_hand=True)
            _put(table, seat, placed_id(), card, system, NO_EXTRAS, draft.start_over)

        slots = _slots(ui, table, seat, place, form.lacking(ui.words, is_new=True))
        return DialogView(
            f"{table.setup.names[seat]}: {ui.words('join.face')}",
            [hint(ui.words("join.face_hint")), form.draw(ui)],
            slots,
            draft=draft,
        )

    return draw


def _known_card_dialog(table: Table, seat: int, picked: str) -> Dialog:
    def place(system: int) -> None:
        _put(table, seat, *table.present_version("card", picked), system, NO_EXTRAS, table.back)

    def draw(ui: Frame) -> DialogView:
        face = h(".option", piece_face(ui.words, table.present_version("card", picked)[1]))
        return DialogView(table.setup.names[seat], face, _slots(ui, table, seat, place))

    return draw


def stacks_dialog(table: Table, seat: int) -> Dialog:
    search = CardSearch()

    def take_off(number: int, shown: tuple[str, ...]) -> None:
        board = table.position.boards[seat]
        if board.systems[number - 1 : number] != (shown,):
            raise Stale("gone")
        systems = (*board.systems[: number - 1], shown[:-1], *board.systems[number:])
        submit_now(table, Set(board.name, systems=tuple(filter(None, systems))), then=stay)

    def confirm() -> None:
        board = table.position.boards[seat]
        if is_joining(table.steps) and board.name not in stacks_stated(table.steps):
            submit_now(table, Set(board.name, systems=board.systems))
        else:
            table.close()

    def draw(ui: Frame) -> DialogView:
        words, position, known = ui.words, table.position, table.on_hand("card")
        rows = [
            h(
                "li.option.row",
                h(
                    "span",
                    f"#{number} ",
                    _stack(words, position, cards),
                    " ",
                    h("bdi", piece_name(ui.words, position.setup.cards[cards[-1]])),
                ),
                ui.button(
                    f"take-off.{number}",
                    words("join.take_off"),
                    partial(take_off, number, cards),
                    "quiet",
                    commits=True,
                ),
            )
            for number, cards in enumerate(position.boards[seat].systems, 1)
        ]
        found = (
            ui.button(
                f"card.{card_id}",
                piece_face(words, card),
                partial(table.push, _known_card_dialog(table, seat, card_id)),
                "option",
            )
            for card_id, card in search.matches(known).items()
        )
        body = [
            h("ul.options", rows) if rows else None,
            hint(words("join.stacks_hint")),
            group(words("join.known"), search.controls(ui, known, focus=False), h(".options.cards", found))
            if known
            else None,
        ]
        footer = [
            ui.button("stacks.done", words("join.numbers_right"), confirm, commits=True),
            ui.button(
                "stacks.face",
                [icon("plus"), words("join.face")],
                lambda: table.push(_face_dialog(table, seat)),
                "primary",
            ),
        ]
        return DialogView(
            f"{table.setup.names[seat]}: {words('join.stacks')}", body, footer, tall=bool(known)
        )

    return draw


def advisor_dialog(table: Table, seat: int) -> Dialog:
    def taking(advisor_id: str) -> Set:
        return Set(table.setup.names[seat], advisor=advisor_id)

    def draw(ui: Frame) -> DialogView:
        words, player = ui.words, table.setup.names[seat]
        options = [
            choice(
                ui,
                table,
                f"advisor.{key}",
                piece_face(words, advisor),
                Play((taking(key),), one_piece(key, advisor)),
                say_why=True,
            )
            for key, advisor in table.on_hand("advisor").items()
        ]
        none = choice(ui, table, "no-advisor", words("board.no_advisor"), Play((Set(player, advisor=None),)))
        new = ui.button(
            "hire.new",
            [icon("plus"), words("hire.new")],
            lambda: table.push(new_advisor_dialog(table, seat, taking, "control.save")),
            "primary",
        )
        return DialogView(f"{player}: {words('join.advisor')}", h(".options", options, none), new)

    return draw
