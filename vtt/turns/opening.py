"""The roll that opens a fight, and each creature's place in the order."""

from itertools import filterfalse

from vtt.combat.facts.situation import Situation
from vtt.combat.play import Play
from vtt.combat.rolls.modifiers import tally
from vtt.combat.rolls.telling import Expected
from vtt.combat.triggers import emit
from vtt.dice.notation import Dice
from vtt.memo import memo
from vtt.model.abilities import abilities_of, ability_key, armed
from vtt.model.creature import Creature, TurnSoFar
from vtt.model.events import Joined
from vtt.model.fight import Slot
from vtt.model.floors import everyone
from vtt.model.game import Game
from vtt.model.gear import weapons_of
from vtt.model.record import find, without
from vtt.model.stats import attack_names, formula, number
from vtt.model.tasks import Moment, Open
from vtt.model.traits import traits
from vtt.rules.abilities import Ability
from vtt.rules.ruleset import Ruleset
from vtt.turns.fighters import phase_of
from vtt.turns.pools import first_pools
from vtt.turns.schedulers import scheduler_of

_ANY_ATTACK = Ability("")


def _names(rules: Ruleset, creature: Creature, using: str) -> dict[str, int | Dice]:
    """`trait` is the field named, or that of the attack or the ability named, or else that of its first attack."""
    if using in rules.fields:
        return {"bonus": 0, "trait": number(rules, creature, using)}
    weapons = weapons_of(rules, creature)
    weapon = next((weapon for weapon in weapons if ability_key(weapon.name) == using), weapons[0])
    own = abilities_of(rules, creature)[using] if using in creature.abilities else armed(_ANY_ATTACK, weapon)
    return attack_names(rules, creature, own)


def rank(game: Game, slot: Slot) -> tuple[bool, int, int, bool]:
    """Sorts first those who act first."""
    creature, turns = game.anyone(slot.id), game.rules.turns
    if slot.initiative is None:
        sides = [side for phase in turns.phases if not phase.opening for side in phase.sides] + ["party", "npc", "foe"]
        return True, sides.index(creature.side), slot.id, False
    tie = _tie(game.rules, creature, "") if slot.tie is None else slot.tie
    return False, -slot.initiative, -tie, creature.side != turns.ties_to


@memo(1024)
def _tie(rules: Ruleset, creature: Creature, using: str = "") -> int:
    return number(rules, creature, rules.turns.tie, _names(rules, creature, using))


def place(play: Play, slot: Slot) -> None:
    """Put it where its initiative belongs, and leave the others as the GM has arranged them."""
    order, own = without(play.fight.order, [slot.id]), rank(play.game, slot)
    present = {creature.id for creature in everyone(play.game)}
    index = next(
        (i for i, other in enumerate(order) if other.id in present and rank(play.game, other) > own), len(order)
    )
    play.change_fight(order=(*order[:index], slot, *order[index:]))


def open_fight(play: Play, task: Open) -> None:
    """One roll at a time, so that each shows in the log before the next is asked for."""
    turns = play.rules.turns
    scheduler = scheduler_of(play.rules)
    leader = find(play.fight.order, task.after)
    rolls = bool(turns.roll) and scheduler.rolls_for(task) and not leader
    unrolled = (creature for id in filterfalse(task.totals.__contains__, task.who) for creature in play.present([id]))
    for creature in unrolled if rolls else ():
        earns = not turns.opening_target or (creature.id not in task.surprised and traits(play.rules, creature).can_act)
        if creature.side in turns.roll_sides and earns:
            using = task.using.get(creature.id, "")
            dice, why = _initiative(play.game, creature.id, using)
            expected = _expected_initiative(creature.id, using)
            rolled = play.roll(f"opening {creature.id}", creature.id, dice, turns.roll_name, why, expected=expected)
            play.say(f"{creature.name}, {turns.roll_name}: {rolled}.", why)
            play.then(task.but(totals={**task.totals, creature.id: rolled.total}))
            return
    creatures = play.anywhere(task.who)
    slots = [Slot(c.id, task.totals.get(c.id) if scheduler.has_initiative else None) for c in creatures]
    if task.conflict:
        ties = {c.id: _tie(play.rules, c, task.using[c.id]) for c in creatures if c.id in task.using}
        _conflict(play, [slot.but(tie=ties.get(slot.id)) for slot in slots])
    elif task.joining:
        for slot in slots:
            _join(play, slot, leader)
    else:
        _begin(play, task, creatures, slots)


def _initiative(game: Game, who: int, using: str) -> tuple[Dice, list[str]]:
    rules, creature = game.rules, game.scene.creature(who)
    modifiers = tally(Situation(game, creature), "initiative")
    dice = formula(rules, creature, rules.turns.roll, _names(rules, creature, using))
    return dice.with_edge(modifiers.edge) + modifiers.bonus, modifiers.why


def _expected_initiative(who: int, using: str) -> Expected:
    return Expected(lambda known: _initiative(known, who, using)[0], (who,))


def _equip(play: Play, id: int, *, mid_round: bool) -> None:
    pools = first_pools(play.game, play.creature(id), mid_round=mid_round)
    play.change(id, pools=pools, diagonals=0, so_far=TurnSoFar())
    emit(play, Joined(id))


def _begin(play: Play, task: Open, creatures: list[Creature], slots: list[Slot]) -> None:
    slots += [slot for slot in play.fight.order if slot.id not in task.who]  # those who joined during the rolls
    play.change_fight(order=tuple(sorted(slots, key=lambda slot: rank(play.game, slot))))
    for creature in creatures:
        _equip(play, creature.id, mid_round=False)
    scheduler_of(play.rules).open(play, task, creatures)


def _join(play: Play, slot: Slot, leader: Slot | None) -> None:
    order = play.fight.order
    if find(order, slot.id):
        return
    if leader:
        behind = order.index(leader) + 1
        play.change_fight(order=(*order[:behind], slot.but(initiative=leader.initiative), *order[behind:]))
    else:
        place(play, slot)
    phase = phase_of(play.game)
    _equip(play, slot.id, mid_round=not (phase and phase.opening))
    play.say(f"{play.creature(slot.id).name} joins the fight.")
    scheduler, absent = scheduler_of(play.rules), play.fight.absent.get(slot.id)
    if absent:
        play.change(slot.id, pools=absent.pools)
    (scheduler.rejoined if absent and absent.had_turn else scheduler.joined)(play, slot.id)
    if not play.between_turns:
        play.then(Moment("advance"))


def _conflict(play: Play, slots: list[Slot]) -> None:
    """The winner goes first, even if the loser's turn had begun."""
    for slot in slots:
        if find(play.fight.order, slot.id) and slot.id not in play.fight.done:
            place(play, slot)
    fight = play.fight
    ranked = [slot.id for slot in fight.order if slot.initiative is not None and slot.id not in fight.done]
    play.say(f"In conflict, from first to last: {', '.join(c.name for c in play.anywhere(ranked)) or 'nobody'}.")
    if any(id in (*fight.acting, fight.picked) for id in ranked[1:]) and ranked[0] not in fight.acting:
        play.change_fight(acting=(), picked=None, begun=fight.begun + fight.acting)
        play.then(Moment("advance", ranked[0]))
