"""Loads Panel's scripts into a notebook, so that a cell draws with no set-up and no internet."""

import sys

import panel as pn

_loaded_by: tuple[object, object] | None = None  # the cell, and the run of it, in which we loaded them


def load_panel() -> None:
    """Unless another cell has: each load adds megabytes to the notebook. Outside one it does nothing."""
    global _loaded_by
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if not hasattr(shell, "kernel"):
        return
    assert shell is not None
    cell = shell.kernel.get_parent().get("metadata", {}).get("cellId")
    # Running a cell again clears its output, and the scripts with it.
    were_cleared = cell is not None and _loaded_by is not None and _loaded_by[0] == cell
    if not pn.extension._loaded or (were_cleared and _loaded_by != (cell, shell.execution_count)):
        _loaded_by = (cell, shell.execution_count)
        pn.extension(inline=True)
