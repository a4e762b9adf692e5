"""Why a move is not allowed. The sentences are in data/translations."""

from collections.abc import Iterable
from typing import Any, Literal, get_args

from msgspec import Struct

Code = Literal[
    "game.over",
    "phase.wrong",
    "turn.not_yours",
    "cost.unaffordable",
    "loyalty.too_low",
    "build.system_full",
    "build.too_many_systems",
    "build.no_such_system",
    "activate.no_ability",
    "activate.used",
    "target.invalid",
    "choice.invalid",
    "condition.unmet",
    "attack.stronger_target",
    "attack.limit",
    "attack.protected",
    "trade.not_allowed",
    "hire.not_on_offer",
    "hire.taken",
    "resolve.not_pending",
    "resolve.mandatory",
    "mulligan.too_late",
    "mulligan.count",
    "adjust.out_of_range",
    "set.out_of_range",
]
CODES: tuple[Code, ...] = get_args(Code)


class Refusal(Struct, frozen=True):
    code: Code
    facts: dict[str, Any]  # the names and numbers involved; a piece with no name stands for itself
    forceable: bool = False
    case: str = ""  # tells apart the situations that share a code


Objections = Iterable[Refusal]
