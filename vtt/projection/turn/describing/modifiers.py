"""Modifiers as clauses, such as "advantage on its Dex saves against magical effects"."""

from msgspec.structs import replace

from vtt.combat.facts.predicates import Question, alternatives
from vtt.model.abilities import abilities_of
from vtt.projection.turn.describing.facts import holding, provided
from vtt.projection.turn.describing.grammar import a, distinct, either, said, series, signed, spaced
from vtt.projection.turn.describing.voice import Voice
from vtt.rules.modifiers import Modifier, Part

_ROLLS = {
    "attack": "attacks",
    "check": "checks",
    "save": "saves",
    "defence": "defence rolls",
    "initiative": "initiative rolls",
    "damage": "attacks and abilities that deal damage",
    "use": "abilities",
    "aimed": "attacks and targeted abilities",
}


def modifier_words(voice: Voice, modifier: Modifier, *, own_roll: bool = False) -> str:
    """With `own_roll` it is the ability's own, and not a creature's."""
    asking = voice.but(act="the attack" if modifier.on == ("attack",) else "the ability")
    if modifier.against:
        asking = asking.turned(
            "the attacker"
            if modifier.on == ("attack",)
            else "the one who rolls"
            if "save" in modifier.on or "check" in modifier.on
            else "whoever uses it"
        )
    elif "save" in modifier.on and own_roll and voice.ability.save:
        asking = asking.turned(voice.other)
    elif "save" in modifier.on:
        asking = asking.but(other="the save's source", act="the effect")
    rolls, when = ("", modifier.when) if own_roll else _rolls(voice, modifier)
    if own_roll and modifier.on == ("save",):
        rolls = "saves against this"
    elif rolls:
        rolls = f"{rolls} against {voice.it}" if modifier.against else f"{voice.its} {rolls}"
    if modifier.aura:
        rolls += f", and those of allies within {voice.feet(modifier.aura)} while {voice.it} can act"
    text = series(_changes(voice, asking, modifier, rolls))
    if modifier.times:
        key, _, name = modifier.times.partition(":")
        text += (
            f", for each {f'level of {name}' if key == 'self' else f'count of “{holding(asking, (modifier.times,))}”'}"
        )
        text += f" up to {modifier.most}" if modifier.most else ""
    text += f" (only the best {modifier.kind} bonus counts)" if modifier.kind else ""
    return " ".join(said("once a turn," * bool(modifier.once), text, provided(asking, when))) if text else ""


def _added(voice: Voice, formula: str, unit: str = "") -> str:
    figure = voice.figure(formula)
    return f"+({figure}) {unit}".rstrip() if " " in figure else signed(voice.amount(formula, unit))


def _parts_in_play(voice: Voice, parts: tuple[Part, ...]) -> list[Part]:
    """Without those that replace another only after an ability that the creature lacks."""
    own = {ability.once for ability in abilities_of(voice.rules, voice.who).values()} if voice.who else set()
    facts = {text for part in parts for text in part.when}
    never = {t for t in facts if t.startswith("used:") and f"not {t}" in facts and t.removeprefix("used:") not in own}
    return [
        replace(part, when=tuple(text for text in part.when if text.removeprefix("not ") not in never))
        for part in parts
        if never.isdisjoint(part.when)
    ]


def _more_damage(voice: Voice, asking: Voice, part: Part) -> str:
    amount = voice.amount(part.dice, f"{part.type} damage".strip())
    return f"{amount} ({provided(asking, part.when)})" if part.when else amount


def _rolls(voice: Voice, modifier: Modifier) -> tuple[str, tuple[str, ...]]:
    """The rolls that it bears on, named with the facts that can be said that way, and the facts that are left."""
    before, after, left = "", "", []
    kinds = series(_ROLLS.get(kind, kind) for kind in modifier.on)
    for text in modifier.when:
        entry = alternatives(text)
        plain = all(len(some) == 1 and not some[0].negated for some in entry)
        keys, names = {some[0].key for some in entry}, [some[0].about for some in entry]
        key = keys.pop() if plain and len(keys) == 1 and len(modifier.on) == 1 else ""
        saves = modifier.on == ("save",)
        if key == "action" and saves and not before and all(name in voice.rules.saves for name in names):
            before = series(distinct(voice.save(name).removesuffix(" save") for name in names))
        elif key == "rolls" and modifier.on == ("check",) and not before:
            before = series(distinct(voice.field(name).removesuffix(" modifier") for name in names))
        elif key in ("melee", "ranged") and modifier.on == ("attack",) and not before:
            before = key
        elif key == "inflicts" and saves and not after:
            after = f"against being {either(names)}"
        elif key == "tag" and saves and not after:
            after = f"against {either(map(spaced, names))} effects"
        elif plain and modifier.on[1:] and (named := _by_stat(voice, modifier, [some[0] for some in entry])):
            kinds = named
        else:
            left.append(text)
    return " ".join(said(before, kinds, after)), tuple(left)


def _by_stat(voice: Voice, modifier: Modifier, asked: list[Question]) -> str:
    """Such as "Str saves, and checks that use Str or Athletics". Empty if the facts ask anything else."""
    saves = [q.about for q in asked if q.key == "action" and q.about in voice.rules.saves]
    fields = [q.about for q in asked if q.key == "rolls"]
    if len(saves) + len(fields) < len(asked):
        return ""
    rolls = series(_ROLLS.get(kind, kind) for kind in modifier.on if kind != "save")
    which = series(distinct(voice.save(key).removesuffix(" save") for key in saves))
    stats = either(distinct(voice.field(key).removesuffix(" modifier") for key in fields))
    return ", and ".join(said(saves and f"{which} saves", fields and f"{rolls} that use {stats}"))


def _changes(voice: Voice, asking: Voice, modifier: Modifier, rolls: str) -> list[str]:
    edges, attack = ("", *voice.rules.attack.edge_names), voice.rules.attack
    gains = said(
        modifier.edge and edges[modifier.edge].lower() + " on the roll" * (not rolls),
        modifier.bonus and _added(voice, modifier.bonus) + " to the roll" * bool(modifier.damage or not rolls),
        modifier.defence and f"{signed(voice.amount(modifier.defence))} to the {attack.defence_name} to beat",
        modifier.damage and _added(voice, modifier.damage, "damage"),
        *(signed(_more_damage(voice, asking, part)) for part in _parts_in_play(voice, modifier.parts)),
        modifier.damage_edge and f"{edges[modifier.damage_edge].lower()} for the damage",
        modifier.die_step and f"damage dice one size {'larger' if modifier.die_step > 0 else 'smaller'}",
        modifier.dice and f"{voice.amount(modifier.dice)} in place of the damage dice",
        modifier.type and f"{modifier.type} in place of the damage type",
        modifier.tags and f"damage that counts as {series(modifier.tags)}",
        modifier.least_damage and f"at least {modifier.least_damage} damage",
        modifier.potent and "half damage even after a miss or a successful save",
        modifier.trait_only and "no bonus but the trait",
    )
    on, these, s = f" on {rolls}" if rolls else "", rolls or "the roll", "" if rolls else "s"
    gate = a(
        f"DC {voice.amount(modifier.gate)} {voice.save(modifier.gate_save) if modifier.gate_save else 'flat d20 roll'}"
    )
    retarget = " (or else may be turned on another creature)" * modifier.retarget
    return said(
        gains and series(gains) + on,
        modifier.critical and f"any hit is critical{on}",
        modifier.critical_from and f"a natural {modifier.critical_from} or higher is a critical hit{on}",
        modifier.fails and f"{these} fail{s} outright",
        modifier.succeeds and f"{these} succeed{s} outright",
        modifier.evades and f"where {these} would halve damage, it takes none on a success and half on a failure",
        modifier.gate and f"{these} {'are' if rolls else 'is'} wasted without first passing {gate}{retarget}",
        modifier.spare_damage and "a bonus that the roll didn't need goes to damage",
    )
