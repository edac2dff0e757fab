"""Effects as clauses, such as "the target is prone and is pushed 10 ft"."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import groupby

from msgspec.structs import replace

from vtt.model.abilities import ability_key
from vtt.model.conditions import rule_of
from vtt.projection.turn.describing.facts import provided
from vtt.projection.turn.describing.givers import has_one_amount
from vtt.projection.turn.describing.grammar import a, either, said, sentences, series, spaced, titled, whose
from vtt.projection.turn.describing.mechanisms import mechanism
from vtt.projection.turn.describing.moments import until
from vtt.projection.turn.describing.pools import gains
from vtt.projection.turn.describing.voice import Voice
from vtt.rules import effects
from vtt.rules.effects import AnyEffect, Effects
from vtt.rules.modifiers import Modifier
from vtt.tactics.wording import counted

Clause = tuple[str, str]  # a subject, if it has one, and the rest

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
    groups, last = list[str](), list[str]()
    for when, alike in groupby(map(_unwrapped, done), lambda effect: effect.when):
        condition, texts = provided(voice, when), list[str]()
        for subject, same in groupby(_clauses(voice, list(alike)), lambda clause: clause[0]):
            again = not texts and voice.it != "it" and condition.partition(" ")[2].startswith(f"{subject} ")
            alone = sum(party in condition for party in {voice.it, voice.other, " it "}) == 1
            runs = ((rest, len(list(run))) for rest, run in groupby(rest for _, rest in same))
            rests = [f"{rest} {_times(n)}" if n > 1 else rest for rest, n in runs]
            takes = all(rest.startswith("takes ") for rest in rests)
            rest = series(rest.removeprefix("takes " * (takes and n > 0)) for n, rest in enumerate(rests))
            texts.append(f"{'it' if subject and again and alone else subject} {rest}".strip())
        told = "the same again" if texts == last and "summons" in series(texts) else series(texts)
        groups, last = groups + ([", ".join(said(condition, told))] if texts else []), texts
    return "; ".join(groups)


def _unwrapped(effect: AnyEffect) -> AnyEffect:
    if isinstance(effect, effects.Together) and len(effect.together) == 1:
        return replace(effect.together[0], when=effect.when + effect.together[0].when)
    return effect


def _clauses(voice: Voice, done: list[AnyEffect]) -> list[Clause]:
    """To end a condition and give it again is one thing, and so are conditions that come and go together."""
    clauses, afresh, earlier = [], False, []
    for effect, then in zip(done, (*done[1:], None), strict=True):
        if isinstance(then, effects.Add) and effect == effects.Remove((then.add,), to=then.to, when=then.when):
            afresh = True
            continue
        if isinstance(effect, effects.Add) and _is_plain(voice, effect):
            earlier.append(effect.add)
            if isinstance(then, effects.Add) and _is_plain(voice, then) and effect == replace(then, add=effect.add):
                continue
            effect = replace(effect, add=series(earlier))
        subject, rest = _clause(voice, effect)
        clauses += [(subject, rest + " (in place of any earlier one)" * afresh)] if rest else []
        afresh, earlier = False, []
    return clauses


def _is_plain(voice: Voice, effect: effects.Add) -> bool:
    return _add(voice, effect) == f"is {effect.add}"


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
    name, better = degrees[place].label.lower() or spaced(key), degrees[place - 1]
    if place and name == (better.label.lower() or better.key) and better.margin is not None:
        return f"{name} by {1 - better.margin} or more"
    return name


def choices(slots: Iterable[str], *, terse: bool = False) -> str:
    """Such as "Bite once and Claw twice", or tersely "Bite + 2 Claw"."""
    parts = []
    for slot, n in Counter(slots).items():
        names = either(name if name != name.lower() else titled(name) for name in slot.split("|"))
        mixed = " in any mix" * ("|" in slot and n > 1)
        parts.append(f"{f'{n} ' * (n > 1)}{slot.replace('|', '/')}" if terse else f"{names} {_times(n)}{mixed}")
    if terse or any(" or " in part for part in parts):
        return (" + " if terse else ", plus ").join(parts)
    return series(parts)


def _times(n: int) -> str:
    return {1: "once", 2: "twice"}.get(n, f"{n} times")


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
            text = happening(voice, effect.together)
            return "", f"all of this: ({text})" if effect.when and ";" in text else text
        case effects.Note():
            return "", _note(voice, effect)
        case effects.Do():
            return mechanism(figures, effect, subject)
        case effects.Drain():
            by = figures.amount(effect.level) + ", but not below 1" * effect.spares
            by += ", and its hit points as much" * effect.with_hp
            return "", f"{whose(subject)} {voice.field(effect.drain)} drops by {by}"
        case effects.Lower():
            by = figures.amount(effect.level)
            return (
                "",
                f"{whose(subject)} level of {effect.lower} {'rises' if by[0] == '-' else 'drops'} by {by.lstrip('-')}",
            )
        case effects.Summon() if effect.to != "self":
            return voice.it, f"{_predicate(figures, effect)} where {subject} is{_lasting(figures, effect)}"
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
            return gains(voice, effect.gain)
        case effects.Change():
            return series(_change(voice, key, text) for key, text in effect.change.items())
        case effects.Allow():
            return f"may use {choices(_labelled(voice, slot) for slot in effect.allow)} this turn at no cost"
        case effects.Perform():
            action = voice.rules.actions.get(effect.perform)
            return f"uses {action.label if action else titled(effect.perform)} at once, at no cost"
        case effects.Gear():
            items = (f"its {voice.field(item)}{'s' * effect.every}" for item in effect.items)
            return f"{_GEAR[effect.gear]} {series(items, 'and' if effect.every else 'or')}"
        case effects.Light():
            return f"sheds {voice.light(effect.light)}"
        case effects.Summon() if any(rule_of(voice.rules, name).bodiless for name in effect.conditions):
            return "places a sensor"
        case effects.Summon():
            stats = (f"{voice.field(key)} {voice.amount(text)}" for key, text in effect.sets.items())
            notes = said(*effect.conditions, *stats, effect.follows and "acting straight after its summoner")
            return f"summons {effect.summon}" + (f" ({', '.join(notes)})" if notes else "")
        case effects.Shift():
            kept = f", but for its own {series(map(voice.field, effect.keeps))}" if effect.keeps else ""
            return (
                f"takes the shape of {effect.shift}" + f" (with that form's stats and abilities{kept})" * effect.whole
            )
    return ""


def _healing(voice: Voice, effect: effects.Heal) -> str:
    if effect.heal == "max_hp" and (effect.to == "self" or effect.of_subject):
        return "regains all its HP"
    text = _so_much(voice, effect.heal, effect.dice_times, "HP")
    text += f", at least {effect.at_least}" if effect.at_least else ""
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
    if effect.level and (rule := voice.ability.conditions.get(effect.add, rule_of(voice.rules, effect.add))).free_move:
        feet = (
            voice.but(it="it").feet(effect.level)
            if effect.to == "self" or effect.of_subject
            else voice.feet(effect.level)
        )
        text = (
            f"may {'jump' if rule.leaping else 'move'} up to {feet} for free{' without provoking' * rule.no_provoking}"
        )
    elif effect.level and voice.is_noun(effect.add) and effect.add.endswith("s"):
        text = f"gains {voice.amount(effect.level)} {'of the ' * (voice.number(effect.level) == 1)}{effect.add}"
    elif effect.level and (voice.is_noun(effect.add) or voice.number(effect.level) is None):
        text = f"{voice.being(effect.add)} (level: {voice.amount(effect.level)})"
    elif not effect.level and voice.levels(effect.add) == "add":
        text = f"gains a level of {effect.add}"
    held = rule_of(voice.rules, effect.add).dragged
    dc = effect.dc or ("dc" if held and effect.add in voice.ability.conditions else "")
    notes = said(
        effect.at_least and f"at least {effect.at_least}",
        dc and f"{'escape ' * held}DC {voice.amount(dc)}",
        effect.watch and f"an enemy's move pauses as it comes into {_WATCHED[effect.watch]}",
        effect.amount and not has_one_amount(voice, effect.add) and f"the amount is {voice.amount(effect.amount)}",
        effect.weapon and f"for one {'weapon' if effect.weapon == 'any' else either(effect.weapon.split('|'))}",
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


def _change(voice: Voice, key: str, formula: str) -> str:
    amount = voice.amount(formula)
    if key == "size" and (steps := voice.number(formula)):
        return f"{'grows' if steps > 0 else 'shrinks'} by {counted(abs(steps), 'size')}"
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
    if results[1:] and any(";" in result for result in results):
        return f"makes {text} ({sentences(*results).removesuffix('.')})"
    told = "; ".join(f"on {a(result)}".replace(": ", ", ", 1) for result in results)
    return f"makes {text} ({told})" if told else f"makes {text}"


def _note(voice: Voice, effect: effects.Note) -> str:
    text = effect.note.replace("{who}", voice.it).replace("{target}", voice.other).rstrip(".: ")
    says, roll = f"the log {'tells the GM' if effect.secret else 'says'}", voice.amount(effect.roll)
    rows = []
    for row, same in groupby(enumerate(effect.table, 1), lambda each: each[1]):
        first, *rest = (n for n, _ in same)
        rows.append(f"{first}{f'–{rest[-1]}' if rest else ''}: {row.rstrip('.')}")
    if rows and effect.roll:
        return (
            f"{says} “{text}…” with {'an injury' if effect.injury else 'the result'} of {a(roll)} ({'; '.join(rows)})"
        )
    return f"{says} “{text}{f': {roll}' if effect.roll else ''}”"
