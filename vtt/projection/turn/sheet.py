"""A creature's stat block, laid out for its turn."""

from collections import Counter
from collections.abc import Hashable
from itertools import groupby
from typing import Literal

from msgspec.structs import replace

from vtt.advice.allowed import why_not
from vtt.advice.choices import offer_key
from vtt.combat.rolls.plans import Plan
from vtt.errors import BadLine
from vtt.memo import memo_by, stamp
from vtt.model.abilities import abilities_of, is_own, takes_slot
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.standing import standing
from vtt.projection.turn.defences import defence_sections
from vtt.projection.turn.describing import headline, in_full
from vtt.projection.turn.offers import (
    GENERAL,
    INTERRUPT,
    fault_text,
    icon_of,
    label_of,
    passed_over,
    plan_for,
    price,
    ranked_keys,
)
from vtt.projection.turn.routines import routine_sections
from vtt.rules.abilities import Ability
from vtt.rules.effects import Heal
from vtt.rules.ruleset import Ruleset
from vtt.turns.limits import left_of, most_uses, slots_left
from vtt.turns.order import on_turn
from vtt.view.sheet import Entry, EntryState, Section

YOURS = "Yours to rule"
GENERAL_ACTIONS = "General actions"

_ENOUGH = 4  # attacks and abilities of its own, with which it can do without everyone's actions on show


def sheet(game: Game, who: int, unfolded: bool = False) -> tuple[Section, ...]:
    creature = game.scene.creature(who)
    folds = len(creature.attacks) + len(creature.abilities) >= _ENOUGH
    keys = ranked_keys(game, creature, general=unfolded or not folds)
    defences, abilities = _sections(game, creature, keys, "" if not folds else "unfolded" if unfolded else "folded")
    try:
        routines = routine_sections(game, creature)
    except BadLine:
        routines = []
    return (*defences, *routines, *abilities)


def _apart_from_its_turn(game: Game, creature: Creature, *layout: Hashable) -> Hashable:
    return stamp(game.rules), stamp(standing(creature)), creature.id in on_turn(game), layout


@memo_by(_apart_from_its_turn, 256)
def _sections(
    game: Game, creature: Creature, keys: tuple[tuple[int, str], ...], fold: Literal["", "folded", "unfolded"]
) -> tuple[tuple[Section, ...], tuple[Section, ...]]:
    abilities = _abilities(game, creature, keys, [Section(fold, GENERAL_ACTIONS)] if fold else [])
    return tuple(defence_sections(game.rules, creature)), tuple(abilities)


def _abilities(game: Game, creature: Creature, keys: tuple[tuple[int, str], ...], fold: list[Section]) -> list[Section]:
    rules = game.rules
    first, spells, timeless, general = (list[Plan]() for _ in range(4))
    for rank, plan in ((rank, plan_for(game, creature.id, key)) for rank, key in keys):
        if rank == GENERAL:
            general.append(plan)
        elif rank != INTERRUPT and is_out_of_turn(plan.ability) and plan.use.action in creature.abilities:
            timeless.append(plan)
        else:
            (spells if plan.ability.slot and plan.use.action in creature.abilities else first).append(plan)
    # On its own turn, what it can do only on those of others needs no buttons.
    waiting = creature.id in on_turn(game) and all(plan.situation.unmet(plan.ability.requires) for plan in timeless)
    sections = [
        Section("tiles", "", tuple(map(entry_of, first))),
        *_spell_figures(spells),
        *_spell_sections(rules, creature, spells),
        *(replace(each, style="words") if waiting else each for each in timeless_sections(timeless)),
        *_worded(rules, creature),
        *fold,
    ]
    for group in dict.fromkeys(plan.ability.group for plan in general):
        members = tuple(entry_of(plan) for plan in general if plan.ability.group == group)
        sections.append(Section("tiles", "" if sections[-1].style == "unfolded" else group, members))
    return sections + _left_to_the_gm(rules, creature, (*first, *timeless))


def numbered(sections: tuple[Section, ...]) -> list[Entry]:
    """In the order of the number keys."""
    return [entry for section in sections if section.style == "tiles" for entry in section.entries]


def entry_of(plan: Plan, mark: str = "") -> Entry:
    ability, harms = plan.ability, plan.is_attack or plan.deals_damage
    own = plan.is_strike or is_own(plan.who, plan.use.action)
    heals = any(isinstance(each, Heal) for each in (*ability.on_hit, *ability.effects))
    return Entry(
        label_of(plan),
        plan.who.id,
        offer_key(plan.use),
        icon_of(plan),
        mark,
        harms,
        own and bool(harms or heals or ability.save or ability.area),
        bool(ability.manual),
        passed_over(plan),
    )


def entry_state(game: Game, entry: Entry, *, priced: bool = True) -> EntryState:
    plan = plan_for(game, entry.who, entry.key)
    try:
        figures = headline(plan) if priced and entry.wide else ""
        return EntryState(price(plan) if priced else "", figures, why_not(plan))
    except BadLine as error:
        return EntryState(why_not=fault_text(error))


def entry_tip(game: Game, entry: Entry) -> list[str]:
    """Its name, and then all that there is to say of it."""
    plan = plan_for(game, entry.who, entry.key)
    ability, chosen = plan.ability, not plan.ability.trigger and plan.ability.timing != "always"
    try:
        own = plan.is_strike or is_own(plan.who, plan.use.action)
        words = in_full(plan) if own else ability.text
        cost, objection = (price(plan), why_not(plan)) if chosen and not ability.multiattack else ("", "")
    except BadLine as error:
        words, cost, objection = "", "", fault_text(error)
    lines = [label_of(plan), cost, words, "" if ability.text.lower() in words.lower() else ability.text]
    lines += [f"{YOURS}: {ability.manual}"] if ability.manual not in words else []
    return [line for line in (*lines, objection) if line]


def is_out_of_turn(ability: Ability) -> bool:
    """It is chosen on anyone's turn, and only so often, as a legendary action is."""
    return ability.timing == "any" and not ability.trigger and bool(ability.uses)


def timeless_sections(plans: list[Plan], owner: str = "") -> list[Section]:
    """Those that share their uses are together, under the name of their kind."""
    found = []
    for counter, group in groupby(sorted(plans, key=lambda p: p.ability.counter), lambda p: p.ability.counter):
        members = list(group)
        first, rules = members[0], members[0].rules
        kind = next((kind.label for kind in rules.kinds.values() if counter and kind.counter == counter), "")
        name = f"{kind}s" if kind else counter.capitalize() or "At any time"
        left = _count(rules, first.who, first.use.action, first.ability) if counter else ""
        title = f"{owner}: {name.lower()} {left}" if owner else f"{name} {left}"
        found.append(Section("chips", title.strip(), tuple(entry_of(p, _uses_mark(p, counter)) for p in members)))
    return found


def _uses_mark(plan: Plan, counter: str) -> str:
    if not counter:
        return _count(plan.rules, plan.who, plan.use.action, plan.ability)
    return f"×{plan.ability.takes}" if isinstance(plan.ability.takes, int) and plan.ability.takes > 1 else ""


def _count(rules: Ruleset, creature: Creature, key: str, ability: Ability) -> str:
    """Such as "2/3". Empty where there is no limit."""
    try:
        left, most = left_of(rules, creature, key, ability), most_uses(rules, creature, ability)
    except BadLine:
        return ""
    return "" if left is None else f"{left}/{most}" if most else "spent"


def _spell_figures(spells: list[Plan]) -> list[Section]:
    dcs = {plan.ability.dc: plan for plan in spells if plan.ability.save}
    bonuses = {plan.ability.bonus: plan for plan in spells if plan.is_attack and not plan.weapon}
    try:
        parts = [f"DC {plan.dc}" for plan in dcs.values()]
        parts += [f"{plan.dice(text).constant:+} to hit" for text, plan in bonuses.items()]
    except BadLine:
        return []  # the spell itself says what is wrong with it
    return [Section("chips", f"Spells: {', '.join(dict.fromkeys(parts))}")] if parts else []


def _spell_sections(rules: Ruleset, creature: Creature, spells: list[Plan]) -> list[Section]:
    """One that isn't paid for as most are is marked with the initial of its pool, and concentration with its own."""
    usual = Counter(tuple(plan.ability.cost) for plan in spells).most_common(1)
    levels: dict[int, list[Entry]] = {tier: [] for tier, most in enumerate(creature.slots, 1) if most}
    for plan in spells:
        ability = plan.ability
        count = _count(rules, creature, plan.use.action, ability)
        pools = [rules.pools[key].label for key in ability.cost if key in rules.pools and key not in usual[0][0]]
        names = (*pools, *([rules.turns.concentration] * ability.concentration))
        mark = " ".join(filter(None, ("".join(name[:1].upper() for name in names), count)))
        levels.setdefault(ability.tier if takes_slot(ability) else 0 if count else -1, []).append(entry_of(plan, mark))
    left, found = slots_left(creature), []
    for tier, entries in sorted(levels.items()):
        slots = f"{left[tier - 1]}/{creature.slots[tier - 1]}" if 0 < tier <= len(left) else "0/0"
        title = {-1: "At will", 0: "Limited"}.get(tier, f"{rules.tier_name.capitalize()} {tier}: {slots}")
        found.append(Section("chips", title, tuple(entries), runs_on=tier <= 0 or not entries))
    return found


def _worded(rules: Ruleset, creature: Creature) -> list[Section]:
    """What is never chosen from the panel."""
    lists: dict[str, list[Entry]] = {"Reactions": [], "Traits": []}
    for key, ability in abilities_of(rules, creature).items():
        if not is_own(creature, key):
            break  # its own come first
        if (ability.trigger or ability.timing == "always") and not ability.multiattack:
            priced = any(ability.cost.values()) or takes_slot(ability)
            label = f"{ability.label} {_count(rules, creature, key, ability)}".strip()
            entry = Entry(label, creature.id, key, partly=bool(ability.manual))
            lists["Reactions" if ability.trigger and priced else "Traits"].append(entry)
    return [Section("words", title, tuple(entries), runs_on=True) for title, entries in lists.items() if entries]


def _left_to_the_gm(rules: Ruleset, creature: Creature, plans: tuple[Plan, ...]) -> list[Section]:
    """Spells are many, so theirs is told as each is pointed at or cast."""
    own = (each for key, each in abilities_of(rules, creature).items() if key in creature.abilities and not each.slot)
    parts = {each.label: each.manual for each in own if each.manual}
    parts |= {label_of(plan): plan.ability.manual for plan in plans if plan.ability.manual}
    alike: dict[str, list[str]] = {}
    for label, text in parts.items():
        alike.setdefault(text, []).append(label)
    entries = tuple(Entry(f"{', '.join(labels)}: {text}") for text, labels in alike.items())
    return [Section("words", YOURS, entries)] if entries else []
