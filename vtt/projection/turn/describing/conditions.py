"""What a condition or a trait does to whoever has it, clause by clause."""

from vtt.combat.facts.of_use import OF_USE
from vtt.combat.facts.predicates import questions
from vtt.projection.turn.describing.effects import happening, tagged_edge
from vtt.projection.turn.describing.facts import any_of, holding, provided
from vtt.projection.turn.describing.grammar import a, either, said, series, signed, spaced
from vtt.projection.turn.describing.modifiers import modifier_words
from vtt.projection.turn.describing.moments import at_events, during, until
from vtt.projection.turn.describing.voice import Voice
from vtt.rules.conditions import ConditionRule, Hindrance
from vtt.rules.effects import Save

_HINDRANCES = {
    "incapacitated": "it can't act",
    "may_move": "it can still move",
    "no_reactions": "it takes no reactions",
    "loses_turn": "it loses its turns",
    "crawling": "it crawls",
    "swimming": "it moves as if in water",
    "on_foot": "it can use no swim or climb speed",
    "leaping": "difficult ground costs it nothing extra",
    "groping": "all ground is difficult for it",
    "shares_space": "it and others can stop in each other's space",
    "phasing": "it passes through creatures and walls as difficult ground, but can't stop in them",
    "amorphous": "it passes between bars and squeezes at no extra cost",
    "away": "it is on another plane, unseen and out of reach, but keeps its turns",
    "revealed": "being invisible does nothing for it",
    "blind": "it can't see",
    "invisible": "it can't be seen",
    "gone": "it is out of the fight",
    "bodiless": "it has no body, but still sees",
}
_FLAGS = {
    "enclosed": "it and everyone but {source} have total cover from each other",
    "dragged": "it goes where {source} goes",
    "hides": "it is hidden",
    "befriends": "it takes {source} for an ally",
    "peeks": "it aims from the best square beside its own",
    "tracked": "{source} sees it even if it is hidden or invisible",
    "free_move": "its next move is free, up to as many feet as this has levels",
    "commanded": "it may act on command",
    "no_approach": "it can't move closer to {source}",
    "absorbs_hits": "each hit takes one level of this in place of HP",
    "no_healing": "it can't regain HP",
    "no_temp_hp": "it can't gain temporary HP",
    "best_healing": "dice that heal it show their top faces",
    "lingers": "it doesn't die at 0 HP",
    "grant_once": "one action uses up every level",
    "riposte": "that is only for dealing with {source}, and lapses when that one goes on",
}
_SENSES = {"see_invisible": "sees the invisible within {}", "see_in_darkness": "sees in magical darkness within {}"}
_SPEEDS = {0: "its speed is 0", 0.5: "its speed is halved", 2: "its speed is doubled"}
_ANY_DISTANCE = 10_000  # the most that a file can say
_ANYTHING = "\1"


def condition_clauses(voice: Voice, rule: ConditionRule) -> list[str]:
    own_saves = [tag for done in rule.on.values() for each in done if isinstance(each, Save) for tag in each.tags]
    return said(
        rule.when and f"this holds while {holding(voice, rule.when)}",
        rule.implies and f"it {_being_all(voice, rule.implies)}",
        *_hindrances(voice, rule),
        *(f"from level {stage.from_level}, {series(_hindrances(voice, stage))}" for stage in rule.stages),
        *_stats(voice, rule),
        *(modifier_words(voice, modifier) for modifier in rule.modifiers if tagged_edge(modifier) not in own_saves),
        *_defences(voice, rule),
        *(text.format(source=voice.source) for key, text in _FLAGS.items() if getattr(rule, key)),
        *_hooks(voice, rule),
        *_ends(voice, rule),
    )


def _being_all(voice: Voice, names: tuple[str, ...]) -> str:
    nouns = [name for name in names if voice.is_noun(name)]
    rest = [name for name in names if name not in nouns]
    return series(said(rest and f"is {series(rest)}", nouns and f"has {series(nouns)}"))


def _hindrances(voice: Voice, rule: Hindrance) -> list[str]:
    per_level = f" for each level of {voice.state}" if voice.levels(voice.state) else ""
    change = "rises" if rule.speed_per_level > 0 else "drops"
    return said(
        rule.speed_factor != 1 and _SPEEDS.get(rule.speed_factor, f"its speed is multiplied by {rule.speed_factor:g}"),
        rule.speed_per_level and f"its speed {change} by {voice.feet(abs(rule.speed_per_level))}{per_level}",
        rule.speed_at_most is not None and f"its speed is at most {voice.feet(rule.speed_at_most)}",
        rule.no_provoking
        and "its moves provoke no attacks" + (f" from {voice.source}" * (voice.source == voice.maker)),
        *(text for key, text in _HINDRANCES.items() if getattr(rule, key)),
    )


def _stats(voice: Voice, rule: ConditionRule) -> list[str]:
    tier = voice.rules.tier_name
    # A trait's own change is in the creature's figures already, so its formulas are worked out without it.
    plain = voice.but(who=voice.who and voice.who.but(conditions=(), abilities={}))
    senses = (_SENSES.get(key, f"has {spaced(key)} to {{}}").format(voice.feet(n)) for key, n in rule.senses.items())
    added: dict[str, list[str]] = {}
    for key, text in rule.fields.items():
        added.setdefault(signed(plain.amount(text)), []).append(voice.field(key))
    return said(
        *(f"{amount} to its {series(fields)}" for amount, fields in added.items()),
        *(_set(plain, key, text, "at least ") for key, text in rule.least.items()),
        *(f"{_set(plain, key, text, 'at least ')} with everything added" for key, text in rule.floor.items()),
        rule.light and f"it sheds {voice.light(rule.light)}",
        *(_set(plain, key, text, "") for key, text in rule.sets.items()),
        rule.senses and f"it {series(senses)}".replace(f"within {voice.feet(_ANY_DISTANCE)}", "at any distance"),
        *(_speed(voice, key, text) for key, text in rule.speeds.items()),
        rule.dr_per_level
        and f"{rule.dr_per_level:+} {voice.rules.damage.dr_name}{' for each level' * bool(voice.levels(voice.state))}",
        *(
            f"{n:+} {voice.field(key).lower()} each turn{' for each level' * bool(voice.levels(voice.state))}"
            for key, n in rule.pools_per_level.items()
        ),
        rule.range_bands and f"its ranged attacks lose {rule.range_bands} of their range bands",
        rule.slow_die and f"its actions take effect {voice.amount(rule.slow_die)} turns later",
        rule.healing_bonus
        and f"its abilities of {tier} 1 or higher heal an extra {voice.of_any_use().figure(rule.healing_bonus)}",
        rule.grants and f"it has {a(voice.field(rule.grants).lower())} to use on anyone's turn",
        rule.grant_cost and f"using that takes its {series(voice.field(key).lower() for key in rule.grant_cost)}",
    )


def _set(voice: Voice, key: str, formula: str, bound: str) -> str:
    field = voice.rules.fields.get(key)
    if key == voice.rules.attack.per_action:
        return f"one action buys it {bound}{voice.amount(formula)} attacks"
    if field and field.type == "flag" and field.label.partition(" ")[0].endswith("s") and voice.number(formula):
        return f"it {field.label.lower()}"
    if field and field.type == "flag":
        return f"it counts as {'' if voice.number(formula) else 'not '}“{field.label}”"
    return f"its {voice.field(key)} is {bound}{voice.amount(formula)}"


def _speed(voice: Voice, key: str, formula: str) -> str:
    feet = voice.feet(formula)
    return f"it has a {key} speed {'of' if feet[0].isdecimal() else 'equal to'} {feet}".replace("speed speed", "speed")


def _defences(voice: Voice, rule: ConditionRule) -> list[str]:
    known, damage = {*voice.rules.conditions, *voice.ability.conditions}, voice.rules.damage
    others = [name for name in rule.immune if damage.closed and name.partition(" ")[0] not in (*damage.types, "all")]
    conditions = [name for name in rule.immune if name in known or name in others]
    states = [name for name in conditions if not voice.is_noun(name)]
    being = either(said(*filter(voice.is_noun, conditions), states and f"being {either(states)}"))
    giver = voice.but(act="the effect").turned("the one who causes it")
    types = [name for name in rule.immune if name not in conditions]
    return said(
        rule.resist and f"it resists {_damage(rule.resist)}",
        rule.vulnerable and f"it is vulnerable to {_damage(rule.vulnerable)}",
        types and f"it is immune to {_damage(tuple(types))}",
        conditions and f"it is immune to {being} {provided(giver, rule.immune_when)}".rstrip(),
        *(f"once a turn, it takes {voice.amount(text)} less {kind} damage" for kind, text in rule.soaks.items()),
        "kill" in rule.shrugs and "an effect that would kill it outright ends this instead",
        "drain" in rule.shrugs and "its HP maximum can't be lowered",
        rule.proof and f"it is unaffected by {_anything(voice.turned('the one who uses it'), rule.proof)}",
        rule.forbids and f"it can't use {_anything(voice, rule.forbids)}",
    )


def _damage(types: tuple[str, ...]) -> str:
    by_exception: dict[str, list[str]] = {}
    for kind, _, unless in (text.partition(" unless ") for text in types):
        by_exception.setdefault(unless, []).append(kind)
    return series(f"{series(kinds)} damage{f' unless {but}' if but else ''}" for but, kinds in by_exception.items())


def _anything(voice: Voice, facts: tuple[str, ...]) -> str:
    asked, text = questions(*facts), any_of(voice.but(act=_ANYTHING), facts)
    if any(fact == "willed" for fact in facts):
        return "anything"
    if all(q.key == "action" and not q.negated for q in asked):
        return text.removeprefix(f"{_ANYTHING} is ")
    if all(q.key in OF_USE for q in asked) and text.startswith(_ANYTHING):
        text = "anything that" + text.replace(f" {_ANYTHING}", "")[1:]
        return (
            text.replace("that is not ", "but ", 1)
            if all(q.negated and q.key != "like" for q in asked) and " is " not in text[17:]
            else text
        )
    return f"an ability if {text.replace(_ANYTHING, 'that ability')}"


def _hooks(voice: Voice, rule: ConditionRule) -> list[str]:
    alike: dict[str, list[str]] = {}
    for event, done in rule.on.items():
        alike.setdefault(happening(during(voice, event), done), []).append(event)
    of_source = voice.but(it=voice.source)
    return [
        *(f"{at_events(voice, events)}{_then(text)}" for text, events in alike.items() if text),
        *(
            f"{at_events(of_source, (event,))}{_then(happening(voice.but(other=voice.source), done))}"
            for event, done in rule.on_source.items()
        ),
    ]


def _then(text: str) -> str:
    return f"{':' if ';' in text or text.startswith(('if ', 'unless ')) else ','} {text}"


def _ends(voice: Voice, rule: ConditionRule) -> list[str]:
    dc = voice.figure("dc" if voice.names.get("dc") else rule.dc or "dc")
    save = a(f"{f'DC {dc} ' * dc.isdecimal()}{voice.save(rule.save or voice.ability.save)}")
    worse = happening(voice.but(other=voice.source), rule.worsens)
    endings = said(
        rule.ends_on and at_events(voice, rule.ends_on),
        rule.needs_source and f"when {voice.source} can't act or leaves",
    )
    limit = f"{rule.limit}{f' less {voice.amount(rule.limit_less)}' if rule.limit_less else ''}"
    return said(
        rule.limit and f"its level is at most {limit}",
        rule.first_level > 1 and f"it starts at level {rule.first_level}",
        rule.repeat and f"it makes {save} {at_events(voice, rule.repeat)}, and a success ends this",
        rule.repeat and worse and f"on a failure, instead of this, {worse}",
        rule.dc and not rule.repeat and f"its DC is {dc}",
        rule.ends_if and f"this ends as soon as {holding(voice.but(other=voice.source), rule.ends_if)}",
        rule.until and f"this lasts {until(voice, rule.until)}",
        endings and f"this ends {either(endings)}",
        rule.stays and (voice.ability.lasts or voice.ability.concentration) and "this outlasts the ability",
    )
