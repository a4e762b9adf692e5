"""What one device is looking at: the state behind any page."""

import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from companion.errors import CompanionError
from companion.library.failures import is_damage
from companion.wording.words import DEFAULT_LANGUAGE, Words, checked_language, languages, words_in
from dashboards.ui.dialogs import Dialog, OpenDialog, Trail
from dashboards.ui.drafts import Drafts
from dashboards.ui.nodes import Node, h

THEMES = ("dark", "light")
SILENT_SECONDS = 6  # three pings, after which the browser gives up on the connection too
Charts = Literal["live", "large", "report", "history"]


@dataclass
class Preferences:
    language: str = DEFAULT_LANGUAGE
    theme: str = THEMES[0]

    @classmethod
    def asked_for(cls, language: str, theme: str) -> "Preferences":
        """Raises ValueError for a language or a theme that we don't have."""
        if theme not in THEMES:
            raise ValueError(f"theme must be one of {', '.join(THEMES)}, not {theme!r}")
        return cls(checked_language(language), theme)

    @classmethod
    def of_browser(cls, cookies: Mapping[str, str], accept_language: str) -> "Preferences":
        """What the device chose before, or else the first of its languages that we have."""
        tags = (part.partition(";")[0].strip().lower() for part in accept_language.split(","))
        wanted = [cookies.get("orion-language", ""), *(tag.partition("-")[0] for tag in tags)]
        language = next((code for code in wanted if code in languages()), DEFAULT_LANGUAGE)
        theme = cookies.get("orion-theme", "")
        return cls(language, theme if theme in THEMES else THEMES[0])


class Tap(NamedTuple):
    """A control that was used, and what the device had on screen."""

    view_version: str
    key: str
    trail: Trail | None = None

    @property
    def revision(self) -> int:
        return int(self.view_version.rpartition(".")[2])


class Screen:
    charts: Charts | None = None  # which of the host's the page has a place for
    stays_awake = False

    def __init__(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.device = secrets.token_hex(8)
        self.dialogs: list[OpenDialog] = []  # the last is on top
        self.drafts = Drafts()
        self.unread: dict[str, str] = {}  # by field, text that can't be read as what the field asks for
        self.notice: str | None = None
        # A list joins what the cookie holds, since another tab may have added to that.
        self.cookies: dict[str, str | list[str]] = {}
        self.address: str | None = None  # what the address bar should say
        self.destination: str | None = None  # a page to leave for
        self.rescue_address: str | None = None  # where this device can put a backup back
        self.view = 0  # counts the things that the page has shown in turn
        self.tap = Tap("0", "")  # the latest
        self.heard_at: float | None = None  # when the device last spoke, by `time.monotonic`
        self._dialogs_opened = 0

    @property
    def is_connected(self) -> bool:
        """An open socket doesn't tell: a phone that falls asleep leaves its own open."""
        return self.heard_at is not None and time.monotonic() - self.heard_at < SILENT_SECONDS

    @property
    def words(self) -> Words:
        return words_in(self.preferences.language)

    @property
    def revision(self) -> int:
        """Of what the page shows."""
        return 0

    @property
    def view_version(self) -> str:
        """Changes whenever a button that commits would mean something else."""
        return f"{self.dialogs[-1].number if self.dialogs else 0}.{self.view}.{self.revision}"

    @property
    def under_dialog(self) -> object:
        """What the page under a dialog depends on. With None, each tap in the dialog draws it again."""
        return None

    @property
    def title(self) -> str:
        return self.words("app.name")

    def switch_view(self) -> None:
        """No dialog, and no tap that commits, outlasts the view that it belongs to."""
        self.view += 1
        self.close()

    def open(self, dialog: Dialog) -> None:
        self.close()
        self.push(dialog)

    def push(self, dialog: Dialog) -> None:
        self._dialogs_opened += 1
        self.dialogs.append(OpenDialog(dialog, self._dialogs_opened, self.tap.trail))

    def back(self) -> None:
        del self.dialogs[-1:]

    def close(self) -> None:
        self.dialogs.clear()

    @property
    def depth(self) -> int:
        """How many steps the browser's Back can take before it leaves the page."""
        return len(self.dialogs)

    def step_back(self) -> None:
        self.back()

    def tell(self, notice: str | None) -> None:
        self.notice = notice

    def explain(self, error: CompanionError) -> str:
        """Damage has its details on the page that mends it."""
        return (
            self.words("rescue.damaged")
            if is_damage(error) and self.rescue_address
            else error.sentence(self.words)
        )

    def rescue_link(self, error: Exception | None) -> Node | None:
        if not (is_damage(error) and self.rescue_address):
            return None
        return h(
            "a.button.primary", self.words("rescue.open"), href=self.rescue_address, data_id="rescue.open"
        )

    def prefer(self, name: str, value: str) -> None:
        setattr(self.preferences, name, value)
        self.cookies[f"orion-{name}"] = value

    def open_drafts(self) -> None:
        """A page that is itself a form opens its draft here. It is called again when a reload's come back."""

    @property
    def place(self) -> object:
        """Where the person is, beyond what the address says, as data for `return_to`."""
        return None

    def return_to(self, place: object) -> None:
        """After a reload. `place` has been in the device's hands, so it may be anything."""

    def refresh(self) -> None:
        """Catches up with other programs."""

    def watch(self, changed: Callable[[], None]) -> Callable[[], None]:
        """Calls `changed` when the page needs drawing again. Returns the way to stop."""
        return lambda: None
