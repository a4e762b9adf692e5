"""Adds a file's plays, and corrects those that the library has."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import msgspec
from msgspec.structs import replace

from companion.formats.spreadsheets import Slip
from companion.library.imports.likeness import Stored, contradicts, paired_by_totals
from companion.library.imports.recognition import Match, recognised, stored_games, stored_results
from companion.library.imports.report import Fate, ImportedGame, seats_text
from companion.library.imports.work import Work
from companion.results.corrections import Change, changes_between, corrected, in_turn_order
from companion.results.files.identity import is_content_key
from companion.results.plays import Mention, PlayResult


class PlayImport:
    def __init__(self, work: Work, sheet: str, *, has_its_rows: bool) -> None:
        """`has_its_rows` is whether the sheet is known by its rows, and not only by its name."""
        self._work, self._sheet, self._has_its_rows = work, sheet, has_its_rows
        self._results, self._people = work.store.results, work.people

    def writes(self, plays: Sequence[PlayResult]) -> Iterator[Callable[[], None]]:
        store = self._work.store
        matches = recognised(plays, [*stored_games(store), *stored_results(store)], self._people, self._sheet)
        # The known ones go first: they may show that an id in this file is a player whom we have.
        pairs = sorted(zip(plays, matches, strict=True), key=lambda pair: pair[1] is None)
        return (partial(self._write, play, match) for play, match in pairs)

    def _write(self, play: PlayResult, match: Match | None) -> None:
        mention, play = self._mention_of(play), replace(play, modified="")
        self._work.note(self._reconcile(play, mention, match) if match else self._add(play, mention))

    def _mention_of(self, play: PlayResult) -> Mention:
        assert play.source is not None
        matched = [self._work.choices.players.get(seat.name) for seat in play.seats]
        said = hashlib.sha256(msgspec.json.encode([replace(play, modified=""), matched])).hexdigest()[:16]
        if play.source == "sheet":
            return Mention("sheet", play.key, said, sheet=self._sheet)
        return Mention(play.source, play.key, said, play.modified, has_id=not is_content_key(play))

    def _add(self, play: PlayResult, mention: Mention) -> ImportedGame:
        players = self._people.seated(play.seats)
        result, is_new = self._results.add(replace(play, mentions=(mention,)), lambda seats: players)
        if is_new:
            self._work.log.added("result", result)
        return ImportedGame(
            "added" if is_new else "known", play.date, self._people.named(play.seats, players)
        )

    def _reconcile(self, play: PlayResult, mention: Mention, match: Match) -> ImportedGame:
        stored = match.stored
        earlier = next((each for each in stored.play.mentions if _is_same_voice(each, mention)), None)
        pairing = paired_by_totals(play, stored, match.pairing)
        is_old_news = earlier is not None and (
            earlier.said == mention.said or "" < mention.modified < earlier.modified
        )
        is_agreed = match.how != "faint" and not contradicts(play, stored, pairing)
        if is_old_news or (stored.was_entered_here and is_agreed):
            if not is_old_news:
                self._hear(play, mention, stored, pairing)
            return self._left(play, stored, pairing)
        answer = self._answer(play, mention, match)
        if answer == "both":
            return self._add(play, mention)
        if answer == "mine":
            return self._left(play, stored, pairing)
        if earlier is not None or match.how == "key":  # its own source may also correct a name
            return self._correct(play, mention, stored, pairing, sure=match.pairing)
        return self._correct(play, mention, stored, pairing, sure=pairing)

    def _answer(self, play: PlayResult, mention: Mention, match: Match) -> str:
        """Whether the stored game stays ("mine"), is corrected ("theirs") or is another one ("both")."""
        stored, how = match.stored, match.how
        is_own = stored.is_from(self._sheet)
        is_same_size = len(play.seats) == len(stored.play.seats)
        if how == "close" and None in match.pairing and is_same_size and not is_own:
            how = "loose"  # one name differs: it may be a nickname, or another opponent
        if stored.is_deleted:
            is_another = how == "faint" or (not is_own and (how == "loose" or not is_same_size))
            return "both" if is_another else "theirs"
        if how == "faint":
            assumed = "both"
        elif stored.was_entered_here:
            assumed = "both" if how == "loose" else "mine"
        elif how in ("key", "equal") or (is_own and (how == "close" or self._has_its_rows)):
            return "theirs"
        elif len(play.seats) < len(stored.play.seats):
            assumed = "mine"  # one source may know of a player whom the other leaves out
        else:
            assumed = "theirs" if how == "close" or (is_own and how == "loose") else "both"
        options = ["mine", *["theirs"] * (not stored.has_moves), *["both"] * (how != "key")]
        if len(options) == 1:
            return options[0]
        facts = {
            "date": play.date or "?",
            "theirs": seats_text(play.seats),
            "mine": seats_text(stored.play.seats),
        }
        if play.date != stored.play.date:
            facts["mine"] = f"{facts['mine']} ({stored.play.date or '?'})"
        return self._work.ask(
            mention.said[:6], Slip(None, None, "", "plays.ask.same", facts), options, assumed
        )

    def _left(self, play: PlayResult, stored: Stored, pairing: Sequence[int | None]) -> ImportedGame:
        """The library's version stands."""
        changes: tuple[Change, ...] = ()
        if stored.counts and not stored.is_deleted and contradicts(play, stored, pairing):
            players = _players_at(stored, pairing)
            theirs = replace(play, seats=self._people.named(play.seats, players))
            differences = changes_between(stored.play, corrected(stored.play, theirs, pairing))
            changes = tuple(each for each in differences if each.what in ("total", "winner", "players"))
        fate: Fate = "deleted" if stored.is_deleted else "kept" if changes else "known"
        return ImportedGame(fate, stored.play.date, stored.play.seats, changes)

    def _hear(
        self, play: PlayResult, mention: Mention, stored: Stored, pairing: Sequence[int | None]
    ) -> None:
        """Learns the other app's ids for a game that was entered here."""
        if None in (players := _players_at(stored, pairing)):
            return
        self._people.seated(play.seats, players)
        if not stored.has_moves:
            with self._work.log.changing("result", stored.id):
                heard = replace(_mentioned(stored.play, play, mention), source=stored.source)
                self._results.rewrite(stored.id, heard, stored.players)

    def _correct(
        self,
        play: PlayResult,
        mention: Mention,
        stored: Stored,
        pairing: Sequence[int | None],
        sure: Sequence[int | None],
    ) -> ImportedGame:
        """`sure` are the seats that keep their player, unless the person has matched that name to another."""
        people, old = self._people, replace(stored.play, source=stored.source)
        play, order = in_turn_order(old, play, pairing)
        staying = [
            None if people.is_matched(seat) or seat.anonymous else player
            for seat, player in zip(play.seats, _players_at(stored, [sure[at] for at in order]), strict=True)
        ]
        with self._work.log.changing("result", stored.id):
            players = people.seated(play.seats, staying)
            new = _mentioned(corrected(old, play, [pairing[at] for at in order]), play, mention)
            self._results.rewrite(stored.id, new, players)
            shown = replace(new, seats=people.named(new.seats, players))
            changes = tuple(changes_between(old, shown))
            if changes and stored.is_deleted:
                self._results.set_status(stored.id, "kept")
                changes += (Change("restored", None, None),)
        fate: Fate = "corrected" if changes else "deleted" if stored.is_deleted else "known"
        return ImportedGame(fate, new.date, shown.seats, changes)


def _players_at(stored: Stored, pairing: Sequence[int | None]) -> list[int | None]:
    return [None if at is None else stored.players[at] for at in pairing]


def _is_same_voice(one: Mention, other: Mention) -> bool:
    return (one.source, one.sheet) == (other.source, other.sheet)


def _mentioned(stored: PlayResult, play: PlayResult, mention: Mention) -> PlayResult:
    """With the new word in place of its source's last. A key made from what that said goes with it."""
    others = [each for each in stored.mentions if not _is_same_voice(each, mention)]
    outdated = {each.key for each in stored.mentions if not each.has_id} - {each.key for each in others}
    key, *other_keys = dict.fromkeys([*(key for key in stored.keys if key not in outdated), *play.keys])
    return replace(stored, key=key, other_keys=tuple(other_keys), mentions=(*others, mention))
