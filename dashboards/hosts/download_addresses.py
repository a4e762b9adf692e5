"""The addresses from which files are saved."""

from urllib.parse import urlencode

from dashboards.addresses import address_of

BLANK_BOX = "blank"


class DownloadAddresses:
    def record(self, game_id: str, key: str) -> str:
        return address_of("/record", game_id, key)

    def report(self, game_id: str, key: str, file: str) -> str:
        return address_of("/download", game_id, key, file=file)

    def box(self, box: int | None, file_type: str) -> str:
        return "/box-file?" + urlencode({"box": BLANK_BOX if box is None else box, "as": file_type})

    def library(self) -> str:
        return "/export"
