"""`orion-companion pocket`: writes the pocket edition's static site."""

import shlex
from pathlib import Path

from companion.library.failures import storage_errors
from companion.wording.words import words_in
from dashboards.hosts.pocket.building.fetching import cache_folder
from dashboards.hosts.pocket.building.static_site import app_files, require_usable, write_site
from dashboards.hosts.printing import printable


def write_pocket_edition(folder: Path) -> None:
    words, folder = words_in(), folder.expanduser()
    require_usable(folder)
    print(words("pocket.cli.building"))
    with storage_errors(cache_folder()):
        files = app_files()
    release = write_site(folder, files)
    size = words.decimal(release.size / 1e6)
    print(printable(words("pocket.cli.written", path=folder, version=release.version, megabytes=size)))
    print(printable(words("pocket.cli.try_it", path=shlex.quote(str(folder)))))
