"""The dialogs in which a person says how a file is to be read."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from companion.results.files import Choices, DateOrder
from companion.results.files.choices import ROLES, Column, Role, SheetView
from companion.rules.setup import name_key
from dashboards.pages.history.screen import History
from dashboards.pages.history.upload import Upload, Uploads
from dashboards.ui.controls import chips, dropdown, group
from dashboards.ui.dialogs import DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint

ENCODINGS = ("utf-8", "cp1250", "cp1252", "cp1251", "cp1253", "cp1254", "cp1257", "iso-8859-2", "mac-roman")
_MOST_NAMES = 60


def date_order_choice(
    ui: Frame, key: str, label: str, chosen: DateOrder | None, uploads: Uploads, file: Upload
) -> Node:
    orders = {order: ui.words(f"history.{order}") for order in get_args(DateOrder)}
    return group(label, chips(ui, key, orders, chosen, lambda order: uploads.choose(file, Choices(order))))


def _footer(ui: Frame, history: History) -> Node:
    return ui.button("choices.done", ui.words("control.done"), history.close, "primary")


def reading_dialog(history: History, file: Upload, ui: Frame) -> DialogView:
    words, choose = ui.words, partial(history.uploads.choose, file)
    assert file.report is not None and file.report.found is not None
    found, body = file.report.found, list[Content]()
    chosen, sheet = file.choices.over(found.choices), found.sheet
    if sheet and len(sheet.worksheets) > 1:
        names, label = {name: name for name in sheet.worksheets}, words("preview.worksheet")
        shown = chosen.worksheet or sheet.worksheet
        body.append(
            dropdown(ui, "worksheet", label, names, shown, lambda name: choose(Choices(worksheet=name)))
        )
    if sheet and sheet.date_order:
        order = file.choices.date_order or sheet.date_order
        body.append(date_order_choice(ui, "order", words("preview.date_order"), order, history.uploads, file))
    if not (sheet and sheet.worksheets):
        assumed = {} if chosen.encoding else {"": found.code_page or words("preview.encoding_found")}
        names = assumed | {name: words(f"preview.encodings.{name}") for name in ENCODINGS}
        names.setdefault(chosen.encoding or "", chosen.encoding or "")

        def pick(encoding: str) -> None:
            choose(Choices(encoding=encoding or None))

        body.append(dropdown(ui, "encoding", words("preview.encoding"), names, chosen.encoding or "", pick))
    if sheet:
        body.append(group(words("preview.columns"), h(".columns", _columns(ui, sheet, file.choices, choose))))
        body.append(hint(words("preview.remembered")))
    return DialogView(words("preview.reading"), body, _footer(ui, history))


def _columns(ui: Frame, sheet: SheetView, chosen: Choices, choose: Callable[[Choices], None]) -> Content:
    roles: dict[str, Role] = {role: role for role in ROLES}
    labels = {role: ui.words(f"preview.role.{role}") for role in roles}

    def pick(column: Column, role: str) -> None:
        choose(Choices(columns={column.key: roles[role]}))

    return [
        dropdown(
            ui,
            f"column.{column.letter}",
            f"{column.letter} · {column.heading}".rstrip(" ·")
            + f" ({column.sample[:24]})" * bool(column.sample),
            labels,
            chosen.columns.get(column.key, column.role),
            partial(pick, column),
        )
        for column in sheet.columns
    ]


def names_dialog(history: History, file: Upload, ui: Frame) -> DialogView:
    words = ui.words
    assert file.report is not None
    people = file.report.people
    known = {*history.store.players.names().values()}

    def field(index: int, name: str) -> Node:
        person = people[name]
        others = sorted((known | {each.name for each in people.values()}) - {name}, key=name_key)
        own = name if name in known else words("preview.new_player", name=name)
        options = {name: own} | {each: each for each in others}
        shown = file.choices.players.get(name, person.name)
        return dropdown(ui, f"name.{index}", name, options, shown, partial(pick, name))

    def pick(name: str, ours: str) -> None:
        history.uploads.choose(file, Choices(players={name: ours}))

    in_order = sorted(people, key=lambda name: (name in known, name_key(name)))
    fields = [field(index, name) for index, name in enumerate(in_order[:_MOST_NAMES])]
    return DialogView(
        words("preview.names"),
        [hint(words("preview.names_hint")), h(".columns", fields)],
        _footer(ui, history),
    )
