"""Letting phones join: a link as a QR code, or how to turn that on."""

from functools import lru_cache

import segno

from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, h, hint


@lru_cache(maxsize=16)
def qr_code(link: str) -> str:
    return segno.make(link, micro=False).svg_data_uri(light="#fff", border=3, omitsize=True)


def lan_instructions(ui: Frame) -> Content:
    return [
        h("p", ui.words("invite.off")),
        h("p", h("code", "python run.py --lan")),
        hint(ui.words("invite.home_only")),
    ]
