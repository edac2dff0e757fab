"""Effects as clauses, such as "the target is prone and is pushed 10 ft"."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import groupby, zip_longest

from vtt.model.abilities import ability_key
from vtt.model.conditions import rule_of
from vtt.projection.turn.describing.facts import holding, provided
from vtt.projection.turn.describing.grammar import a, either, said, series, spaced, whose
from vtt.projection.turn.describing.moments import until
from vtt.projection.turn.describing.voice import Voice
from vtt.rules import effects
from vtt.rules.effects import AnyEffect, Effects
from vtt.rules.modifiers import Modifier
from vtt.rules.turns import MOVEMENT
from vtt.tactics.wording import counted

Clause = tuple[str, str]  # a subject, if it has one, and the rest

# {party} is the other party, as the subject sees it.
MECHANISMS = {
    "kill": "dies",
    "drop": "drops to 0 HP",
    "push": "is pushed {feet}",
    "pull": "is pulled up to {feet} towards {it}",
    "teleport": "teleports to the chosen square",
    "flee": "moves up to {walk} away from {party}",
    "approach": "moves up to {walk} towards {party}",
    "revive": "comes back to life with {hp}",
    "shake": "is shaken awake",
    "disrupt": "loses the action that it is taking",
    "stagger": "staggers one square in a random direction",
    "fall": "falls, if it is in the air",
    "land": "lands, taking {level}% of the fall's damage",
    "sink": "sinks {feet}",
    "halt": "stops moving",
    "mount": "mounts or dismounts",
    "hold": "is drawn into {its} space",
    "release": "lets go of whoever it holds, or else gets free",
    "delay": "puts off its turn",
    "end_turn": "ends its turn",
    "catch": "takes an attack that was meant for an ally",
    "draw_attacks": "draws the announced attacks of {party}",
    "hide": "hides from each enemy that has no clear view of it",
    "opportunity": "gives its enemies an opening",
    "interrupt": "breaks off the action that it has under way",
    "usage_die": "takes its {of} die as damage, and the die shrinks on a 1 or 2",
    "clear_conditions": "loses all its conditions",
    "deplete": "can't use this again until it is restored",
    "dismiss": "ends an effect that it keeps up",
    "vanish": "vanishes",
}
_GEAR = {
    "held": "takes up",
    "stowed": "stows",
    "dropped": "drops",
    "broken": "breaks",
    "destroyed": "breaks past repair",
    "mended": "mends",
    "unloaded": "must reload",
    "loaded": "loads",
}
_WATCHED = {"reach": "its reach", "sight": "its sight"}


def happening(voice: Voice, done: Iterable[AnyEffect]) -> str:
    groups = []
    for when, alike in groupby(done, lambda effect: effect.when):
        clauses, condition = _clauses(voice, list(alike)), provided(voice, when)
        texts: list[str] = []
        for subject, same in groupby(clauses, lambda clause: clause[0]):
            again = not texts and voice.it != "it" and condition.partition(" ")[2].startswith(f"{subject} ")
            alone = sum(party in condition for party in (voice.it, voice.other, " it ")) == 1
            texts.append(
                f"{'it' if subject and again and alone else subject} {series(rest for _, rest in same)}".strip()
            )
        groups += [", ".join(said(condition, series(texts)))] if texts else []
    return "; ".join(groups)


def _clauses(voice: Voice, done: list[AnyEffect]) -> list[Clause]:
    """To end a condition and give it again is one thing."""
    clauses, afresh = [], False
    for effect, then in zip_longest(done, done[1:]):
        if (
            isinstance(effect, effects.Remove)
            and isinstance(then, effects.Add)
            and (effect.remove, effect.to) == ((then.add,), then.to)
        ):
            afresh = True
            continue
        subject, rest = _clause(voice, effect)
        clauses += [(subject, rest + " (in place of any earlier one)" * afresh)] if rest else []
        afresh = False
    return clauses


def by_degree(voice: Voice, outcomes: Mapping[str, Effects], scale: str) -> list[str]:
    """Such as "failure: it is prone"."""
    texts = ((degree(voice, key, scale), happening(voice, done)) for key, done in outcomes.items())
    return [f"{name}: {text}" for name, text in texts if text]


def degree(voice: Voice, key: str, scale: str) -> str:
    if scale == "attack" and key in ("success", "failure"):
        return "hit" if key == "success" else "miss"
    degrees = voice.rules.scale(scale)
    place = next((place for place, each in enumerate(degrees) if each.key == key), None)
    if place is None:
        return "if it is still hurt" if key == "hurt" else spaced(key)
    name, better = degrees[place].label or spaced(key), degrees[place - 1]
    if place and name == (better.label or better.key) and better.margin is not None:
        return f"{name} by {1 - better.margin} or more"
    return name


def choices(slots: Iterable[str], *, terse: bool = False) -> str:
    """Such as "Bite once and Claw twice", or tersely "Bite + 2 Claw"."""
    parts = []
    for slot, n in Counter(slots).items():
        names = either(name if name != name.lower() else spaced(name).title() for name in slot.split("|"))
        times = {1: "once", 2: "twice"}.get(n, f"{n} times")
        mixed = " in any mix" * ("|" in slot and n > 1)
        parts.append(f"{f'{n} ' * (n > 1)}{slot.replace('|', '/')}" if terse else f"{names} {times}{mixed}")
    return " + ".join(parts) if terse else series(parts)


def _labelled(voice: Voice, slot: str) -> str:
    actions = voice.rules.actions
    return "|".join(actions[key].label if (key := ability_key(name)) in actions else name for name in slot.split("|"))


def _subject(voice: Voice, effect: AnyEffect) -> str:
    return {
        "self": voice.it,
        "target": voice.other,
        "source": voice.source,
        "rider": f"{voice.its} rider",
        "adjacent": f"each creature within {voice.feet(5)} of {voice.it}",
        "nearest": f"the creature nearest to {voice.other}",
    }.get(effect.to, f"its {effect.to}")


def _clause(voice: Voice, effect: AnyEffect) -> Clause:
    subject = _subject(voice, effect)
    figures = voice.but(who=None, it="it") if effect.of_subject and effect.to != "self" else voice
    match effect:
        case effects.Together():
            return "", happening(voice, effect.together)
        case effects.Note():
            return "", _note(voice, effect)
        case effects.Do():
            return _mechanism(figures, effect, subject)
        case effects.Drain():
            return "", f"{whose(subject)} {voice.field(effect.drain)} drops by {figures.amount(effect.level)}"
        case effects.Lower():
            return "", f"{whose(subject)} level of {effect.lower} drops by {figures.amount(effect.level)}"
        case effects.Save():
            return subject, _save(voice, figures, effect)
    return subject, _predicate(figures, effect) + _lasting(figures, effect)


def _predicate(voice: Voice, effect: AnyEffect) -> str:
    match effect:
        case effects.Add():
            return _add(voice, effect)
        case effects.Remove():
            nouns = [name for name in effect.remove if voice.is_noun(name)]
            rest = [name for name in effect.remove if name not in nouns]
            return series(said(rest and f"is no longer {either(rest)}", nouns and f"loses {series(nouns)}"))
        case effects.Damage():
            kind = f"{effect.type} damage".strip()
            past = f" that ignores {voice.rules.damage.dr_name}" * effect.direct
            return f"takes {_so_much(voice, effect.damage, effect.dice_times, kind)}{past}"
        case effects.Heal():
            return _healing(voice, effect)
        case effects.Temp() if effect.temp.strip() == "0":
            return "loses its temporary HP"
        case effects.Temp():
            return f"gains {_so_much(voice, effect.temp, '1', 'temporary HP')}"
        case effects.Gain():
            return _gains(voice, effect.gain)
        case effects.Change():
            return series(_change(voice, key, text) for key, text in effect.change.items())
        case effects.Allow():
            return f"may use {choices(_labelled(voice, slot) for slot in effect.allow)} this turn at no cost"
        case effects.Perform():
            action = voice.rules.actions.get(effect.perform)
            return f"uses {action.label if action else spaced(effect.perform).title()} at once, at no cost"
        case effects.Gear():
            items = (f"its {voice.field(item)}{'s' * effect.every}" for item in effect.items)
            return f"{_GEAR[effect.gear]} {series(items, 'and' if effect.every else 'or')}"
        case effects.Light():
            bright, dim = effect.light
            radii = said(
                bright and f"bright light to {voice.feet(bright)}", dim > bright and f"dim light to {voice.feet(dim)}"
            )
            return f"sheds {series(radii)}" if radii else "sheds no more light"
        case effects.Summon() if any(rule_of(voice.rules, name).bodiless for name in effect.conditions):
            return "places a sensor"
        case effects.Summon():
            return f"summons {effect.summon}" + (f" ({series(effect.conditions)})" if effect.conditions else "")
        case effects.Shift():
            return f"takes the shape of {effect.shift}"
    return ""


def _healing(voice: Voice, effect: effects.Heal) -> str:
    if effect.heal == "max_hp" and (effect.to == "self" or effect.of_subject):
        return "regains all its HP"
    text = _so_much(voice, effect.heal, effect.dice_times, "HP")
    return f"{'regains' if text.startswith('HP') else 'heals'} {text}"


def _so_much(voice: Voice, formula: str, times: str, unit: str) -> str:
    if (n := voice.number(times)) is None:
        return f"{voice.amount(formula, unit)}, with the dice taken {voice.figure(times)} times"
    if n != 1 or voice.growth(times):
        more = (
            f" (+{voice.dice(formula).terms[0]} {voice.per_tier()})"
            if voice.growth(times) and voice.dice(formula).terms
            else ""
        )
        return f"{voice.dice(formula).with_more(min(max(n, 0), 100))} {unit}{more}"
    figure = voice.figure(formula)
    return f"{unit} equal to {voice.amount(formula)}" if " " in figure else voice.amount(formula, unit)


def _add(voice: Voice, effect: effects.Add) -> str:
    text = voice.being(effect.add) + (f" {voice.amount(effect.level)}" if effect.level else "")
    if effect.level and voice.is_noun(effect.add) and effect.add.endswith("s"):
        text = f"gains {voice.amount(effect.level)} {'of the ' * (voice.number(effect.level) == 1)}{effect.add}"
    held = rule_of(voice.rules, effect.add).dragged
    dc = effect.dc or ("dc" if held and effect.add in voice.ability.conditions else "")
    notes = said(
        effect.at_least and f"at least {effect.at_least}",
        dc and f"{'escape ' * held}DC {voice.amount(dc)}",
        effect.watch and f"an enemy's move pauses as it comes into {_WATCHED[effect.watch]}",
        effect.only and "only for the action named",
        effect.from_threats and "once for each enemy that threatens it",
    )
    return f"{text} ({', '.join(notes)})" if notes else text


def _lasting(voice: Voice, effect: AnyEffect) -> str:
    if not isinstance(effect, effects.Lasting):
        return ""
    if effect.rounds:
        return f" for {voice.time(effect.rounds)}"
    return f" {until(voice, effect.until)}" if effect.until else ""


def _gains(voice: Voice, pools: Mapping[str, str]) -> str:
    lost = [key for key, formula in pools.items() if (voice.number(formula) or 0) < 0 and _is_all(voice, key, formula)]
    names = series("movement" if _is_move(voice, key) else voice.field(key).lower() for key in lost)
    return series(
        said(lost and f"loses its {names}", *(_gain(voice, *each) for each in pools.items() if each[0] not in lost))
    )


def _is_all(voice: Voice, key: str, formula: str) -> bool:
    pool = voice.rules.pools.get(key)
    return pool is not None and pool.amount.isdecimal() and int(pool.amount) + voice.dice(formula).constant <= 0


def _is_move(voice: Voice, key: str) -> bool:
    """The pool buys nothing else."""
    return key in voice.rules.movement.cost and not any(key in each.cost for each in voice.rules.actions.values())


def _gain(voice: Voice, key: str, formula: str) -> str:
    n, label = voice.number(formula), voice.field(key).lower()
    if key == MOVEMENT:
        feet = voice.but(it="it").feet(formula)
        verb, of = "loses" if feet[0] == "-" else "gains", "of" if feet.endswith(("ft", " m")) else "in"
        return f"{verb} {feet.removeprefix('-')} {of} movement"
    if n is None:
        return f"gains {voice.amount(formula, label)}"
    if n == 1 and _is_move(voice, key):
        return "gains its speed in movement"
    return f"{'gains' if n >= 0 else 'loses'} {a(label) if abs(n) == 1 else counted(abs(n), label)}"


def _change(voice: Voice, key: str, formula: str) -> str:
    amount = voice.amount(formula)
    return f"has its {voice.field(key)} {'lowered' if amount[0] == '-' else 'raised'} by {amount.removeprefix('-')}"


def tagged_edge(modifier: Modifier) -> str:
    """The tag of the saves that it gives an edge on, if that is all that it does."""
    only = modifier.edge and modifier == Modifier(modifier.label, ("save",), modifier.when[:1], edge=modifier.edge)
    return modifier.when[0].removeprefix("tag:") if only and modifier.when else ""


def _save(voice: Voice, figures: Voice, effect: effects.Save) -> str:
    name, dc = voice.save(effect.save), figures.amount(effect.dc)
    bounds = said(effect.at_least and f"at least {effect.at_least}", effect.at_most and f"at most {effect.at_most}")
    text = a(f"DC {dc} {name}") if dc.isdecimal() else f"{a(name)} against {dc if dc == 'the DC' else f'a DC of {dc}'}"
    text += "".join(f", {bound}" for bound in bounds)
    own = voice.ability.conditions.get(voice.state) or voice.ability.passive
    edges = [each.edge for each in own.modifiers if tagged_edge(each) in effect.tags] if own else []
    text += "".join(f" with {voice.rules.attack.edge_names[edge < 0].lower()}" for edge in edges)
    text += f", as against {a(series(effect.tags))} effect" if effect.tags and not edges else ""
    rule = voice.rules.saves.get(effect.save)
    after = voice.but(names=voice.names | {"dc": figures.number(effect.dc) or 0})
    results = by_degree(after, effect.outcomes, rule.scale if rule and rule.scale else "save")
    return f"makes {text}" + (
        f" ({'; '.join(f'on {a(result)}'.replace(': ', ', ', 1) for result in results)})" if results else ""
    )


def _note(voice: Voice, effect: effects.Note) -> str:
    text = effect.note.replace("{who}", voice.it).replace("{target}", voice.other).rstrip(".: ")
    rows = "; ".join(f"{n}: {row.rstrip('.')}" for n, row in enumerate(effect.table, 1))
    roll = f", and rolls {voice.amount(effect.roll)}" if effect.roll else ""
    roll += f" for {'an injury' if effect.injury else 'one of these'} ({rows})" if rows else ""
    return f"the log {'tells the GM' if effect.secret else 'says'} “{text}”{roll}"


def _mechanism(voice: Voice, effect: effects.Do, subject: str) -> Clause:
    level, of, tier = effect.level, spaced(effect.of), voice.rules.tier_name
    match effect.do:
        case "end" if voice.state:
            return subject, f"{'loses' if voice.is_noun(voice.state) else 'is no longer'} {voice.state}"
        case "end":
            return subject, "is rid of that condition"
        case "linger":
            return "", f"the area stays {f'for {voice.time(level)}' if level else 'until it is dismissed'}"
        case "move_area":
            aimed = voice.ability.attack or voice.ability.target == "creature"
            return "", f"the area moves {'beside the target' if aimed else 'there'}"
        case "dispel":
            ends = f"each {of} effect on {subject} of {tier} {voice.amount(level or 'tier')} or lower ends"
            higher = f", and a higher one if {voice.amount(effect.roll)} reaches 10 + its {tier}"
            return "", ends + higher * bool(effect.roll)
        case "rest":
            takes = f", which takes {voice.time(level)}" if voice.number(level) else ""
            return subject, f"gets the benefit of {a(f'{of} rest'.strip())}{takes}"
        case "restore" if of == "slots" and level:
            return subject, f"regains slots whose {tier}s add up to {voice.amount(level)} at most"
        case "restore" if of == "slots":
            return subject, "regains all its slots"
        case "restore":
            n = voice.number(level)
            uses = "all uses" if not level else counted(n, "use") if n is not None else voice.amount(level, "uses")
            return subject, f"regains {uses} of {of.title() or 'its abilities'}"
        case "recover":
            return subject, f"recovers {voice.amount(level) if level else 'all'} of what was drained from its stats"
        case "revert":
            return subject, "loses its shape's natural weapons" if of else "returns to its true shape"
        case "land" if not voice.number(level):
            return subject, "lands unhurt"
        case "reveal" | "notice":
            within = f" within {voice.feet(level)}" if level else ""
            only = f", if {holding(voice.but(other='the hider'), effect.finds)}" if effect.finds else ""
            return subject, f"finds those who are hidden{within}{only}"
    own = voice.but(it="it") if effect.to == "self" else voice
    return subject, MECHANISMS.get(effect.do, spaced(effect.do)).format(
        it=voice.it,
        its=voice.its,
        party=voice.other if effect.to == "self" else voice.it,
        feet=voice.feet(level or 5),
        walk=own.feet(level) if level else "its speed",
        hp=voice.amount(level or "1", "HP"),
        level=voice.amount(level),
        of=of,
    )
