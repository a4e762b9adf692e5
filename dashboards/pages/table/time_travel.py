"""The controls for an earlier position, and the banner of a trial."""

from functools import partial

from companion.game.amendment import Amendment
from companion.wording.log import describe_move
from dashboards.pages.table.dialogs.amend import preview
from dashboards.pages.table.dialogs.take_over import take_over_button
from dashboards.pages.table.screen import TableScreen
from dashboards.ui.frame import Frame, OnTap
from dashboards.ui.nodes import Node, h, icon

_PLAYBACK_MS = 900


def _amending(ui: Frame, screen: TableScreen, move: int, last: int) -> list[Node]:
    taps: dict[str, OnTap] = {"insert": partial(screen.change_after, move, 0)}
    if move:
        taps["change"] = partial(screen.change_after, move - 1, 1)
        taps["delete"] = partial(preview, screen.table, Amendment(move - 1, 1))
    if move < last:
        taps["roll_back"] = partial(preview, screen.table, Amendment(move, last - move))
    return [ui.button(f"past.{name}", ui.words(f"past.{name}"), tap, "quiet") for name, tap in taps.items()]


def _toggle_playback(screen: TableScreen) -> None:
    screen.playing = not screen.playing
    if screen.playing and screen.table.steps[-1] is screen.game.steps[-1]:
        screen.look_at(0)


def past_controls(ui: Frame, screen: TableScreen) -> Node:
    words, table = ui.words, screen.table
    step, last, allows = table.steps[-1], len(screen.game.steps) - 1, table.allows
    text = words("past.set_up")
    if step.move is not None:
        text = describe_move(words, table.position_at(step.number - 1), step.move)

    def jump(name: str, move: int, shortcut: str) -> Node:
        tap = partial(screen.look_at, move)
        return ui.button(f"past.{name}", icon(name), tap, label=words(f"past.{name}"), shortcut=shortcut)

    symbol = "pause" if screen.playing else "play"
    play = ui.button(
        "past.play", icon(symbol), partial(_toggle_playback, screen), label=words(f"past.{symbol}")
    )
    tick = ui.listen("past.tick", lambda _: screen.playing and screen.look_at(step.number + 1))  # type: ignore[func-returns-value]
    options = (
        _amending(ui, screen, step.number, last) if allows.amendments and allows.game_role.keeps_score else []
    )
    if take_over := take_over_button(ui, table, "past.take-over", words("seat.correct_the_past")):
        options.append(take_over)
    if allows.what_if:
        options.append(
            ui.button("past.what-if", words("past.what_if"), partial(screen.try_from, step.number), "quiet")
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
            "past.leave", words("past.leave"), partial(screen.look_at, None), "primary", shortcut="Escape"
        )
        if screen.has_present
        else None,
        h("span", data_id=tick, data_after=_PLAYBACK_MS) if screen.playing else None,
        data_key="past",
    )


def copy_banner(ui: Frame, screen: TableScreen) -> Node | None:
    copy, seat = screen.copy, screen.game.allows.game_role.seat
    if copy is None:
        return None
    text = ui.words(f"past.in.{copy.name}", move=copy.start + (copy.name == "change"))
    if seat is not None and seat == screen.game.steps[-1].position.turn:
        text = ui.words("past.real_turn")
    leave = ui.button("trial.leave", ui.words("past.leave"), screen.leave_copy)
    return h(".banner", h("span", text), leave, data_key="trial", data_id="trial")
