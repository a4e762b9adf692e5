"""The guided editor for everything that a piece can do. Each part reads back as a sentence."""

from functools import partial

from companion.formats.validation import convert
from companion.rules.definitions import (
    COLOURS,
    MOST_TRIGGERS,
    OCCASIONS,
    OTHER_PARTY,
    Activation,
    Effect,
    Scoring,
    Trigger,
)
from companion.wording.abilities import effect_sentence, scoring_sentence, trigger_sentence
from dashboards.parts.editor.amounts_form import Data, setter
from dashboards.parts.editor.blocks import block
from dashboards.parts.editor.counter_form import add_condition_button, condition_form, per_form
from dashboards.parts.editor.effect_form import effect_form
from dashboards.parts.editor.modifiers_form import modifiers_form
from dashboards.ui.controls import chips, dropdown, group, stepper
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h, icon

MOMENTS = ("on_build", "start_of_round", "activation")
ABILITIES = (*MOMENTS, "triggers", "end_of_game", "modifiers")
_REPEATABLE = ("triggers", "end_of_game")


def _effect(ui: Frame, piece: Data, moment: str) -> Node:
    words, effect = ui.words, piece[moment]
    slot = None
    if moment == "activation":
        cubes = {cube: words(f"editor.cube_{cube}") for cube in ("action", "supply")}
        slot = [
            group(
                words("editor.cube"),
                chips(ui, "activation.cube", cubes, effect.get("cube", "action"), setter(effect, "cube")),
            ),
            stepper(
                ui,
                "activation.uses",
                words("editor.uses"),
                effect.get("uses", 1),
                setter(effect, "uses"),
                least=1,
            ),
        ]
    sentence = effect_sentence(
        words, moment, convert(effect, Activation if moment == "activation" else Effect)
    )
    parts = effect_form(ui, moment, effect, without=("pay",) if moment == "on_build" else ())
    return block(ui, moment, words(f"editor.{moment}"), sentence, partial(piece.pop, moment), parts, slot)


def _trigger(ui: Frame, triggers: list[Data], index: int) -> Node:
    words, trigger, key = ui.words, triggers[index], f"triggers.{index}"

    def pick_occasion(when: str) -> None:
        trigger["when"] = when
        if when != "build":
            trigger.pop("colour", None)
        if when not in OTHER_PARTY:
            trigger.pop("target", None)

    occasions: dict[str, str] = {when: words(f"occasion.{when}") for when in OCCASIONS}
    colours = {"": words("editor.any_colour")} | {colour: words(f"colour.{colour}") for colour in COLOURS}
    other_party = OTHER_PARTY.get(trigger["when"])
    without = ("pay", "choice") if other_party else ("pay", "choice", "target")
    body = [
        dropdown(ui, f"{key}.when", words("editor.when"), occasions, trigger["when"], pick_occasion),
        dropdown(
            ui,
            f"{key}.colour",
            words("piece.colour"),
            colours,
            trigger.get("colour") or "",
            lambda colour: trigger.update(colour=colour or None),
        )
        if trigger["when"] == "build"
        else None,
        effect_form(ui, key, trigger, without=without, target=other_party or "target"),
    ]
    sentence = trigger_sentence(words, convert(trigger, Trigger))
    return block(ui, key, words("editor.triggers"), sentence, partial(triggers.pop, index), body)


def _scoring(ui: Frame, lines: list[Data], index: int) -> Node:
    words, line, key = ui.words, lines[index], f"end_of_game.{index}"
    body = [
        stepper(ui, f"{key}.vp", words("quantity.vp"), line["vp"], setter(line, "vp"), symbol="vp"),
        per_form(ui, key, line, sets=True),
        condition_form(ui, key, line) or h(".chips", add_condition_button(ui, key, line)),
    ]
    sentence = scoring_sentence(words, convert(line, Scoring))
    return block(ui, key, words("editor.end_of_game"), sentence, partial(lines.pop, index), body)


def add_ability(piece: Data, ability: str) -> None:
    if ability == "end_of_game":
        piece.setdefault(ability, []).append({"vp": 1})
        piece["counted_by_hand"] = False  # or its points would count twice
    elif ability == "triggers":
        piece.setdefault(ability, []).append({"when": "build"})
    else:
        piece.setdefault(ability, {})


def ability_form(ui: Frame, piece: Data, *, is_card: bool) -> Node:
    words, lines, triggers = ui.words, piece.get("end_of_game", []), piece.get("triggers", [])
    additions = [
        ui.button(
            f"ability.{ability}",
            [icon("plus"), words(f"editor.{ability}")],
            partial(add_ability, piece, ability),
            "chip",
        )
        for ability in ABILITIES
        if (ability not in piece or ability in _REPEATABLE)
        and (is_card or ability != "on_build")
        and (ability != "triggers" or len(triggers) < MOST_TRIGGERS)
    ]
    return group(
        words("editor.abilities"),
        (_effect(ui, piece, moment) for moment in MOMENTS if moment in piece),
        (_trigger(ui, triggers, index) for index in range(len(triggers))),
        modifiers_form(ui, piece) if "modifiers" in piece else None,
        (_scoring(ui, lines, index) for index in range(len(lines))),
        h(".chips", additions, data_key="add"),
        note=words("place.ability") if is_card else None,
    )
