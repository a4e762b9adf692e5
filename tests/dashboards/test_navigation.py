"""What all pages have in common: a bar, a title and a way home."""

from tests.dashboards.fingers import Fingers, walk


def test_an_open_sheet_adds_no_second_banner(site):
    form = Fingers(site, "/new")
    form.tap("seat.0.board")
    landmarks = [node for node in walk(form.picture["tree"]) if node[0] in ("header", "footer")]
    assert [node[1].get("class") for node in landmarks if "role" not in node[1]] == ["bar"]
