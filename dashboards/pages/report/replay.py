"""The report's slider, and the boards that it moves."""

from functools import partial

from companion.analytics.finding_sentences import describe_step
from companion.analytics.standing import places_at
from dashboards.pages.report.review_panel import better_move_here
from dashboards.pages.report.screen import Report
from dashboards.pages.table.boards import boards
from dashboards.parts.marks import colour_mark
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h, icon


def replay_boards(ui: Frame, report: Report) -> Node:
    return h(".boards", boards(ui, report.table), data_id="replay.boards")


def replay_caption(ui: Frame, report: Report) -> Node:
    words, steps, step = ui.words, report.tallies.steps, report.table.steps[-1]
    setup = report.tallies.setup
    place = words("past.title", move=step.number, moves=steps[-1].number)
    in_round = words("table.round", round=step.position.round, rounds=setup.rules.rounds)
    totals = (
        h("span", colour_mark(player.colour, player.name), each.total)
        for player, each in zip(setup.players, places_at(step), strict=True)
    )
    return h(
        ".caption",
        h("small", in_round if step.position.by_rounds else [place, h("span.round", f" · {in_round}")]),
        h("span.scores", totals),
        h("p", describe_step(words, steps, step.number)),
        data_id="replay.move",
    )


def _slide(report: Report, value: object) -> None:
    if (text := str(value)).isdecimal() and len(text) < 10:
        report.look_at(int(text))


def replay_dock(ui: Frame, report: Report) -> Node:
    words, move = ui.words, report.table.steps[-1].number

    def stepper(name: str, to: int, shortcut: str) -> Node:
        tap = partial(report.look_at, to)
        return ui.button(f"replay.{name}", icon(name), tap, label=words(f"past.{name}"), shortcut=shortcut)

    slider = h(
        "input",
        type="range",
        min=0,
        max=report.tallies.steps[-1].number,
        value=str(move),
        aria_label=words("report.replay"),
        data_id=ui.listen("replay.slider", partial(_slide, report)),
    )
    return h(
        "section.dock.replay",
        better_move_here(ui, report),
        replay_caption(ui, report),
        h(
            ".slider",
            stepper("previous", move - 1, "ArrowLeft"),
            slider,
            stepper("next", move + 1, "ArrowRight"),
        ),
        aria_label=words("report.replay"),
        data_key="replay",
    )
