"""Using abilities up, getting them back, and resting."""

import math

from vtt.combat.conditions.lifetime import lose
from vtt.combat.triggers import emit
from vtt.model.creature import Until
from vtt.model.events import Rested
from vtt.model.tasks import Use
from vtt.resolution.effects.context import Doing
from vtt.rules.effects import Do
from vtt.turns.limits import refresh, restore_slots


def deplete(doing: Doing, _: Do) -> None:
    who, use, ability = doing.subject, doing.use, doing.situation.ability
    if ability and use.action in who.abilities:
        doing.play.change(who.id, spent={**who.spent, use.action: max(1, ability.uses)})
        doing.play.say(f"{who.name}'s {ability.label} is depleted.")


def restore(doing: Doing, effect: Do) -> None:
    """Every use of its abilities, or of those that `of` names by kind or by counter; or its slots."""
    who = doing.subject
    if effect.of == "slots":
        restore_slots(doing.play, who.id, doing.amount(effect.level) if effect.level else None)
        return
    named = {a.counter or key: a for key, a in who.abilities.items() if effect.of in ("", key, a.like, a.counter)}
    back = doing.amount(effect.level) if effect.level else math.inf
    left = {key: n - back if key in named or not effect.of else n for key, n in who.spent.items()}
    if (kept := {key: int(n) for key, n in left.items() if n > 0}) != who.spent:
        doing.play.change(who.id, spent=kept)
        labels = (ability.label for key, ability in named.items() if key in who.spent)
        doing.play.say(f"{who.name} can use {', '.join(labels) or 'everything'} again.")


def rest(doing: Doing, effect: Do) -> None:
    """So many rounds go by, and the uses come back that a short rest restores, or a long one."""
    play, who, rounds = doing.play, doing.subject.id, doing.amount(effect.level)

    def later(until: Until | None) -> Until | None:
        return until and until.but(count=until.count - rounds)

    lose(play, who, lambda condition: condition.until is not None and condition.until.count <= rounds)
    play.change(who, conditions=tuple(c.but(until=later(c.until)) for c in play.creature(who).conditions))
    areas = (area.but(until=later(area.until)) if area.owner == who else area for area in play.game.scene.areas)
    play.draft.change_scene(areas=tuple(area for area in areas if area.until is None or area.until.count > 0))
    if back := refresh(play, who, ("turn", "short", "short_one", effect.of)):
        play.say(f"{doing.subject.name} can use {', '.join(dict.fromkeys(back))} again.")
    if effect.of == "long":
        restore_slots(play, who)
    emit(play, Rested(who), Use(who, variant=effect.of))
