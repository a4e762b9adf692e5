"""A box, or the blank sheet, as a file to save."""

from tornado.web import HTTPError

from companion.wording.words import words_in
from dashboards.hosts.saved_files import box_file
from dashboards.hosts.server.attachments import AttachmentHandler
from dashboards.hosts.server.visitors import preferences_of, visitor_of
from dashboards.site import Site


class BoxFileHandler(AttachmentHandler):
    def initialize(self, site: Site) -> None:
        self._boxes = site.store.boxes

    def get(self) -> None:
        arguments, words = visitor_of(self.request).arguments, words_in(preferences_of(self.request).language)
        if (file := box_file(self._boxes, arguments, words)) is None:
            raise HTTPError(404)
        self.attach(file.name)
        self.write(file.data)
