"""A list of effects: an ability's, a save's, or those that a condition sets off."""

from functools import partial

from vtt.rules.effects import Do, Effects
from vtt.ui.gm.creatures.forms.effect_row import EffectRow, new_effects
from vtt.ui.gm.creatures.forms.pieces import Kit, Lines


class EffectList(Lines[EffectRow]):
    """In a condition's `own` list, whoever acts is its bearer."""

    def __init__(self, kit: Kit, effects: Effects, adding: str = "Add an effect", own: bool = False) -> None:
        make = partial(EffectRow, kit, own=own, nested=EffectList)
        offered = new_effects(kit.rules, own)
        if kit.ownerless and not own:
            offered = {name: each for name, each in offered.items() if each.to == "target" and not isinstance(each, Do)}
        makers = [(partial(make, effect, new=True), name) for name, effect in offered.items()]
        super().__init__(adding, "effect", [*makers], kit.edited)
        for effect in effects:
            self.add(make(effect))

    @property
    def effects(self) -> Effects:
        return tuple(line.effect for line in self.lines)
