"""The file behind a download's address."""

from collections.abc import Mapping

from companion.analytics.tallies import Tallies
from companion.errors import CompanionError
from companion.library.salvage import export_all_readable
from companion.wording.words import Words
from dashboards.hosts import saved_files
from dashboards.hosts.saved_files import SavedFile
from dashboards.site import Site


def file_at(site: Site, path: str, arguments: Mapping[str, str], words: Words) -> SavedFile:
    store = site.store
    if path == "/export":
        data, _, losses = export_all_readable(store.database.path.parent)
        site.exports.append(losses)
        return SavedFile(saved_files.library_file_name(is_whole=not losses), data)
    if path == "/box-file" and (file := saved_files.box_file(store.boxes, arguments, words)):
        return file
    if path == "/record":
        return saved_files.record_file(store.open(arguments["id"]))
    if path == "/download":
        game, name = store.open(arguments["id"]), arguments["file"]
        writers = saved_files.report_writers(words, Tallies(list(game.steps), words.language), game.id)
        return SavedFile(saved_files.report_file_name(game.id, name), writers[name]())
    raise CompanionError("gone")
