"""The guided editor for everything that a piece can do. Each part reads back as a sentence."""

from functools import partial

from companion.formats.shapes import convert
from companion.rules.amounts import PAYABLE, QUANTITIES, RESOURCES
from companion.rules.definitions import COUNTERS, MODIFIABLE, Activation, Effect, Modifiers, Scoring
from companion.wording.abilities import effect_sentence, modifier_sentences, scoring_sentence
from dashboards.forms.amounts_form import Data, amounts_form, setter
from dashboards.surface.controls import chips, dropdown, group, stepper, text_field
from dashboards.surface.frame import Frame, Tap
from dashboards.surface.nodes import Content, Node, h, icon

MOMENTS = ("on_build", "start_of_round", "activation")
ABILITIES = (*MOMENTS, "end_of_game", "modifiers")
_EFFECT_PARTS = ("pay", "gain", "per", "others", "target", "manual")


def _block(ui: Frame, key: str, title: str, sentence: str, remove: Tap, *body: Content) -> Node:
    bin_button = ui.button(
        f"{key}.remove", icon("close"), remove, "plain", label=ui.words("editor.remove", what=title)
    )
    sentence_line = h("p.sentence", sentence, data_id=f"{key}.sentence", aria_live="polite")
    return h("section.ability", h("header", h("h3", title), bin_button), sentence_line, body, data_key=key)


def _per(ui: Frame, key: str, data: Data) -> Content:
    words, every = ui.words, data.get("every", 1)
    options = {"": words("editor.once")} | {
        counter: words(f"per.{counter}", count=every) for counter in COUNTERS
    }
    return [
        dropdown(
            ui,
            f"{key}.per",
            words("editor.per"),
            options,
            data.get("per") or "",
            lambda per: data.update(per=per or None),
        ),
        stepper(ui, f"{key}.every", words("editor.every"), every, setter(data, "every"), least=1)
        if data.get("per")
        else None,
    ]


def _effect_part(ui: Frame, key: str, effect: Data, part: str) -> Content:
    label = ui.words(f"editor.{part}")
    if part == "per":
        return _per(ui, key, effect)
    if part == "manual":
        return text_field(ui, f"{key}.manual", label, effect["manual"], setter(effect, "manual"), longest=500)
    if part == "pay":
        return amounts_form(ui, f"{key}.pay", label, effect, part, PAYABLE, least=0)
    return amounts_form(
        ui, f"{key}.{part}", label, effect, part, QUANTITIES, note=ui.words("editor.below_zero")
    )


def _effect(ui: Frame, piece: Data, moment: str) -> Node:
    words, effect = ui.words, piece[moment]
    effect.setdefault("gain", {})
    parts = [part for part in _EFFECT_PARTS if (moment, part) != ("on_build", "pay")]
    blanks: Data = {"per": None, "manual": ""}
    additions = [
        ui.button(
            f"{moment}.add.{part}",
            [icon("plus"), words(f"editor.{part}")],
            partial(setter(effect, part), blanks.get(part, {})),
            "chip.small",
        )
        for part in parts
        if part not in effect
    ]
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
    shown = [
        h("div", _effect_part(ui, moment, effect, part), data_key=part) for part in parts if part in effect
    ]
    more = h(".chips", additions, data_key="more")
    return _block(
        ui, moment, words(f"editor.{moment}"), sentence, partial(piece.pop, moment), shown, more, slot
    )


def _scoring(ui: Frame, lines: list[Data], index: int) -> Node:
    words, line, key = ui.words, lines[index], f"end_of_game.{index}"
    points = stepper(ui, f"{key}.vp", words("quantity.vp"), line["vp"], setter(line, "vp"), symbol="vp")
    sentence = scoring_sentence(words, convert(line, Scoring))
    return _block(
        ui, key, words("editor.end_of_game"), sentence, partial(lines.pop, index), points, _per(ui, key, line)
    )


def _modifiers(ui: Frame, piece: Data) -> Node:
    words, modifiers = ui.words, piece["modifiers"]
    rows = [
        stepper(
            ui, f"modifiers.{name}", words(f"rule.{name}"), modifiers.get(name, 0), setter(modifiers, name)
        )
        for name in MODIFIABLE
    ]
    discount = amounts_form(
        ui, "modifiers.discount", words("editor.discount"), modifiers, "discount", RESOURCES
    )
    sentence = " ".join(modifier_sentences(words, convert(modifiers, Modifiers))) or words(
        "editor.modifiers_hint"
    )
    return _block(
        ui, "modifiers", words("editor.modifiers"), sentence, partial(piece.pop, "modifiers"), rows, discount
    )


def add_ability(piece: Data, ability: str) -> None:
    if ability == "end_of_game":
        piece.setdefault(ability, []).append({"vp": 1})
        piece["counted_by_hand"] = False  # or its points would count twice
    else:
        piece.setdefault(ability, {})


def ability_form(ui: Frame, piece: Data, *, is_card: bool) -> Node:
    words, lines = ui.words, piece.get("end_of_game", [])
    additions = [
        ui.button(
            f"ability.{ability}",
            [icon("plus"), words(f"editor.{ability}")],
            partial(add_ability, piece, ability),
            "chip",
        )
        for ability in ABILITIES
        if (ability not in piece or ability == "end_of_game") and (is_card or ability != "on_build")
    ]
    return group(
        words("editor.abilities"),
        (_effect(ui, piece, moment) for moment in MOMENTS if moment in piece),
        _modifiers(ui, piece) if "modifiers" in piece else None,
        (_scoring(ui, lines, index) for index in range(len(lines))),
        h(".chips", additions, data_key="add"),
        note=words("place.ability") if is_card else None,
    )
