"""A game's report and result as files. The gate lets only those who may play it get here."""

import asyncio
from collections.abc import Callable
from functools import partial

from companion.analytics.findings import is_final
from companion.practice.reviewing.whole_game import stored_games_reviews
from dashboards.hosts.background import THREADS
from dashboards.hosts.saved_files import report_file_name, report_writers
from dashboards.hosts.server.attachments import AttachmentHandler
from dashboards.hosts.server.visitors import preferences_of, visitor_of
from dashboards.pages.report.reviewing import Reviewing
from dashboards.pages.report.screen import Report
from dashboards.site import Site
from dashboards.ui.tasks import Tasks


def _html(report: Report) -> bytes:
    from dashboards.hosts.server.saved_report import saved_report  # HoloViews is slow to import

    return saved_report(report)


def _writers(report: Report, game_id: str) -> dict[str, Callable[[], bytes]]:
    return {"report.html": partial(_html, report), **report_writers(report.words, report.tallies, game_id)}


class DownloadHandler(AttachmentHandler):
    def initialize(self, site: Site) -> None:
        self._site = site

    async def get(self) -> None:
        arguments = visitor_of(self.request).arguments
        game, file = self._site.store.open(arguments["id"]), arguments.get("file", "")
        report = Report(game, preferences_of(self.request))
        write = _writers(report, game.id).get(file)
        if write is None:
            return self.refuse(404, report.words("access.not_found"))
        if file == "result.bgsplay" and not is_final(game.steps[-1]):
            return self.refuse(409, report.words("share.not_final"))
        if file == "report.html":
            reviewer = partial(
                stored_games_reviews, self._site.store.database.path, game.id, report.tallies.steps
            )
            reviewed = THREADS["reviews"].submit(reviewer, run=self._site.host.tasks().apart)
            report.reviewing = Reviewing(
                report.tallies.steps, Tasks(), reviewer, await asyncio.wrap_future(reviewed)
            )
        content = await asyncio.wrap_future(THREADS["charts"].submit(write))
        self.attach(report_file_name(game.id, file))
        return self.write(content)
