"""The one table of actions. The referee judges by it, and every list of candidate moves is made from it."""

from collections.abc import Callable
from typing import Any, Generic, Literal, TypeVar, get_args

from msgspec import Struct

from companion.rules import actions, moves
from companion.rules.position import Position
from companion.rules.refusals import Objections
from companion.rules.transition import Transition

_A = TypeVar("_A", bound=moves.Action)


class ActionRule(Struct, Generic[_A], frozen=True):
    """`candidates` takes a position, a seat and the pieces that it `needs`.

    An action that names only its player has one candidate, and no such function.
    """

    move: type[_A]
    check: Callable[[Position, int, _A], Objections]
    apply: Callable[[Transition, int, _A], None]
    candidates: Callable[..., list[_A]] | None = None
    needs: Literal["cards", "advisors"] | None = None

    @property
    def takes_target(self) -> bool:
        return "target" in self.move.__struct_fields__


# Candidates are listed in this order. Bots pick by place, so another order changes every seed's game.
ACTION_TABLE: tuple[ActionRule[Any], ...] = (
    ActionRule(moves.Build, actions.check_build, actions.build, actions.builds_of, "cards"),
    ActionRule(moves.Transform, actions.check_transform, actions.transform, actions.transforms_of, "cards"),
    ActionRule(moves.Hire, actions.check_hire, actions.hire, actions.hires_of, "advisors"),
    ActionRule(moves.Activate, actions.check_activate, actions.activate, actions.activations),
    ActionRule(moves.Attack, actions.check_attack, actions.attack, actions.attacks),
    ActionRule(moves.Trade, actions.check_trade, actions.trade, actions.trades),
    ActionRule(moves.Research, actions.always_possible, actions.research),
    ActionRule(moves.Propaganda, actions.always_possible, actions.propaganda),
)
# In the order that players see them, which is also that of a stored summary's counts.
VERBS: tuple[str, ...] = get_args(moves.Verb)
