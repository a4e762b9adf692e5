"""The download of the whole library, and what it had to leave out."""

from collections.abc import Sequence

from companion.formats.spreadsheets import Slip
from dashboards.site import Site
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h

_MOST_LISTED = 200


def export_link(ui: Frame, site: Site) -> Node:
    address = site.host.downloads.library()
    return h("a.button", ui.words("history.export"), href=address, download="", data_id="history.export")


def export_losses(ui: Frame, exports: Sequence[Sequence[Slip]]) -> Node | None:
    """Of the last one."""
    if not (exports and exports[-1]):
        return None
    return h(
        "div",
        h("p.warning", ui.words("rescue.export_incomplete")),
        remarks_list(ui, [each.sentence(ui.words) for each in exports[-1]]),
        role="alert",
        data_id="export.losses",
    )


def remarks_list(ui: Frame, remarks: Sequence[str]) -> Node | None:
    shown = list(remarks[:_MOST_LISTED])
    if hidden := len(remarks) - len(shown):
        shown.append(ui.words("spreadsheet.more_slips", count=hidden))
    return h("ul.remarks", (h("li", each) for each in shown), tabindex=0) if shown else None
