"""Walks every page and sheet, pausing at each."""

from dashboards.addresses import game_path
from tests.dashboards.small_game import adjust, build, do, small_game
from tests.samples import sample

LONG_NAMES = ("Bartholomew Featherstonehaugh the Third", "Wilhelmina-Anastasia", "李明", "Dan")


def _dialogs(device, *visits):
    for name, *taps in visits:
        device.tap(*taps)
        yield name
        while device.has("dialog.back"):
            device.tap("dialog.back")


def tour(server, device):
    late = server.add(sample("first-evening", 141))
    device.open(server.url(game_path(late.id)))
    yield "table"
    yield from _dialogs(
        device,
        ("build", "pad.build", "piece.colour.blue"),
        ("place", "pad.build", "piece.colour.red", "card.amber-yard"),
        ("what-changed", "pad.build", "piece.vp.6", "build.show", "shown.food.4", "shown.whose.-1"),
        (
            "editor",
            "pad.build",
            "piece.more",
            "ability.activation",
            "activation.add.per",
            "ability.modifiers",
        ),
        ("transform", "pad.transform"),
        ("activate", "pad.activate"),
        ("attack", "pad.attack"),
        ("trade", "pad.trade"),
        ("hire", "pad.hire"),
        ("refusal", "pad.end-anyway"),
        ("rule", "pad.end-anyway", "refused.rule.0"),
        ("track", "board.0.loyalty"),
        ("match", "pad.match"),
        ("system", "board.0.system.1"),
        ("score", "board.0.total"),
        ("log", "log.all"),
        ("menu", "bar.menu"),
        ("invite", "bar.menu", "menu.invite"),
    )
    device.tap("log.139")
    yield "past"
    yield from _dialogs(device, ("amend", "past.delete"))
    device.tap("past.leave", "pad.end-anyway", "refused.force")
    yield "round-start"
    yield from _dialogs(device, ("income", "briefing.fix"))
    device.open(server.guest_url(game_path(late.id, late.label.play_key)))
    yield "seats"
    device.tap("seat.2")
    yield "seat"
    device.open(server.guest_url(game_path(late.id, late.label.watch_key, view="screen")))
    yield "big-screen"

    half_known = server.add(small_game(cubes=2, names=LONG_NAMES))
    device.open(server.url(game_path(half_known.id)))
    device.tap(
        "pad.build", "piece.vp.5", "place.1", "pad.end-anyway", "refused.force", "board.0.food", "track.5"
    )
    yield "blame"
    yield from _dialogs(
        device, ("check", "check"), ("sources", "pad.start-effect"), ("split", "board.0.system.1", "split.0")
    )

    first = LONG_NAMES[0]
    moves = (build(first, "idol"), adjust(first, loyalty=-13), do("end_round", force=True))
    ended = server.add(
        small_game(*moves, names=LONG_NAMES, cards={"idol": {"name": "Idol", "counted_by_hand": True}})
    )
    device.open(server.url(game_path(ended.id)))
    yield "uncounted"
    device.tap("count.0")
    yield "count"
    device.tap("count.save")
    yield "shared-win"
    device.tap("bar.undo", "bar.undo")
    yield "long-names"
    device.open(server.url())
    yield "home"
    device.follow("home.example").tap("past.end")
    yield "example"
    device.follow("bar.home").follow("home.new").tap("seat.add", "seat.add")
    device["house-rules"].click()
    yield "set-up"
    yield from _dialogs(device, ("board", "tracking.moves", "seat.0.board"), ("settings", "bar.settings"))
