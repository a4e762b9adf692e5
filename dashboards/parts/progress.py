"""How far some slow work has come."""

from dashboards.ui.nodes import Node, h


def progress_bar(label: str, done: int, total: int) -> Node:
    bar = h("progress", value=done if total else None, max=total or None, aria_label=label)
    return h(".working", h("span", label), bar, role="status", data_key=f"working.{bool(total)}")
