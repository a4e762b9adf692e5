import pytest

from companion.formats.record import record_from
from companion.library import backups
from companion.library.database import library_path
from companion.library.store import Store
from dashboards.routes import ROUTES
from dashboards.site import Site
from tests.dashboards.page_driver import PageDriver
from tests.past_games import SHEET, import_file, real_evening
from tests.stored import zero_page


@pytest.fixture
def reopened(site, tmp_path):
    """Backs up a game and two results. Gives a way to start again after an accident."""
    import_file(site.store, SHEET)
    site.store.add(record_from(real_evening(9)))
    backups.rotate(library_path(tmp_path))
    site.store.database.close()
    sites = []

    def start():
        sites.append(Site(Store(tmp_path, even_damaged=True), site.host))
        return sites[-1]

    yield start
    for each in sites:
        each.store.database.close()


@pytest.mark.parametrize("table", ["players", "games", "boxes", None])
def test_every_page_says_what_is_wrong_and_the_backup_can_be_put_back(reopened, tmp_path, table):
    zero_page(library_path(tmp_path), table=table, holding=b"SQLite format")
    damaged, site = library_path(tmp_path).read_bytes(), reopened()
    pages = [PageDriver(site, path) for path, route in ROUTES.items() if route.access == "host"]
    assert all("fault in Orion Companion" not in page.text() for page in pages)
    failed = [page for page in pages if page.has("failure")]
    assert failed and all("is damaged" in page.text() and page.has("rescue.open") for page in failed)
    page = PageDriver(site, "/rescue")
    assert ("The library's file is damaged" in page.text(), "3 games" in page.text("rescue.backup.0")) == (
        True,
        True,
    )
    page.tap("rescue.backup.0", "rescue.restore")
    (kept,) = (tmp_path / "backups").glob("replaced-*.sqlite3")
    assert (kept.read_bytes() == damaged, str(kept) in page.text()) == (True, True)
    assert PageDriver(site, "/history").text("history.count") == "Games: 2 of 3"


@pytest.mark.parametrize("restores", [True, False])
def test_home_offers_the_backup_of_a_missing_library_until_someone_decides(reopened, tmp_path, restores):
    library_path(tmp_path).unlink()
    home = PageDriver(site := reopened(), "/")
    assert "was missing" in home.reload().text("alarm")
    if restores:
        PageDriver(site, "/rescue").tap("rescue.backup.0", "rescue.restore")
    else:
        home.tap("rescue.accept")
    assert (home.reload().has("alarm"), len(site.store.game_ids())) == (False, restores)


def test_an_open_table_goes_back_with_the_backup(reopened):
    site = reopened()
    table = PageDriver(site, f"/game?id={(game := site.store.open(site.store.game_ids()[0])).id}")
    table.tap("bar.undo")
    PageDriver(site, "/rescue").tap("rescue.backup.0", "rescue.restore")
    assert (len(game.moves), table.look().has("failure")) == (9, False)
    table.tap("bar.undo")
    assert len(game.moves) == 8
