"""The Learn page on the server. The host's also has the link for a friend's phone."""

from functools import partial

from companion.lessons.course import course
from dashboards.pages.learn.course_page import course_page
from dashboards.pages.learn.learner import PROGRESS_COOKIE, Learner, learn_path
from dashboards.parts.bar import home_link
from dashboards.parts.invite import qr_code
from dashboards.site import Site, Visitor
from dashboards.ui.controls import chips, group
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h, hint
from dashboards.ui.painter import Painter
from dashboards.ui.screen import Preferences


def _invite_dialog(site: Site) -> Dialog:
    chosen = {"origin": ""}

    def draw(ui: Frame) -> DialogView:
        words, title = ui.words, ui.words("learn.invite")
        if site.lan_origins is None:
            return DialogView(title, [h("p", words("learn.invite_off")), h("code", "python run.py --lan")])
        if not (origins := site.lan_origins()):
            return DialogView(title, hint(words("cli.lan_none")))
        origin = chosen["origin"] if chosen["origin"] in origins else origins[0]
        link = origin + learn_path(site.learn_key)
        addresses = {each: each.removeprefix("http://") for each in origins}
        others = chips(ui, "invite.origin", addresses, origin, partial(chosen.__setitem__, "origin"))
        body = [
            h("img.qr", src=qr_code(link), alt=words("invite.code")),
            h("p.link", h("code", link, data_id="invite.link")),
            hint(words("learn.invite_hint")),
            group(words("invite.address"), others) if len(origins) > 1 else None,
        ]
        return DialogView(title, body)

    return draw


def learn_page(site: Site, visitor: Visitor, preferences: Preferences) -> Painter:
    key = "" if visitor.is_host else visitor.key
    progress, games = visitor.cookies.get(PROGRESS_COOKIE, ""), visitor.arguments.get("game", "")
    learner = Learner(course(), preferences, site.host.tasks(), progress, key, games)
    learner.turn_to(visitor.arguments.get("page"))

    def draw(ui: Frame) -> Node:
        lead = invite = None
        if visitor.is_host:
            lead = home_link(ui)
            invite = ui.button(
                "learn.invite", ui.words("learn.invite"), partial(learner.open, _invite_dialog(site))
            )
        page = course_page(learner, ui, lead=lead, more=invite)
        learner.note_address()
        return page

    return Painter(learner, draw)
