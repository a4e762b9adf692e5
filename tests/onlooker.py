"""Enters a game as someone who sees only the cardboard: each card's face, and what moves on the tracks.

They type no name and open no editor. The record stands for the cardboard. The companion's own game stands
for reading the screen: whether the result that a button offers is the one on the table.
"""

from msgspec.structs import replace

from companion.box.faces import face_of
from companion.box.versions import catalogue_id
from companion.game.round_start import all_resolutions
from companion.inference.blame import with_piece
from companion.inference.showing import Showing, after, differences, including, piece_behind
from companion.rules import choices, referee
from companion.rules.amounts import QUANTITIES
from companion.rules.definitions import NO_MODIFIERS
from companion.rules.moves import (
    Activate,
    Attack,
    Build,
    EndRound,
    Hire,
    Mulligan,
    Resolve,
    Trade,
    Transform,
    verb_of,
)
from companion.rules.readings import working_pieces
from companion.rules.setup import one_piece
from companion.rules.values import USUAL_TRANSFORM_REWARDS
from tests.scorekeeper import count_on, tap_face

IN_VIEW = 12  # faces that a phone shows under the numbers without scrolling


class FlatlyRefused(AssertionError):
    pass


class Onlooker:
    """It may be kept for a group's next evening. It then knows the cards again by their looks."""

    def __init__(self, *, strict=True):
        self._strict, self._ids = strict, {}

    def enter(self, device, game, cardboard):
        self._device, self._game, self._steps = device, game, cardboard.steps
        self.corrections = self.refusals = 0
        resolved_to = 0
        for step in cardboard.steps[1:]:
            if step.number <= resolved_to:
                continue
            self._before, self._step = cardboard.steps[step.number - 1].position, step
            if isinstance(step.move, Resolve) and not isinstance(
                cardboard.steps[step.number - 1].move, Resolve
            ):
                resolved_to = self._resolve_all()
                if resolved_to:
                    continue
            self._move(step.move)
            self._match()
        self._count(cardboard.steps[-1].ranking)

    def _tap(self, *keys):
        self._device.tap(*keys)

    def _keys(self, prefix):
        return [key for key in self._device.nodes if key.startswith(prefix)]

    def _move(self, move):
        seat = self._before.seat_of(move.player) if hasattr(move, "player") else None
        if isinstance(move, Resolve):
            return self._resolve(seat, move)
        if isinstance(move, Mulligan):
            return None
        self._dismiss_effects_that_did_not_happen()
        self._tap("pad.end-round" if isinstance(move, EndRound) else f"pad.{verb_of(move)}")
        match move:
            case Build():
                self._build(seat, move)
            case Activate():
                self._activate(seat, move)
            case Transform():
                self._transform(move.gain or self._before.setup.cards[move.card].transform)
            case Attack() if len(self._before.boards) > 2:
                self._tap(f"attack.{self._before.seat_of(move.target)}")
            case Trade():
                self._tap(f"trade.{move.give}.{move.take}")
            case Hire():
                self._hire(move)
        self._answer()
        if isinstance(move, Build | Hire):
            board = self._game.position.boards[seat]
            truth, ours = (
                (move.card, board.systems[move.system - 1][-1])
                if isinstance(move, Build)
                else (move.advisor, board.advisor)
            )
            self._ids[truth] = catalogue_id(ours)
        return None

    def _seen(self, seat, move):
        """What the effect did to everyone's tracks."""
        ref = piece_behind(self._before, move)
        piece = self._before.setup.of(ref[0])[ref[1]]
        return differences(
            Showing(self._before, seat, ref, piece, move, ()).without_effect, self._step.position
        )

    def _offered(self, seat, ways, seen, position=None):
        """The way whose result, as the screen describes it, is the one on the table."""
        position = position or self._game.position
        for way in ways:
            ref = piece_behind(position, way)
            showing = Showing(position, seat, ref, position.setup.of(ref[0])[ref[1]], way, ())
            learnt, reached = showing.piece.learnt_of(showing.moment), after(position, way)
            if (
                not (learnt and learnt.varies)
                and reached
                and differences(showing.without_effect, reached) == seen
            ):
                return way
        return None

    def _way_key(self, prefix, source, way):
        aim = "" if way.target is None else f".{self._before.seat_of(way.target)}"
        return f"{prefix}.{source}{aim}" + ("" if way.choice is None else f".choice.{way.choice}")

    def _show(self, seat, seen):
        opponents = [each for each in range(len(seen)) if each != seat]
        tabs = {each: seen[each] for each in (seat, *opponents)}
        if len(opponents) > 1 and len({seen[each] for each in opponents}) == 1:
            tabs = {seat: seen[seat], -1: seen[opponents[0]]}
        for whose, change in tabs.items():
            if change and whose != seat:
                self._tap(f"shown.whose.{whose}")
            self._tap_change("shown", change)

    def _tap_change(self, key, change):
        for quantity, amount in change.items():
            count_on(self._device, f"{key}.{quantity}", abs(amount), *((4, "") if amount > 0 else (2, "-")))

    def _known_key(self, prefix, truth):
        ours = self._ids.get(truth)
        return next(
            (key for key in self._keys(prefix) if catalogue_id(key.removeprefix(prefix)) == ours), None
        )

    def _build(self, seat, move):
        card, seen, device = self._before.setup.cards[move.card], self._seen(seat, move), self._device
        known = {catalogue_id(key): each for key, each in self._on_hand().items()}
        taps = tap_face(card)
        way = replace(move, target=None, choice=None) if not any(seen) else None
        if move.card in self._ids:
            self._tap(taps.pop(0))
            while (key := self._known_key("card.", move.card)) not in self._keys("card.")[:IN_VIEW] and taps:
                self._tap(taps.pop(0))
            if taps or not device.has("build.show"):  # unless the face is whole, and so already chosen
                self._tap(key)
            ours = key.removeprefix("card.")
            position = including(self._game.position, one_piece(ours, self._on_hand()[ours]))
            ways = [each for each in choices.builds(position, seat, ours) if each.system == move.system]
            way = self._offered(seat, ways, seen, position)
        else:
            self._tap(*taps)
            if alike := [
                key for key in self._keys("card.") if face_of(known[catalogue_id(key[5:])]) == face_of(card)
            ]:
                self._tap(alike[0], "build.twin")
        if way is not None:
            return self._tap(self._way_key("place", move.system, way))
        self._tap("build.show")
        self._show(seat, seen)
        return self._tap(f"place.{move.system}")

    def _on_hand(self):
        return self._device.screen.table.on_hand("card")

    def _activate(self, seat, move):
        position, seen = self._game.position, self._seen(seat, move)
        printed = working_pieces(self._before.setup, self._before.boards[seat])[move.source].activation
        ours = working_pieces(position.setup, position.boards[seat])[move.source].activation
        ways = [each for each in choices.activations(position, seat) if each.source == move.source]
        if ours and ours.cube == printed.cube and (way := self._offered(seat, ways, seen)):
            return self._tap(self._way_key("activate", move.source, way))
        self._tap(f"activate.show.{move.source}")
        self._show(seat, seen)
        if printed.cube != (ours.cube if ours else "action"):
            self._tap("shown.supply")
        return self._tap("shown.done")

    def _resolve_all(self):
        """One tap, if all that the screen lists is what happened. Returns the last move that it covers."""
        last = self._step.number
        while isinstance(self._steps[last + 1].move, Resolve):
            last += 1
        position = self._game.position
        reached = after(position, *all_resolutions(position, list(range(len(position.boards)))))
        if (
            not self._device.has("pad.resolve-all")
            or reached.phase == "start"
            or any(differences(reached, self._steps[last].position))
        ):
            return 0
        self._tap("pad.resolve-all")
        return last

    def _resolve(self, seat, move):
        position, source, device = self._game.position, move.source, self._device
        is_pending = source in position.boards[seat].pending
        if source == "mobilisation" or (is_pending and not device.has(f"resolve.show.{seat}.{source}")):
            key = f"skip.{seat}.{source}" if move.skip else self._way_key(f"resolve.{seat}", source, move)
            return self._tap(key if device.has(key) else "pad.resolve-all") if is_pending else None
        seen = self._seen(seat, move)
        if not is_pending:
            ours = working_pieces(position.setup, position.boards[seat])[source]
            if any(seen) and ours.start_of_round is None:
                self._tap("pad.start-effect", f"start.{seat}.{source}")
                self._show(seat, seen)
                self._tap("shown.done")
            return None
        ways = [way for way in choices.resolutions(position, seat, source) if not way.skip]
        if not any(seen) and device.has(f"skip.{seat}.{source}"):
            self._tap(f"skip.{seat}.{source}")
        elif way := self._offered(seat, ways, seen):
            key = self._way_key(f"resolve.{seat}", source, way)
            self._tap(key if device.has(key) else "pad.resolve-all")
        else:
            self._tap(f"resolve.show.{seat}.{source}")
            self._show(seat, seen)
            self._tap("shown.done")
        return self._answer()

    def _dismiss_effects_that_did_not_happen(self):
        while keys := self._keys("resolve.show."):
            self._tap(keys[0], "shown.done")

    def _transform(self, reward):
        listed = list(
            dict.fromkeys(
                [*USUAL_TRANSFORM_REWARDS.values(), *self._device.screen.table.session.box.rewards()]
            )
        )
        if reward in listed:
            return self._tap(f"transform.{listed.index(reward) + 1}")
        self._tap("transform.other")
        self._tap_change("reward", reward)
        return self._tap("reward.save")

    def _hire(self, move):
        if key := self._known_key("advisor.", move.advisor):
            return self._tap(key)
        advisor = self._before.setup.advisors[move.advisor]
        return self._tap("hire.new", *tap_face(advisor), *["piece.free"] * (not advisor.cost), "hire.save")

    def _had_a_say(self, ref):
        """Whether the move would have gone otherwise without that piece's lasting text."""
        piece = self._before.setup.of(ref[0])[ref[1]]
        silent = with_piece(self._before, ref, replace(piece, modifiers=NO_MODIFIERS, triggers=()))
        outcome = referee.play(silent, self._step.move)
        return isinstance(outcome, tuple) or any(differences(outcome.position, self._step.position))

    def _culprit(self, prefix):
        """The offer that names a piece whose text, on the cardboard, explains it."""
        move = self._step.move
        refs = [
            ref for board in self._before.boards for ref in board.sources.values() if self._had_a_say(ref)
        ]
        own = (
            [piece_behind(self._before, move)] if isinstance(move, Activate) and prefix == "question" else []
        )
        for moment, pieces in (("activation", own), ("triggers", refs), ("modifiers", refs)):
            for _, truth in pieces:
                if key := self._known_key(f"{prefix}.{moment}.", truth):
                    return key
        return None

    def _answer(self):
        while self._device.has("refused.back"):
            if key := self._culprit("question") or next(iter(self._keys("question.yes.")), None):
                self._tap(key)
            elif self._strict:
                raise FlatlyRefused(f"move {self._step.number}: {self._device.text('refused.0')}")
            else:
                self.refusals += 1
                self._tap("refused.force")

    def _match(self):
        wrong = differences(self._game.position, self._step.position)
        for seat, board in enumerate(self._step.position.boards):
            for quantity in (each for each in QUANTITIES if wrong[seat][each]):
                self.corrections += 1
                self._tap(f"board.{seat}.{quantity}")
                if self._device.has(f"track.{board.holds[quantity]}"):
                    self._tap(f"track.{board.holds[quantity]}")
                else:
                    self._tap("track.match")
                    self._device.type(f"match.{seat}.{quantity}", board.holds[quantity])
                    self._tap("match.save")
        if not any(wrong):
            return
        if key := self._culprit("blame"):
            self._tap(key)
        elif self._device.has("blame.more"):
            self._tap("blame.more")
            self._tap(self._culprit("blames") or "dialog.back")

    def _count(self, ranking):
        for seat, score in enumerate(ranking.scores):
            ours = self._game.steps[-1].ranking.scores[seat]
            if ours.incomplete:
                self._tap(f"count.{seat}")
                if more := score.card_vp - ours.card_vp:
                    self._device.type("count.points", more)
                self._tap("count.save")
