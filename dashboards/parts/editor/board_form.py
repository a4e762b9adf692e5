"""The numbers on a civilization's board: its start and its three sectors."""

from companion.formats.record import plain
from companion.rules.amounts import QUANTITIES
from companion.rules.definitions import SECTORS, USUAL_CUBES
from companion.rules.values import USUAL_LOW_SECTOR_GAIN
from dashboards.parts.editor.amounts_form import Data, amounts_form, resource_rows, setter
from dashboards.parts.editor.blocks import add_choice_button, option_blocks
from dashboards.ui.controls import group, stepper
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint


def prefill_sectors(data: Data) -> None:
    if data.pop("undescribed", False):
        # The high sector's cost is published without its amount, so it starts at 0 and is asked for.
        data["mobilisation"] = [{"gain": plain(USUAL_LOW_SECTOR_GAIN)}, {}, {"gain": {"loyalty": 0}}]
    fill_in_cubes(data)


def fill_in_cubes(data: Data) -> None:
    for sector, cubes in zip(data.setdefault("mobilisation", [{}, {}, {}]), USUAL_CUBES, strict=True):
        sector.setdefault("actions", cubes)


def _sector_choice(ui: Frame, key: str, sector: Data) -> Content:
    def option(own_key: str, index: int) -> Node:
        holder = {"gain": sector["choice"][index]}
        return amounts_form(ui, own_key, ui.words("editor.gain"), holder, "gain", QUANTITIES)

    return option_blocks(ui, key, sector, option) or h(".chips", add_choice_button(ui, key, sector))


def board_numbers(ui: Frame, data: Data) -> Content:
    words = ui.words
    sectors = [
        h(
            "section.ability",
            h("h3", words(f"sector.{name}"), " ", h("small", words(f"sector.{name}_range"))),
            stepper(
                ui,
                f"sector.{name}.actions",
                words("piece.cubes"),
                sector["actions"],
                setter(sector, "actions"),
                least=0,
                symbol="actions",
            ),
            amounts_form(
                ui, f"sector.{name}.gain", words("piece.sector_gain"), sector, "gain", QUANTITIES[:-1]
            ),
            hint(words("piece.high_sector_hint")) if name == "high" else None,
            _sector_choice(ui, f"sector.{name}", sector),
        )
        for name, sector in zip(SECTORS, data["mobilisation"], strict=True)
    ]
    return [
        resource_rows(ui, "piece.start", words("piece.start"), data, "start", words("place.start")),
        group(
            words("piece.mobilisation"),
            hint(words("piece.sectors_hint")),
            sectors,
            note=words("place.sectors"),
        ),
    ]
