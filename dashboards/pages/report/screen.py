"""The state behind the report page."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial

import msgspec

from companion.analytics.findings import Finding, findings_of, is_final
from companion.analytics.tallies import Tallies
from companion.game.ledger import Ledger
from companion.game.steps import Step
from companion.library.stored_ledger import StoredLedger
from companion.practice.reviewing.verdicts import Verdict
from companion.practice.reviewing.whole_game import kept_reviews, stored_games_reviews
from companion.rules.setup import Setup
from dashboards.addresses import game_path
from dashboards.pages.report.chart_list import CHARTS, can_draw
from dashboards.pages.report.reviewing import Reviewing
from dashboards.pages.table.sessions.past import StillSession
from dashboards.pages.table.table import Table
from dashboards.site import Site, Visitor, opens
from dashboards.ui.screen import Preferences, Screen


class Report(Screen):
    """Looks at the game as it was when opened, so that moves made meanwhile don't redraw its charts."""

    charts = "report"
    wants_all_charts = True  # else only the replay's, until the reader nears the others

    def __init__(self, game: Ledger, preferences: Preferences, listed: Sequence[str] = tuple(CHARTS)) -> None:
        """Of the `listed` charts, it has those that the game has data for."""
        super().__init__(preferences)
        self.listed = listed
        self._count(game.steps, game.setup)
        self.table = Table(self, StillSession(self._setup, self.tallies.steps))
        self.jumps = 0  # each one brings the replay into view

    def _count(self, steps: Sequence[Step], setup: Setup) -> None:
        self._setup, self.tallies = setup, Tallies(steps, self.preferences.language)
        self.chart_names = [name for name in self.listed if can_draw(name, self.tallies)]
        self._findings: list[Finding] | None = None
        self.reviewing: Reviewing | None = None  # for whoever opens the report to set

    def show(self, steps: Sequence[Step], language: str) -> None:
        """Takes a game as it stands now. `look_at` must follow."""
        if (steps[-1], language) != (self.tallies.steps[-1], self.preferences.language):
            self.preferences.language = language
            self._count(steps, steps[-1].position.setup)

    @property
    def findings(self) -> list[Finding]:
        if self._findings is None:
            self._findings = findings_of(self.tallies)
        return self._findings

    def look_at(self, move: int) -> None:
        steps = self.tallies.steps[: max(0, move) + 1]
        if steps[-1] is not self.table.steps[-1]:  # or an open dialog would close for nothing
            self.table = Table(self, StillSession(self._setup, steps))

    def cursor_at(self, kind: str | None) -> float:
        """Where a chart's cursor belongs, which points at the "move" or at the "round"."""
        step = self.table.steps[-1]
        return self.tallies.places[step.number] if kind == "move" else step.position.round

    @property
    def title(self) -> str:
        return f"{self.words('report.title')} · {self.words('app.name')}"

    def want_all_charts(self) -> None:
        self.wants_all_charts = True

    def offers_chart(self, chart: str) -> bool:
        return True

    def jump_to(self, move: int) -> None:
        self.jumps += 1
        self.look_at(move)

    def what_if_address(self, verdict: Verdict) -> str | None:
        """Where the better move can be tried, if anywhere."""
        return None


class HostedReport(Report):
    wants_all_charts = False

    def __init__(self, site: Site, visitor: Visitor, stored: StoredLedger, preferences: Preferences) -> None:
        super().__init__(stored, preferences)
        self.site, self.visitor, self.stored = site, visitor, stored
        steps, database = self.tallies.steps, site.store.database
        reviewer = partial(stored_games_reviews, database.path, stored.id, steps)
        self.reviewing = Reviewing(
            steps, site.host.tasks(), reviewer, kept_reviews(database, stored.id, steps)
        )

    def what_if_address(self, verdict: Verdict) -> str | None:
        if self.is_outdated or opens(self.visitor, self.stored) != "play":
            return None
        instead = msgspec.json.encode(verdict.other).decode()
        return game_path(self.stored.id, self.visitor.key, of=str(verdict.move), instead=instead)

    def offers_chart(self, chart: str) -> bool:
        return self.site.host.offers(f"chart.{chart}")

    @property
    def is_outdated(self) -> bool:
        return self.stored.steps[-1] is not self.tallies.steps[-1]

    @property
    def revision(self) -> int:
        return self.stored.revision

    def refresh(self) -> None:
        self.stored.refresh()

    def watch(self, changed: Callable[[], None]) -> Callable[[], None]:
        assert self.reviewing is not None
        stops = ExitStack()
        stops.callback(self.stored.subscribe(changed))
        stops.callback(self.reviewing.watch(changed))
        if is_final(self.tallies.steps[-1]):
            self.reviewing.start_unasked()
        return stops.close
