"""The facts of a `when` as clauses. A fact that isn't reworded here keeps the wording that rulings give it."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from vtt.combat.facts.declared import SHORT_FORMS
from vtt.combat.facts.of_creature import OF_CREATURE
from vtt.combat.facts.of_use import OF_USE
from vtt.combat.facts.predicates import Question, alternatives
from vtt.projection.turn.describing.grammar import a, distinct, said, series, spaced, titled, whose
from vtt.projection.turn.describing.voice import Voice
from vtt.rules.grid import SIZES

# {x} is what follows the colon. After a bar comes the denial, where the plain one won't do.
_WORDS = {
    "is": "{it} is {x}",
    "at_most": "{it} is {x} or smaller|{it} is larger than {x}",
    "down": "{it} is at 0 HP|{it} has at least 1 HP",
    "hp": "{it} has at least 1 HP|{it} is at 0 HP",
    "hurt": "{it} is missing HP|{it} has all its HP",
    "light": "{it} is in {x}",
    "target_light": "{other} is in {x}",
    "can_swim": "{it} has a swim speed|{it} has no swim speed",
    "holding": "{it} is holding someone|{it} is holding nobody",
    "gave": "{it} has someone {x}|{it} has nobody {x}",
    "temp_hp": "{it} has temporary HP|{it} has no temporary HP",
    "immune": "{it} is immune to being {x}",
    "left": "{it} has its {x} left|{it} has used its {x}",
    "can_react": "{it} can react",
    "senses": "{other} is within {its} {x}",
    "sensed": "{it} is within {others} {x}",
    "does": "{act} would {x}",
    "costs": "{act} takes {x}",
    "casts": "{act} is a spell being cast",
    "doubles": "two of the damage dice match|no two damage dice match",
    "fatal": "the blow kills outright|the blow doesn't kill outright",
    "in_area": "{it} is in the area|{it} is outside the area",
    "own_turn": "the turn is {its} own",
    "first_round": "this is the first round",
    "untouched": "{it} has done nothing yet this turn|{it} has moved or acted this turn",
    "used": "{it} has used {x} this turn",
    "suffered": "{it} has taken {x} this turn",
    "sees_source": "{it} can see whoever made it {x}",
    "watched": "an adjacent enemy sees {it}|no adjacent enemy sees {it}",
    "enemy_adjacent": "an enemy is adjacent to {it}|no enemy is adjacent to {it}",
    "ally_beside": "an ally who can act is beside {other}|no ally who can act is beside {other}",
    "ally": "{other} is an ally|{other} is an enemy",
    "other": "{other} is another creature|{other} is {itself}",
    "adjacent": "{other} is within {square}",
    "made": "{other} {being} {by} {it}",
    "caused": "{it} {being} {by} {other}",
    "source": "{it} {being} {by} {other}",
    "took": "the damage is {x}",
    "taken": "damage gets through|no damage gets through",
    "advantage": "the roll has advantage|the roll has no advantage",
    "disadvantage": "the roll has disadvantage|the roll has no disadvantage",
    "critical": "the blow is a critical hit",
    "variant": "the choice is {x}",
    "with": "the weapon is {x}",
    "action": "{act} is {x}",
    "like": "{act} is of the kind {x}",
    "first_use": "{act} is {x} (not a later use of one)",
    "tag": "{act} is {x}",
    "type": "{act} deals {x} damage",
    "inflicts": "{act} would leave one {x}",
    "rolls": "the roll uses {x}|the roll doesn't use {x}",
    "tier": "{act} is of {tier} 1 or higher|{act} is of {tier} 0",
    "against_defence": "{act} is an attack",
    "melee": "{act} is a melee attack",
    "ranged": "{act} is a ranged attack",
    "harms": "{act} deals damage",
    "heals": "{act} heals",
    "slotted": "{act} takes a slot",
    "aimed": "{act} is aimed at another creature",
    "reaction": "{act} is a reaction",
}
# For `FACT>=N`: {n} is that number, and {m} one less.
_COUNTED = {
    "hp": "{it} has {n} HP or more|{it} has {m} HP or fewer",
    "field": "{its} {x} is {n} or more|{its} {x} is {m} or less",
    "self": "{its} level of {x} is {n} or more|{its} level of {x} is below {n}",
    "suffered": "{it} has taken {n} or more {x} this turn|{it} has taken less than {n} {x} this turn",
    "holding": "{it} is holding {n} creatures or more|{it} is holding fewer than {n} creatures",
    "gave": "{it} has {n} or more creatures {x}|{it} has fewer than {n} creatures {x}",
    "area_feet": "{it} is {feet} or more from its area|{it} is within {within} of its area",
    "distance": "{other} is {feet} away or more|{other} is within {within}",
    "charged": "{it} has just moved {feet} or more straight at {other}",
    "taken": "the damage is {n} or more|the damage is less than {n}",
    "tier": "{act} is of {tier} {n} or higher|{act} is of {tier} {m} or lower",
    "larger": "{other} is {n} or more sizes larger|{other} is less than {n} sizes larger",
    "smaller": "{other} is {n} or more sizes smaller|{other} is less than {n} sizes smaller",
}
_SPANS = {
    "hp": "{it} has {n} to {top} HP",
    "self": "{its} level of {x} is {n} to {top}",
    "field": "{its} {x} is {n} to {top}",
    "tier": "{act} is of {tier} {n} to {top}",
}
_DENIALS = (
    (r"\bcan't\b", "can"),
    (r"\bcan\b", "can't"),
    (r"\b(is|would|could)\b", r"\1 not"),
    (r"\bhas (?=(just |already )?(\w+ed|taken|made|come|run)\b)", "has not "),
    (r"\bhas\b", "doesn't have"),
    (r"\bcarries\b", "doesn't carry"),
    (r"\b(deal|heal|take|hold|share|stand|flank|resist|strike|name|fall)s\b", r"doesn't \1"),
)
_ADJECTIVE = re.compile(r".*(al|ed|ant|ous|ic|ive|heavy|light|thrown|finesse|silent)")
_OF_THE_SOURCE = ("made", "caused", "source", "sees_source")
_SLOT = "\0"


def holding(voice: Voice, facts: Iterable[str]) -> str:
    """All of these hold."""
    entries = [alternatives(text) for text in facts]
    plain = [question for entry in entries if len(entry) == 1 for question in entry[0]]
    choices = [_any(voice, entry) for entry in entries if len(entry) > 1]
    parts = said(_joined(voice, plain, "and"), *choices)
    # Brackets only where the commas of one part could be taken for those between the parts.
    return ", and ".join(f"({part})" if parts[1:] and ", or " in part else part for part in parts)


def provided(voice: Voice, facts: tuple[str, ...]) -> str:
    """Such as "if it is prone" or "unless it is prone". Empty for no facts."""
    asked = [alternatives(text) for text in facts]
    if asked and all(len(entry) == 1 and all(q.negated and _is_plainly_denied(q) for q in entry[0]) for entry in asked):
        return "unless " + _any(voice, tuple((q._replace(negated=False),) for entry in asked for q in entry[0]))
    return f"if {holding(voice, facts)}" if facts else ""


def any_of(voice: Voice, facts: Iterable[str]) -> str:
    return _any(voice, tuple(some for text in facts for some in alternatives(text)))


def _is_plainly_denied(question: Question) -> bool:
    return "|" not in _template(question) and "can't" not in _template(question) and question.key != "field"


def _any(voice: Voice, entry: tuple[tuple[Question, ...], ...]) -> str:
    if all(len(some) == 1 for some in entry):
        return _joined(voice, [some[0] for some in entry], "or")
    parts = []
    for single, group in groupby(entry, lambda some: len(some) == 1):
        same = list(group)
        parts += (
            [_joined(voice, [some[0] for some in same], "or")]
            if single
            else [_joined(voice, some, "and") for some in same]
        )
    return ", or ".join(parts)


def _joined(voice: Voice, asked: Sequence[Question], word: str) -> str:
    # What comes of a spell bears its tag but is of another kind, and this is how a rule leaves those out.
    kinds = voice.rules.kinds
    tag = next((q for q in asked if q.key == "tag" and not q.negated and q.about in kinds and word == "and"), None)
    later = [
        q
        for q in asked
        if tag and q.key == "like" and q.negated and tag.about not in kinds.get(q.about, kinds[tag.about]).tags
    ]
    kept = (q._replace(key="first_use") if later and q is tag else q for q in asked if q not in later)
    runs = _by_subject(voice, _merged(voice, list(kept), word))
    return f"{',' * any(len(run) > 1 for run in runs)} {word} ".join(series(run, word) for run in runs)


def _by_subject(voice: Voice, clauses: list[str]) -> list[list[str]]:
    """In runs that say their subject once."""
    parties, runs = (voice.act, voice.it, voice.other, "the roll"), []
    for subject, same in groupby(clauses, lambda text: next((p for p in parties if text.startswith(f"{p} ")), "")):
        first, *rest = same
        runs += (
            [[first, *(text.removeprefix(f"{subject} ") for text in rest)]]
            if subject
            else [[t] for t in (first, *rest)]
        )
    return runs


def _merged(voice: Voice, asked: list[Question], word: str) -> list[str]:
    """Those that differ only in what they name share a clause, and so do the two ends of a span."""
    spans = {
        low: high
        for low, high in pairwise(asked if word == "and" else ())
        if _key(low) in _SPANS
        and 1 < low.least < high.least
        and high == low._replace(least=high.least, negated=True)
        and not low.negated
    }
    clauses, kept = [], (q for q in asked if q not in spans.values())
    for (clause, negated), alike in groupby(
        kept, lambda q: (_clause(voice, q, spans[q].least - 1 if q in spans else 0), q.negated)
    ):
        names = distinct(_named(voice, question) for question in alike)
        joined = series(names, {"and": "or", "or": "and"}[word] if negated else word)
        clauses.append(clause.replace(_SLOT, "both " * (negated and word == "or" and len(names) > 1) + joined))
    return clauses


def _key(question: Question) -> str:
    return SHORT_FORMS.get(question.key, question.key.removeprefix("target."))


def _template(question: Question) -> str:
    key, many = _key(question), question.least > 1
    if key == "self" and not many:
        return "{it} {being}"
    if own := (_COUNTED if many else _WORDS).get(key):
        return own
    fact = OF_CREATURE.get(key, question.fact)
    text = fact.many if many and fact.many else fact.wording + " ({n} or more)" * many
    text = re.sub(r"\bit(s?)\b", r"{it\1}", text.replace("{}", "{x}"), count=1)
    text = text.replace("the attack ", "{act} ") if key in OF_USE else text
    return text.replace("the target's", "{others}").replace("the target", "{other}")


def _clause(voice: Voice, question: Question, top: int = 0) -> str:
    key, about, length = _key(question), question.about, voice.rules.grid.length
    it, other = (voice.other, voice.it) if key != question.key else (voice.it, voice.other)
    text, _, denial = _template(question).partition("|")
    if top:
        text = _SPANS[key].replace(" to {top}" * (top == question.least), "")
    elif key == "field" and about in voice.rules.numbers:
        text, denial = "there is {x}", "there is no {x}"
    elif about == voice.state and key in _OF_THE_SOURCE and voice.source not in (it, other):
        party = "{it}" if key == "made" else "{other}"
        text, denial = (
            (f"{party} is {voice.source}", "") if key != "sees_source" else (f"{{it}} can see {voice.source}", "")
        )
    elif key == "field" and question.least == 1 and (field := voice.rules.fields.get(about)) and field.type == "number":
        text, denial = "{its} {x} is above 0", "{its} {x} is 0"
    elif key == "self" and question.least == 1 and voice.is_noun(about) and not about.startswith(("a ", "an ")):
        denial = "{it} has no {x}"
    elif key == "other" and other == "it":
        text, denial = "{it} is another creature", "it is {it}"
    elif key in ("melee", "ranged") and voice.act == "the attack":
        text = f"{{act}} is {key}"
    elif key == "variant" and about in voice.rules.rests:
        text = "that is {x}"
    elif key == "action" and voice.act == "the attack":
        text = "the action is {x}"
    elif key == "immune" and voice.is_noun(about):
        text = "{it} is immune to {x}"
    elif key in ("distance", "area_feet") and question.least % 5 == 1:
        text = text.replace("{feet} away or more", "more than {within} away").replace(
            "{feet} or more", "more than {within}"
        )
    elif key == "at_most" and about == SIZES[0]:
        text = "{it} is {x}"
    text = text.replace("{being}", f"{'has' if voice.is_noun(about) else 'is'} {{x}}")
    if question.negated:
        text = denial or _denied(text)
    return text.format(
        it=it,
        its=whose(it),
        itself="itself" if it == "it" else it,
        other=other,
        others=whose(other),
        act=voice.act,
        tier=voice.rules.tier_name,
        x=_SLOT,
        by="by" if about.endswith("ed") else "because of",
        top=top,
        n=question.least,
        m=question.least - 1,
        feet=length(question.least),
        within=length((question.least - 1) // 5 * 5),
        square=length(5),
    )


def _denied(text: str) -> str:
    found = [(match.start(), old, new) for old, new in _DENIALS if (match := re.search(old, text))]
    if not found:
        return f"it is not so that {text}"
    _, old, new = min(found, key=lambda each: each[0])
    return re.sub(old, new, text, count=1)


def _named(voice: Voice, question: Question) -> str:
    key, about, rules = _key(question), question.about, voice.rules
    match key:
        case "is" | "with":
            return a(spaced(about))
        case "at_most":
            return about.capitalize()
        case "light" | "target_light":
            return "darkness" if about == "dark" else f"{about} light"
        case "suffered":
            dealer = voice.other if key == question.key else voice.it
            return {"any": "damage", "their": f"damage from {dealer}"}.get(about, f"{about} damage")
        case "left" | "costs":
            label = voice.field(about).lower()
            return label if key == "left" else a(label)
        case "does":
            return {"shift": "change a shape"}.get(about, spaced(about))
        case "used" if about == "slot":
            return "a slot"
        case "action" if about in rules.saves:
            return a(voice.save(about))
        case "action":
            return rules.actions[about].label if about in rules.actions else titled(about)
        case "like" if about in rules.kinds:
            return f"“{rules.kinds[about].label or spaced(about)}”"
        case "first_use" | "tag" if about in rules.kinds:
            return a(spaced(about))
        case "tag":
            return spaced(about) if _ADJECTIVE.fullmatch(about) else f"tagged {spaced(about)}"
        case "variant" if about in voice.ability.variants:
            return voice.ability.variants[about].label
        case "variant" if about in rules.rests:
            return f"a {about} rest"
    return (
        voice.field(about).removesuffix(" modifier" * (key == "rolls"))
        if question.fact.names == "field"
        else spaced(about)
    )
