"""Adds a game with moves, or brings the library's copy of it up to date."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.formats.record import Record
from companion.formats.spreadsheets import Slip
from companion.game.ledger import Ledger
from companion.game.summary import summary_of_game
from companion.library.imports.recognition import play_of, recognised, stored_results
from companion.library.imports.report import Fate, ImportedGame
from companion.library.imports.work import Work
from companion.library.store import digest_of, opening_of
from companion.library.stored_ledger import SEAT_NAMES, StoredLedger, record_renamed
from companion.results.corrections import Change, changes_between
from companion.results.plays import PlayResult, SeatResult, stable_id

_OPENING_MOVES = 5  # two records that begin alike for so long are of one game


def result_of(game: Ledger) -> PlayResult:
    return play_of("", game.setup.names, summary_of_game(game))


def imported(fate: Fate, game: Ledger, changes: Sequence[Change] = ()) -> ImportedGame:
    play = result_of(game)
    return ImportedGame(fate, play.date, play.seats, tuple(changes))


def differences(ours: Ledger, theirs: Ledger) -> list[Change]:
    lengths = len(ours.moves), len(theirs.moves)
    moves = Change("moves", *lengths) if lengths[0] != lengths[1] else Change("record", None, None)
    return [moves, *changes_between(result_of(ours), result_of(theirs))]


def continues(longer: Record, shorter: Record) -> bool:
    """Whether it has all the other's moves and definitions, whatever the players are called."""
    longer, shorter = (record_renamed(each, SEAT_NAMES) for each in (longer, shorter))
    has_pieces = longer.setup.including(shorter.setup) == longer.setup
    is_set_up_alike = shorter.setup.including(longer.setup) == longer.setup
    return has_pieces and is_set_up_alike and longer.moves[: len(shorter.moves)] == shorter.moves


def with_our_names(work: Work, game: Ledger, seats: Sequence[SeatResult] = ()) -> Ledger:
    seats = seats or [SeatResult(name) for name in game.setup.names]
    names = tuple(seat.name for seat in work.people.named(seats, work.people.seated(seats)))
    return game if names == game.setup.names else Ledger(record_renamed(game.record, names))


def stand_in_for_result(work: Work, game_id: str, game: Ledger) -> bool:
    """Whether the library had its result. That stays, unseen for as long as the game is there."""
    play = result_of(game)
    if play.date is None or not any(seat.winner for seat in play.seats):
        return False
    results = [each for each in stored_results(work.store, play.date) if not each.is_deleted]
    (match,) = recognised([replace(play, source="sheet")], results, work.people, accepted=["equal"])
    if match is not None:
        stored, key = match.stored, stable_id(game.setup.id or game_id)
        with work.log.changing("result", stored.id):
            hidden = replace(stored.play, other_keys=(*stored.play.other_keys, key), source=stored.source)
            work.store.results.rewrite(stored.id, hidden, stored.players)
    return match is not None


def import_record(work: Work, game: Ledger) -> None:
    store, digest = work.store, digest_of(game.record)
    known = store.find(game.record, digest) or _under_other_names(work, game.record)
    ours = StoredLedger(store.database, known) if known else _with_same_id(work, game.record)
    answer = "both" if ours is None else "mine" if known else _answer(work, ours, game, digest)
    if ours is None or answer == "both":
        game = with_our_names(work, game)
        game_id, _ = store.keep(game, digest=digest)
        work.log.added("game", game_id)
        had_result = stand_in_for_result(work, game_id, game)
        work.note(
            imported("corrected", game, [Change("result", None, None)])
            if had_result
            else imported("added", game)
        )
        return
    with work.log.changing("game", ours.id):
        is_back = store.bring_back(ours.id)  # as when a record is opened on the home page
        if answer == "theirs":
            store.replace(ours.id, game := with_our_names(work, game), digest)
    if answer == "theirs":
        work.note(imported("corrected", game, differences(ours, game)))
    elif known or is_back:
        work.note(imported("added" if is_back else "known", ours))
    else:
        work.note(imported("kept", ours, differences(ours, game)))


def _has_same_players(work: Work, game_id: str, record: Record) -> bool:
    seated = work.store.database.run("SELECT player FROM seats WHERE game = ? ORDER BY seat", game_id)
    return [player for (player,) in seated] == [
        work.people.known(SeatResult(name)) for name in record.setup.names
    ]


def _under_other_names(work: Work, record: Record) -> str | None:
    found = work.store.database.run(
        "SELECT id FROM games WHERE record_id IS ? AND revision = 0 AND opening = ?",
        record.setup.id,
        opening_of(record),
    )
    return next((game_id for (game_id,) in found if _has_same_players(work, game_id, record)), None)


def _with_same_id(work: Work, record: Record) -> StoredLedger | None:
    """A file that was copied as a template keeps its id too, so that alone isn't enough."""
    database, opening = work.store.database, record_renamed(record, SEAT_NAMES).moves[:_OPENING_MOVES]
    for (game_id,) in database.run(
        "SELECT id FROM games WHERE record_id = ? ORDER BY touched DESC", record.setup.id
    ):
        ours = StoredLedger(database, game_id)
        begins_alike = record_renamed(ours.record, SEAT_NAMES).moves[:_OPENING_MOVES] == opening
        if ours.setup.played_at == record.setup.played_at or (
            begins_alike and _has_same_players(work, game_id, record)
        ):
            return ours
    return None


def _answer(work: Work, ours: StoredLedger, theirs: Ledger, digest: str) -> str:
    is_older_copy = ours.digest == digest or continues(ours.record, theirs.record)
    goes_on = continues(theirs.record, ours.record)
    if ours.digest != digest and (goes_on or not (ours.revision or is_older_copy)):
        return "theirs"
    about = Slip(None, None, "", "plays.ask.record", {"mine": len(ours.moves), "theirs": len(theirs.moves)})
    return work.ask(digest[:6], about, ("mine", "theirs"), "mine")
