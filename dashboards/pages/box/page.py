"""The box: every card, advisor and board that the group has entered."""

from functools import partial

from companion.box.inventory import IN_THE_PRINTED_BOX, entered
from companion.rules.definitions import COLOURS, KINDS
from companion.rules.setup import Pieces
from dashboards.pages.box.editor import Editor
from dashboards.pages.box.files import files_dialog
from dashboards.pages.box.rapid import start_rapid
from dashboards.pages.box.screen import FLAGS, BoxItem, BoxScreen
from dashboards.pages.box.shelf import Shelf
from dashboards.parts.bar import home_link, page_bar
from dashboards.parts.marks import colour_mark
from dashboards.parts.tile import tile, tile_style
from dashboards.site import Site, Visitor
from dashboards.ui.controls import chips, text_field
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint, icon
from dashboards.ui.painter import Painter
from dashboards.ui.screen import Preferences


def _tabs(screen: BoxScreen, ui: Frame, pieces: Pieces) -> Node:
    tabs = []
    for kind in KINDS:
        done, total = entered(pieces, kind), IN_THE_PRINTED_BOX[kind]
        content = [
            h("span", ui.words(f"box.progress.{kind}", done=done, total=total)),
            h("span.gauge", h("span", style=f"width:{min(100, 100 * done // total)}%")),
        ]
        tabs.append(
            ui.button(
                f"kind.{kind}", content, partial(screen.show_kind, kind), "tab", pressed=kind == screen.kind
            )
        )
    return h(".tabs", tabs)


def _tools(screen: BoxScreen, ui: Frame) -> Node:
    words = ui.words
    return h(
        ".tools",
        ui.button(
            "box.add",
            [icon("plus"), words(f"box.new.{screen.kind}")],
            lambda: screen.open(Editor(screen)),
            "primary",
            shortcut="n",
        ),
        ui.button(
            "box.rapid", [icon("activate"), words("rapid.title")], partial(start_rapid, screen), shortcut="r"
        ),
        ui.button(
            "box.files",
            [icon("open"), words("box.files")],
            partial(screen.open, partial(files_dialog, screen)),
        ),
        ui.button("box.shelf", [icon("hand"), words("shelf.title")], lambda: screen.open(Shelf(screen))),
    )


def _filters(screen: BoxScreen, ui: Frame, entries: list[BoxItem]) -> Node:
    words = ui.words
    colours: dict[str, Content] = {
        colour: colour_mark(colour, words(f"colour.{colour}")) for colour in COLOURS
    }
    flags = {
        flag: f"{words(f'box.flag.{flag}')} · {count}"
        for flag in FLAGS
        if (count := sum(flag in entry.flags for entry in entries)) or flag == screen.flag
    }
    return h(
        ".filters",
        text_field(
            ui, "box.search", words("box.search"), screen.letters, partial(setattr, screen, "letters")
        ),
        chips(ui, "colour", colours, screen.colour, screen.switch("colour"))
        if screen.kind == "card"
        else None,
        chips(ui, "flag", flags, screen.flag, screen.switch("flag")),
        data_key="filters",
    )


def _entry(screen: BoxScreen, ui: Frame, entry: BoxItem) -> Node:
    content = tile(
        ui.words,
        entry.piece,
        ui.words("box.corrected", count=entry.corrections) if entry.corrections else None,
        ui.words("box.flag.namesake") if "namesake" in entry.flags else None,
        ui.words("box.flag.lookalike") if "lookalike" in entry.flags else None,
    )
    return ui.button(
        f"entry.id.{entry.piece_id}",
        content,
        lambda: screen.open(Editor(screen, entry.piece_id)),
        tile_style(entry.piece),
    )


def _listing(screen: BoxScreen, ui: Frame, entries: list[BoxItem]) -> Content:
    words, found = ui.words, list(filter(screen.passes, entries))
    if not entries:
        return h("p.panel", words(f"box.empty.{screen.kind}"), data_id="box.empty")
    return [
        _filters(screen, ui, entries),
        h(".tiles", (_entry(screen, ui, entry) for entry in found[: screen.shown]), data_key="tiles"),
        ui.button("box.more", words("control.show_more"), screen.show_more)
        if len(found) > screen.shown
        else None,
        None
        if found
        else [
            hint(words("box.no_match")),
            ui.button("box.clear", words("box.clear"), screen.clear_filters, "quiet"),
        ],
    ]


def _last_change(screen: BoxScreen, ui: Frame) -> Node | None:
    if screen.last_change is None:
        return None
    undo = ui.button("box.undo", [icon("undo"), ui.words("box.undo")], screen.undo, shortcut="Control+Z")
    return h(".banner", h("span", screen.last_change.sentence, role="status"), undo, data_id="box.change")


def _draw(screen: BoxScreen, ui: Frame) -> Node:
    pieces = screen.catalogue.pieces()
    content = [_tabs(screen, ui, pieces), _tools(screen, ui), _listing(screen, ui, screen.entries(pieces))]
    return h(
        "div",
        page_bar(ui, screen, screen.box_name, home_link(ui)),
        h("main.page.box-page", content, _last_change(screen, ui)),
    )


def box_page(site: Site, visitor: Visitor, preferences: Preferences) -> Painter:
    boxes = {str(box): box for box in site.store.boxes.names()}
    screen = BoxScreen(site, preferences, boxes.get(visitor.arguments.get("box", "")))
    return Painter(screen, partial(_draw, screen))
