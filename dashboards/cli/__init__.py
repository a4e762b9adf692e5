"""The `orion-companion` command."""

from dashboards.cli.commands import main

__all__ = ["main"]
