"""Text for a terminal."""

import sys
import unicodedata


def printable(text: str) -> str:
    """Keeps a name from a file from steering the terminal."""
    return "".join("\ufffd" if unicodedata.category(char) == "Cc" else char for char in text)


def complain(text: str) -> None:
    print(printable(text), file=sys.stderr)
