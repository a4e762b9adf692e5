"""What one device is looking at: the state behind any page."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from companion.wording.words import DEFAULT_LANGUAGE, Words, languages, words_in
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content

THEMES = ("dark", "light")
Charts = Literal["live", "large", "report", "history"]


@dataclass
class Preferences:
    language: str = DEFAULT_LANGUAGE
    theme: str = THEMES[0]

    @classmethod
    def asked_for(cls, language: str) -> "Preferences":
        """Raises ValueError for a language that we don't have."""
        if language not in languages():
            raise ValueError(f"language must be one of {', '.join(languages())}, not {language!r}")
        return cls(language)

    @classmethod
    def of_browser(cls, cookies: Mapping[str, str], accept_language: str) -> "Preferences":
        """What the device chose before, or else the first of its languages that we have."""
        tags = (part.partition(";")[0].strip().lower() for part in accept_language.split(","))
        wanted = [cookies.get("orion-language", ""), *(tag.partition("-")[0] for tag in tags)]
        language = next((code for code in wanted if code in languages()), DEFAULT_LANGUAGE)
        theme = cookies.get("orion-theme", "")
        return cls(language, theme if theme in THEMES else THEMES[0])


class DialogView(NamedTuple):
    title: str
    body: Content
    footer: Content = None
    wide: bool = False
    tall: bool = False  # keeps its height while its content changes


Dialog = Callable[[Frame], DialogView]


class Screen:
    charts: Charts | None = None  # which of the host's the page has a place for

    def __init__(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.dialogs: list[Dialog] = []  # the last is on top
        self.notice: str | None = None
        self.cookies: dict[str, str] = {}
        self.address: str | None = None  # what the address bar should say
        self.destination: str | None = None  # a page to leave for

    @property
    def words(self) -> Words:
        return words_in(self.preferences.language)

    @property
    def view_version(self) -> str:
        """Changes whenever a button that commits would mean something else."""
        return ""

    @property
    def title(self) -> str:
        return self.words("app.name")

    def open(self, dialog: Dialog) -> None:
        self.dialogs = [dialog]

    def push(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog)

    def back(self) -> None:
        del self.dialogs[-1:]

    def close(self) -> None:
        self.dialogs = []

    def tell(self, notice: str | None) -> None:
        self.notice = notice

    def prefer(self, name: str, value: str) -> None:
        setattr(self.preferences, name, value)
        self.cookies[f"orion-{name}"] = value

    def tapped(self, view_version: str, key: str) -> None:
        """Called before a control's handler, with what the device had on screen."""

    def refresh(self) -> None:
        """Catches up with other programs."""

    def watch(self, changed: Callable[[], None]) -> Callable[[], None]:
        """Calls `changed` when the page needs drawing again. Returns the way to stop."""
        return lambda: None
