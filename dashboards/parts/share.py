"""A result on its way out: as text for a chat, and to BG Stats."""

from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache, partial

from companion.analytics.finding_sentences import chat_summary
from companion.analytics.findings import is_final
from companion.analytics.outputs import play_result
from companion.analytics.tallies import Tallies
from companion.game.steps import Step
from companion.library.stored_ledger import StoredLedger
from companion.results.files import bgstats_link
from dashboards.addresses import report_path
from dashboards.site import Site, Visitor, opens
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint
from dashboards.ui.screen import Screen


@lru_cache(maxsize=8)
def _dense_code(link: str) -> str | None:
    import segno  # slow to import, and most pages show no code

    try:  # a fixed mask: trying all eight on a code this large would hold up the server
        code = segno.make_qr(link, error="L", mask=2)
    except segno.DataOverflowError:
        return None
    return code.svg_data_uri(light="#fff", border=4, omitsize=True)


def _summary_dialog(screen: Screen, steps: Sequence[Step]) -> Dialog:
    tallies = Tallies(steps)

    def draw(ui: Frame) -> DialogView:
        words, title = ui.words, ui.words("share.summary")
        text = h(
            "textarea.summary",
            value=chat_summary(words, tallies),
            readonly="",
            aria_label=title,
            data_id="share.text",
        )
        copy = ui.button(
            "share.copy", words("share.copy"), partial(screen.tell, words("share.copied")), "primary"
        )
        copy.attributes["data-copy"] = "share.text"
        return DialogView(title, text, copy)

    return draw


def _bgstats_dialog(site: Site, visitor: Visitor, game_id: str, steps: Sequence[Step]) -> Dialog:
    play = play_result(steps, game_id)
    link = bgstats_link(play, ended=None if play.date else datetime.now().astimezone())
    file = site.host.downloads.report(game_id, visitor.key, "result.bgsplay")

    def draw(ui: Frame) -> DialogView:
        words, code = ui.words, _dense_code(link)
        body = (
            [h("img.qr.dense", src=code, alt=words("share.bgstats_code")), hint(words("share.bgstats_hint"))]
            if code
            else hint(words("share.bgstats_too_long"))
        )
        footer = [
            h("a.button", words("share.bgsplay"), href=file, download="", data_id="share.bgsplay"),
            h(
                "a.button.primary",
                words("share.bgstats_open"),
                href=link,
                target="_blank",
                rel="noreferrer",
                data_id="share.link",
            ),
        ]
        return DialogView(words("share.bgstats"), body, footer)

    return draw


def share_buttons(
    ui: Frame, screen: Screen, site: Site, visitor: Visitor, game: StoredLedger, steps: Sequence[Step]
) -> Content:
    def button(name: str, tap: "partial[Dialog]") -> Node:
        content = [h("strong", ui.words(f"share.{name}")), h("small", ui.words(f"share.{name}_note"))]
        return ui.button(f"share.{name}", content, lambda: screen.open(tap()), "option")

    may_log = is_final(steps[-1]) and opens(visitor, game) == "play"
    return [
        button("summary", partial(_summary_dialog, screen, steps)),
        button("bgstats", partial(_bgstats_dialog, site, visitor, game.id, steps)) if may_log else None,
    ]


def report_link(ui: Frame, visitor: Visitor, game: StoredLedger, key: str, *, large: bool = False) -> Node:
    text = ui.words("report.open" if large else "report.title")
    return h("a.button" + ".primary.large" * large, text, href=report_path(game.id, visitor.key), data_id=key)


def ending_offers(
    ui: Frame, screen: Screen, site: Site, visitor: Visitor, game: StoredLedger
) -> tuple[Node, Node]:
    """For the end screen: what goes under its headline, and what goes after the totals."""
    return (
        report_link(ui, visitor, game, "ending.report", large=True),
        h(".ways-on", share_buttons(ui, screen, site, visitor, game, game.steps)),
    )
