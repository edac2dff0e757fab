"""The named mechanisms that an effect can call on with `do`."""

from collections.abc import Callable

from vtt.advice.routes.finding import reachable
from vtt.combat.conditions.bonds import held_by, holder_of, mount_of
from vtt.combat.conditions.lifetime import let_go, lose, lower, rule_of, set_down
from vtt.combat.harm.health import hurt, kill
from vtt.combat.play import Play
from vtt.dice.notation import Dice, Term
from vtt.errors import Refusal
from vtt.geometry.squares import FEET_PER_SQUARE, centre
from vtt.model.creature import Creature
from vtt.model.record import find, put, without
from vtt.model.stats import condition_level, formula
from vtt.model.tasks import Deed, Moment, Perform, React
from vtt.model.traits import traits
from vtt.resolution.movement.forced import arrive, away_from, come_down, push, roll_direction, share_space
from vtt.resolution.reactions import answers, choose
from vtt.rules.effects import Effect, Mechanism
from vtt.tactics.cover.grades import cover
from vtt.tactics.distance import apart, distance
from vtt.tactics.movement.space import free_square_near
from vtt.tactics.sight.sees import sees
from vtt.turns.fighters import followers, phase_of
from vtt.turns.movement_cost import spend_feet
from vtt.turns.schedulers import scheduler_of
from vtt.turns.turn import end_turns
from vtt.turns.underway import interrupt

_USAGE_DICE = (20, 12, 10, 8, 6, 4)
_DEPLETES_ON = 2


def amount(play: Play, deed: Deed, text: str, label: str, to: Creature, *, own: bool = False) -> int:
    dice = formula(play.rules, to if own else play.creature(deed.who), text, {"number": deed.number})
    rolled = play.roll(f"{label} {to.id}", deed.who, dice, label)
    if dice.terms:
        play.say(f"{label}: {rolled}.")
    return rolled.total


def _drop(play: Play, effect: Effect, deed: Deed, subject: Creature) -> None:
    if subject.hp <= 0 or subject.side not in play.rules.dying.sides:
        kill(play, subject.id)
    else:
        play.change(subject.id, hp=0, temp_hp=0)
        play.say(f"{subject.name} drops to 0 HP.")
        play.then_apply(play.rules.dying.on_drop, Deed(subject.id, ""))


def _push(play: Play, effect: Effect, deed: Deed, subject: Creature) -> None:
    way = away_from(play.creature(deed.who), subject)
    push(play, subject.id, way, amount(play, deed, effect.level or "5", "Push", subject))


def _stagger(play: Play, effect: Effect, deed: Deed, subject: Creature) -> None:
    rolled, way = roll_direction(play, subject.id)
    play.say(f"{subject.name} staggers: {rolled}, counted clockwise from north.")
    push(play, subject.id, way, FEET_PER_SQUARE)


def _fall(play: Play, effect: Effect, deed: Deed, subject: Creature) -> None:
    if subject.elevation > 0:
        plans = answers(play, subject.id, None, "falling")
        if plan := choose(play, "falling", plans, f"{subject.name} is falling.", "Fall"):
            play.then(Perform(plan.deed))
        else:
            come_down(play, subject.id, 1)


def _sink(play: Play, effect: Effect, deed: Deed, subject: Creature) -> None:
    height = max(0, subject.elevation - amount(play, deed, effect.level, "Sinking", subject))
    play.change(subject.id, elevation=height)
    play.say(f"{subject.name} sinks to a height of {play.rules.grid.length(height)}.")


def _mount(play: Play, effect: Effect, deed: Deed, subject: Creature) -> None:
    if deed.target is not None and not mount_of(play.game, subject):
        share_space(play, subject.id, play.creature(deed.target).id)
    elif subject.carried_by is not None:
        set_down(play, subject.id)


def _release(play: Play, effect: Effect, deed: Deed, subject: Creature) -> None:
    """It lets go of whoever it holds, and is free of whoever holds it."""
    if held_by(play.game, subject) and not holder_of(play.game, subject):
        let_go(play, subject.id)
    lose(play, subject.id, lambda condition: rule_of(play.game, condition.name).needs_source)


def _delay(play: Play, effect: Effect, deed: Deed, subject: Creature) -> None:
    fight = play.fight
    own, ahead = find(fight.order, subject.id), find(fight.order, deed.target)
    moved = scheduler_of(play.rules).delayed(own, ahead) if own and ahead and own is not ahead else None
    if ahead is None or moved is None:
        return
    order = list(without(fight.order, [subject.id]))
    order.insert(order.index(ahead) + 1, moved)
    paused = [id for id in fight.acting if subject.id in (id, followers(play.game).get(id))]
    play.change_fight(
        order=tuple(order), acting=tuple(id for id in fight.acting if id not in paused), begun=(*fight.begun, *paused)
    )
    play.then(Moment("advance"))


def _end_turn(play: Play, effect: Effect, deed: Deed, subject: Creature) -> None:
    if subject.id in play.fight.acting and not phase_of(play.game):
        end_turns(play, [subject.id])
        play.then(Moment("advance"))


def _step_beside(play: Play, mover: Creature, ally: Creature) -> None:
    if apart(mover, ally) <= 1:
        return
    within = reachable(play.game, mover, play.rules.movement.step)
    beside = [(feet, at) for at, feet in within.items() if apart(mover.but(at=at), ally) <= 1]
    if not beside:
        play.draft.against_rules(f"{mover.name} can't step beside {ally.name}.")
        return
    feet, at = min(beside)
    arrive(play, mover.but(at=at), (mover.at, at))
    spend_feet(play, mover.id, feet)


def _catch(play: Play, effect: Effect, deed: Deed, subject: Creature) -> None:
    declared = list(play.fight.declared)
    index = next((i for i, d in enumerate(declared) if d.target == deed.target and not d.area), None)
    if index is not None:
        _step_beside(play, subject, play.creature(deed.target))
        declared[index] = declared[index].but(target=subject.id, caught_by=True)
        play.change_fight(declared=tuple(declared))
        play.say(f"{subject.name} will take {play.creature(declared[index].who).name}'s attack.")


def _draw_attacks(play: Play, effect: Effect, deed: Deed, subject: Creature) -> None:
    drawn = (
        d.but(target=subject.id, caught_by=False) if d.who == deed.target and not d.area else d
        for d in play.fight.declared
    )
    play.change_fight(declared=tuple(drawn))
    play.say(f"{play.creature(deed.target).name} turns on {subject.name}.")


def _hide(play: Play, effect: Effect, deed: Deed, subject: Creature) -> None:
    """From each enemy that has no clear view of it."""
    game = play.game
    enemies = [c for c in game.scene.creatures if c.opposes(subject) and not traits(play.rules, c).gone]
    fooled = [c for c in enemies if not sees(game, c, subject) or cover(game, c, subject).grade != "none"]
    play.change(subject.id, detection={c.id: subject.detection.get(c.id, "unobserved") for c in fooled})
    play.say(f"{subject.name} is hidden from {', '.join(c.name for c in fooled) or 'nobody: all have a clear view'}.")


def _search(play: Play, effect: Effect, deed: Deed, subject: Creature) -> None:
    feet = amount(play, deed, effect.level or "120", "Search", subject)
    for other in play.game.scene.creatures:
        state = other.detection.get(subject.id)
        if state and (effect.do == "reveal" or state == "undetected") and distance(play.game, subject, other) <= feet:
            rest = {id: kept for id, kept in other.detection.items() if id != subject.id}
            play.change(other.id, detection=rest if effect.do == "reveal" else {**rest, subject.id: "unobserved"})
            play.say(f"{subject.name} {'finds' if effect.do == 'reveal' else 'senses'} {other.name}.")


def _move_area(play: Play, effect: Effect, deed: Deed, subject: Creature) -> None:
    owned = [a for a in play.game.scene.areas if a.owner == subject.id and a.area.at is not None]
    placed = find(owned, deed.number) or (owned[-1] if owned else None)
    to = deed.area.at if deed.area else deed.square and centre(deed.square)
    if placed and to:
        shift_area(play, placed.id, to)


def shift_area(play: Play, id: int, to: tuple[float, float]) -> None:
    placed = find(play.game.scene.areas, id)
    if placed is None or placed.area.at is None:
        return
    (x, y), toward = placed.area.at, placed.area.toward
    area = placed.area.but(at=to, pointer=None, toward=toward and (toward[0] + to[0] - x, toward[1] + to[1] - y))
    play.draft.change_scene(areas=put(play.game.scene.areas, placed.but(area=area)))
    play.say(f"{placed.name or 'The area'} moves.", secret=placed.hidden)


def _opportunity(play: Play, effect: Effect, deed: Deed, subject: Creature) -> None:
    giver = play.creature(deed.target if subject.id == deed.who else deed.who)
    play.then(React(subject.id, giver.id, effect.of or "provoked", f"{giver.name} leaves an opening"))


def _usage_die(play: Play, effect: Effect, deed: Deed, subject: Creature) -> None:
    """The condition's level is the size of its die. What it shows is damage, and a low face makes it smaller."""
    faces = min(max(condition_level(play.rules, subject, effect.of), 1), max(_USAGE_DICE))
    if subject.has(effect.of):
        rolled = play.roll("usage", subject.id, Dice((Term(1, faces),)), f"{effect.of.capitalize()} damage")
        hurt(play, subject.id, rolled.total, effect.type, [f"Usage die: {rolled}."], direct=effect.direct)
        if rolled.total <= _DEPLETES_ON:
            level = condition_level(play.rules, subject, effect.of)
            lower(play, subject.id, effect.of, level - next((size for size in _USAGE_DICE if size < faces), 0))


def _clear_conditions(play: Play, effect: Effect, deed: Deed, subject: Creature) -> None:
    lose(play, subject.id, lambda c: c.name != play.rules.dying.dead and c.name not in play.rules.dying.conditions)


def revert(play: Play, subject: Creature) -> None:
    if subject.true_form:
        play.say(f"{subject.name} returns to its true form.")
        take_form(play, subject, subject.true_form, None)


def take_form(play: Play, subject: Creature, form: Creature, true_form: Creature | None) -> None:
    """The body changes; hit points, conditions and the mind stay."""
    body = ("size", "wide", "speed", "speeds", "reach", "dr", "resist", "vulnerable", "immune", "absorb", "attacks")
    changes = {name: getattr(form, name) for name in (*body, "darkvision", "icon", "picture")}
    shaped = subject.but(**changes, squeezing=False, true_form=true_form)
    at = subject.at if shaped.span <= subject.span else free_square_near(play.game, shaped, subject.at)
    if at is None:
        raise Refusal(f"There is no room for {subject.name} in that shape.")
    play.change(subject.id, **changes, squeezing=False, true_form=true_form, at=at)


MECHANISMS: dict[Mechanism, Callable[[Play, Effect, Deed, Creature], None]] = {
    "kill": lambda play, effect, deed, subject: kill(play, subject.id),
    "drop": _drop,
    "push": _push,
    "stagger": _stagger,
    "fall": _fall,
    "land": lambda play, effect, deed, subject: come_down(
        play, subject.id, amount(play, deed, effect.level, "Share", subject) / 100
    ),
    "sink": _sink,
    "mount": _mount,
    "hold": lambda play, effect, deed, subject: share_space(play, subject.id, deed.who),
    "release": _release,
    "delay": _delay,
    "end_turn": _end_turn,
    "catch": _catch,
    "draw_attacks": _draw_attacks,
    "hide": _hide,
    "reveal": _search,
    "notice": _search,
    "move_area": _move_area,
    "opportunity": _opportunity,
    "interrupt": lambda play, effect, deed, subject: interrupt(play, subject.id),
    "usage_die": _usage_die,
    "clear_conditions": _clear_conditions,
    "revert": lambda play, effect, deed, subject: revert(play, subject),
}
