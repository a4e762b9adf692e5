"""The controls for an earlier position, and the banner of a trial."""

from functools import partial

from companion.game.amendment import Amendment
from companion.game.entries import Play
from companion.rules.setup import Pieces
from companion.wording.log import describe_move
from dashboards.pages.table.dialogs.amend import preview
from dashboards.pages.table.dialogs.take_over import take_over_button
from dashboards.pages.table.table import Table
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h, icon

_PLAYBACK_MS = 900


def _enter_instead(table: Table, kept: int, removed: int) -> None:
    last_kept = table.game.steps[kept]

    def entered(play: Play, remember: Pieces) -> None:
        preview(table, Amendment(kept, removed, play.moves, play.pieces), remember, after=last_kept)

    table.try_from(kept, entered, replaces=bool(removed))


def _amending(ui: Frame, table: Table, move: int, last: int) -> list[Node]:
    taps = {"insert": partial(_enter_instead, table, move, 0)}
    if move:
        taps["change"] = partial(_enter_instead, table, move - 1, 1)
        taps["delete"] = partial(preview, table, Amendment(move - 1, 1))
    if move < last:
        taps["roll_back"] = partial(preview, table, Amendment(move, last - move))
    return [ui.button(f"past.{name}", ui.words(f"past.{name}"), tap, "quiet") for name, tap in taps.items()]


def _toggle_playback(table: Table) -> None:
    table.playing = not table.playing
    if table.playing and table.steps[-1] is table.game.steps[-1]:
        table.look_at(0)


def past_controls(ui: Frame, table: Table, *, has_present: bool) -> Node:
    words, step, last = ui.words, table.steps[-1], len(table.game.steps) - 1
    text = words("past.set_up")
    if step.move is not None:
        text = describe_move(words, table.game.position_at(step.number - 1), step.move)

    def jump(name: str, move: int, shortcut: str) -> Node:
        tap = partial(table.look_at, move)
        return ui.button(f"past.{name}", icon(name), tap, label=words(f"past.{name}"), shortcut=shortcut)

    symbol = "pause" if table.playing else "play"
    play = ui.button(
        "past.play", icon(symbol), partial(_toggle_playback, table), label=words(f"past.{symbol}")
    )
    tick = ui.listen("past.tick", lambda _: table.playing and table.look_at(step.number + 1))  # type: ignore[func-returns-value]
    options = _amending(ui, table, step.number, last) if table.real_role.keeps_score else []
    if take_over := take_over_button(ui, table, "past.take-over", words("seat.correct_the_past")):
        options.append(take_over)
    if table.may_try:
        options.append(
            ui.button("past.what-if", words("past.what_if"), partial(table.try_from, step.number), "quiet")
        )
    return h(
        "section.pad.past",
        h(
            "h2",
            h("small", words("past.title", move=step.number, moves=last)),
            h("span", text),
            data_id="past.move",
        ),
        h(
            ".transport",
            jump("start", 0, "Home"),
            jump("previous", step.number - 1, "ArrowLeft"),
            play,
            jump("next", step.number + 1, "ArrowRight"),
            jump("end", last, "End"),
        ),
        h(".ways-out", options),
        ui.button(
            "past.leave", words("past.leave"), partial(table.look_at, None), "primary", shortcut="Escape"
        )
        if has_present
        else None,
        h("span", data_id=tick, data_after=_PLAYBACK_MS) if table.playing else None,
        data_key="past",
    )


def trial_banner(ui: Frame, table: Table, *, has_present: bool) -> Node | None:
    trial = table.trial
    if trial is None:
        return None
    text = ui.words("past.trying" if trial.entered is None else "past.entering", move=trial.start)
    if trial.replaces:
        text = ui.words("past.replacing", move=trial.start + 1)
    if table.real_role.seat is not None and table.real_role.seat == table.game.position.turn:
        text = ui.words("past.real_turn")
    leave = partial(table.look_at, None if has_present else trial.start)
    return h(
        ".banner", h("span", text), ui.button("trial.leave", ui.words("past.leave"), leave), data_key="trial"
    )
