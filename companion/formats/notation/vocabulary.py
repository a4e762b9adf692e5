"""The words of the notation: ours, the English box's and the Czech ones."""

from companion.formats.spreadsheets import folded
from companion.rules.definitions import OCCASIONS

Vocabulary = dict[str, tuple[str, str]]  # a folded spelling, with its meaning and the spelling as given


def spelt(**meanings: str) -> Vocabulary:
    """Each meaning is a spelling too. Its others are parted by commas."""
    return {
        folded(spelling): (meaning.rstrip("_"), spelling.strip().rstrip("_").replace("_", " "))
        for meaning, others in meanings.items()
        for spelling in (meaning, *filter(None, others.split(",")))
    }


_HELD = {
    "food": "f, foods, potravina, potraviny, potravinu, potravin, jídlo, jídla",
    "ships": "s, ship, fleet, fleets, loď, lodě, lodí, kosmická loď, kosmickou loď, kosmické lodě,"
    "kosmických lodí",
    "tools": "t, n, tool, production, productions, prod, nástroj, nástroje, nástrojů",
    "loyalty": "loy, morale, loajalita, loajality, loajalitu, bod loajality, body loajality, bodů loajality",
}
_CARDS = "card, cards, structure, structures, karta, kartu, karty, karet, zařízení"
_COLOURS = {
    "blue": "modrá, modré, modrý, modrou, modrých",
    "red": "červená, červené, červený, červenou, červených",
    "yellow": "žlutá, žluté, žlutý, žlutou, žlutých",
    "green": "zelená, zelené, zelený, zelenou, zelených",
    "grey": "gray, šedá, šedé, šedý, šedou, šedých, šedivá",
}

# No "p" or "l": they would be production or potraviny, and loyalty or lodě.
QUANTITY_WORDS = spelt(
    **_HELD,
    vp="vps, point, points, victory point, victory points, vb, bod, body, bodů, vítězný bod, vítězné body,"
    "vítězných bodů",
    hand=f"c, {_CARDS}",
    actions="action, cube, cubes, action cube, action cubes, akce, akci, akcí, kostička, kostičku, kostičky,"
    "kostiček, akční kostičku, akční kostičky, akčních kostiček",
)
CARD_WORDS = spelt(cards=_CARDS)
COLOUR_WORDS = spelt(**_COLOURS)
COLOUR_OR_LETTER = COLOUR_WORDS | spelt(blue="b, m", red="r, č", yellow="y", green="gn", grey="g, š")
COUNTER_WORDS = spelt(
    **_HELD,
    **_COLOURS,
    cards=f"{_CARDS}, built card, built cards",
    colours="colour, color, colors, barva, barvu, barvy, barev",
    systems="system, soustava, soustavu, soustavy, soustav",
    full_systems="full system, plná soustava, plnou soustavu, plné soustavy, plných soustav",
    hand="card in hand, cards in hand, ruka, kartu v ruce, karty v ruce, karet v ruce",
)
NONE_WORDS = spelt(nothing="none, free, no, na, nic, zdarma, žádná, žádný, žádné, ne")
AND_WORDS = spelt(and_="plus, a")
OR_WORDS = spelt(or_="nebo")
TIMES_WORDS = spelt(x="")
SET_WORDS = spelt(set="sets, set of, sets of, sada, sadu, sady, sad")
BOUND_WORDS = spelt(at_least="alespoň, aspoň", at_most="nejvýše")
CUBE_WORDS = spelt(action="a, akce", supply="z, zásoba")
HEADS = spelt(
    on_build="build, built, when built, postavení, při postavení, po postavení",
    start_of_round="start, začátek, začátek kola, na začátku kola",
    activation="activate, aktivace",
    when="whenever, když, kdykoli",
    always="vždy, stále",
    end_of_game="end, konec, konec hry, na konci hry",
    counted_by_hand="počítáno ručně",
)
OCCASION_WORDS = spelt(**dict.fromkeys(OCCASIONS, "")) | spelt(
    build="stavím, postavím",
    attack="útok, útočím",
    attacked="napaden, jsem napaden",
    trade="obchod, obchoduji",
    transform="exploit, transformace, transformuji",
    research="výzkum, zkoumám",
    activate="aktivace, aktivuji",
    hire="contract, najmu, najímám",
)
PARTS = spelt(
    pay="zaplať",
    gain="get, získej",
    lose="ztrať",
    others="opponents, ostatní, soupeři",
    target="opponent, cíl, soupeř",
    per="for each, for every, za, za každou, za každé, za každý",
    every="",
    draw="dober, lízni",
    discard="then discard, odhoď",
    manual="ručně",
    if_="only if, pokud",
    choose="vyber",
)
BONUSES = spelt(
    max_systems="system limit, limit soustav",
    hand_limit="limit karet",
    research_draw="research, výzkum",
    propaganda="",
    attack_ships="attack fleet, lodě na útok",
    attack_vp="body za útok",
    discount="sleva",
    trade_give="obchod dej",
    trade_take="obchod vezmi",
    protected="ochrana",
)
