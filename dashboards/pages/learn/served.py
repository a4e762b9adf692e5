"""The Learn page on the server. The host's also has the link for a friend's phone."""

from functools import partial

from companion.lessons.course import course
from dashboards.pages.learn.course_page import course_page
from dashboards.pages.learn.learner import PROGRESS_COOKIE, Learner, learn_path
from dashboards.parts.bar import home_link
from dashboards.parts.invite import Invite
from dashboards.site import Site, Visitor
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node
from dashboards.ui.painter import Painter
from dashboards.ui.screen import Preferences


def _invite_dialog(site: Site, invite: Invite) -> Dialog:
    def draw(ui: Frame) -> DialogView:
        return invite.view(
            ui, ui.words("learn.invite"), learn_path(site.learn_key), ui.words("learn.invite_hint")
        )

    return draw


def learn_page(site: Site, visitor: Visitor, preferences: Preferences) -> Painter:
    key = "" if visitor.is_host else visitor.key
    progress, games = visitor.cookies.get(PROGRESS_COOKIE, ""), visitor.arguments.get("game", "")
    learner = Learner(course(), preferences, site.host.tasks(), progress, key, games)
    learner.turn_to(visitor.arguments.get("page"))

    def draw(ui: Frame) -> Node:
        lead, invite = home_link(ui) if visitor.is_host else None, None
        if visitor.is_host and site.host.phones is not None:
            dialog = _invite_dialog(site, Invite(learner, site.host.phones, visitor))
            invite = ui.button("learn.invite", ui.words("learn.invite"), partial(learner.open, dialog))
        page = course_page(learner, ui, lead=lead, more=invite)
        learner.note_address()
        return page

    return Painter(learner, draw)
