"""What each `do` does, as a subject and the rest of a clause."""

from vtt.projection.turn.describing.facts import holding
from vtt.projection.turn.describing.grammar import a, spaced, titled
from vtt.projection.turn.describing.voice import Voice
from vtt.rules import effects
from vtt.tactics.wording import counted

# {party} is the other party, as the subject sees it.
_WORDS = {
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
    "dismiss": "ends the lasting effects that it keeps up",
    "vanish": "vanishes",
    "rise": "rises {feet} into the air",
    "assist": "is helped with the roll that would free it",
    "hasten": "takes at once the damage that the end of its turn would bring",
    "reorder": "moves in the order to just before the turn under way",
}


def mechanism(voice: Voice, effect: effects.Do, subject: str) -> tuple[str, str]:
    level, of, tier = effect.level, spaced(effect.of), voice.rules.tier_name
    match effect.do:
        case "end" if voice.state:
            whole = ", whatever caused it" * (of == "all")
            return subject, f"{'loses' if voice.is_noun(voice.state) else 'is no longer'} {voice.state}{whole}"
        case "leap":
            most = "once" if voice.number(level or "1") == 1 else f"{voice.figure(level)} times"
            near = f"within {voice.feet(effect.feet or 5)} of {voice.other}"
            return "", f"the attack leaps to another creature {near}, {most}{voice.growth(level)} at most"
        case "sneak":
            notice = voice.but(who=None).figure(effect.roll).removeprefix(f"{voice.its} ")
            return subject, f"stays hidden from each watcher whose {notice} the check reaches"
        case "dismiss" if of in ("own", "casting"):
            return "", f"{voice.origin or voice.ability.label} ends"
        case "disrupt" if of:
            return subject, f"loses the action that it is taking, if that is tagged {of}"
        case "end":
            return subject, "is rid of that condition"
        case "linger":
            return "", f"the area stays {f'for {voice.time(level)}' if level else 'until it is dismissed'}"
        case "move_area":
            aimed = voice.ability.attack or voice.ability.target == "creature"
            return "", f"the area moves {'beside the target' if aimed else 'there'}"
        case "dispel":
            placed = (voice.ability.area or voice.ability.target == "square") and effect.to == "self"
            what = "area there" if placed else f"effect on {subject}"
            ends = f"each {of} {what} of {tier} {voice.amount(level or 'tier')} or lower ends"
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
            what = titled(of) or "its abilities"
            if (n := voice.number(level)) is None:
                return subject, f"regains uses of {what} equal to {voice.amount(level)}"
            return subject, f"regains {counted(n, 'use') + voice.growth(level) if level else 'all uses'} of {what}"
        case "recover":
            drained = {"max_hp": "HP maximum", "fields": "stats"}.get(effect.of, "stats and HP maximum")
            return subject, f"recovers {voice.amount(level) if level else 'all'} of what was drained from its {drained}"
        case "revert":
            return subject, "loses its shape's natural weapons" if of else "returns to its true shape"
        case "revive" if level == "max_hp" and (effect.of_subject or effect.to == "self"):
            return subject, "comes back to life with all its HP"
        case "shake" if effect.to != "target":
            return subject, "is shaken"
        case "mount" if voice.ability.attack or voice.ability.target == "creature":
            return subject, f"rides on {voice.other}"
        case "release" if "holding" in effect.when:
            return subject, "lets go"
        case "land" if not voice.number(level):
            return subject, "lands unhurt"
        case "reveal" | "notice":
            within = f" within {voice.feet(level)}" if level else ""
            only = f", if {holding(voice.but(other='the hider'), effect.finds)}" if effect.finds else ""
            return subject, f"finds those who are hidden{within}{only}"
    own = voice.but(it="it") if effect.to == "self" else voice
    return subject, _WORDS.get(effect.do, spaced(effect.do)).format(
        it=voice.it,
        its=voice.its,
        party=voice.other if effect.to == "self" else voice.it,
        feet=voice.feet(level or 5),
        walk=own.feet(level).replace("its speed + its speed", "twice its speed") if level else "its speed",
        hp=voice.amount(level or "1", "HP"),
        level=voice.amount(level),
        of=of,
    )
