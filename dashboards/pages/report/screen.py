"""The state behind the report page."""

from collections.abc import Callable

from companion.analytics.findings import findings_of
from companion.analytics.tallies import Tallies
from companion.game.ledger import Ledger
from companion.library.stored_ledger import StoredLedger
from dashboards.pages.report.chart_list import charts_of
from dashboards.pages.table.sessions.past import StillSession
from dashboards.pages.table.table import Table
from dashboards.site import Site, Visitor
from dashboards.ui.screen import Preferences, Screen


class Report(Screen):
    """Looks at the game as it was when opened, so that moves made meanwhile don't redraw its charts."""

    charts = "report"

    def __init__(self, game: Ledger, preferences: Preferences) -> None:
        super().__init__(preferences)
        self._setup, self.tallies = game.setup, Tallies(list(game.steps), preferences.language)
        self.look_at(len(game.steps))
        self.findings = findings_of(self.tallies)
        self.chart_names = charts_of(self.tallies)
        self.jumps = 0  # each one brings the replay into view

    def look_at(self, move: int) -> None:
        self.table = Table(self, StillSession(self._setup, self.tallies.steps[: max(0, move) + 1]))

    @property
    def title(self) -> str:
        return f"{self.words('report.title')} · {self.words('app.name')}"

    def jump_to(self, move: int) -> None:
        self.jumps += 1
        self.look_at(move)


class HostedReport(Report):
    def __init__(self, site: Site, visitor: Visitor, stored: StoredLedger, preferences: Preferences) -> None:
        super().__init__(stored, preferences)
        self.site, self.visitor, self.stored = site, visitor, stored

    @property
    def is_outdated(self) -> bool:
        return self.stored.steps[-1] is not self.tallies.steps[-1]

    @property
    def revision(self) -> int:
        return self.stored.revision

    def refresh(self) -> None:
        self.stored.refresh()

    def watch(self, changed: Callable[[], None]) -> Callable[[], None]:
        return self.stored.subscribe(changed)
