"""A box, or the blank sheet, as a file to save."""

from babel.numbers import get_decimal_symbol
from tornado.web import HTTPError

from companion.formats.box_exchange import FILE_TYPES, write_as
from companion.formats.box_file import BoxContents
from companion.library.boxes import box_title
from companion.wording.words import words_in
from dashboards.hosts.server.attachments import AttachmentHandler
from dashboards.hosts.server.host import BLANK_BOX
from dashboards.hosts.server.visitors import preferences_of, visitor_of
from dashboards.site import Site


class BoxFileHandler(AttachmentHandler):
    def initialize(self, site: Site) -> None:
        self._boxes = site.store.boxes

    def get(self) -> None:
        arguments, words = visitor_of(self.request).arguments, words_in(preferences_of(self.request).language)
        file_type = next((each for each in FILE_TYPES if each == arguments.get("as")), None)
        box = arguments.get("box", "")
        if file_type is None or box not in (BLANK_BOX, *map(str, self._boxes.names())):
            raise HTTPError(404)
        contents, title = BoxContents(), words("box.template")
        if box != BLANK_BOX:
            catalogue = self._boxes.open(int(box))
            contents = BoxContents.of_box(catalogue.name, catalogue.pieces(), catalogue.rewards())
            title = box_title(words, contents.name)
        self.attach(f"{title}.{'box.json' if file_type == 'json' else file_type}")
        # Where numbers have a decimal comma, Excel splits a CSV file only at semicolons.
        delimiter = ";" if get_decimal_symbol(words.locale) == "," else ","
        self.write(write_as(file_type, contents, delimiter=delimiter))
