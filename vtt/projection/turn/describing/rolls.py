"""The roll that an ability makes or calls for, and what each result does."""

from vtt.combat.facts.situation import ANYWHERE
from vtt.combat.rolls.plans import Plan
from vtt.model.stats import attack_names
from vtt.model.traits import reach_of
from vtt.projection.turn.describing.effects import by_degree, degree, happening
from vtt.projection.turn.describing.facts import holding, provided
from vtt.projection.turn.describing.grammar import a, either, said, series, signed
from vtt.projection.turn.describing.modifiers import modifier_words
from vtt.projection.turn.describing.voice import Voice
from vtt.rules.abilities import Part

_HALF = 0.5
_SHARES = {0: "it takes no damage", _HALF: "the damage is halved"}


def resolution(voice: Voice, plan: Plan | None) -> list[str]:
    """`plan` has the weapon, if there is one. A follow-up has none."""
    ability, rules = voice.ability, voice.rules
    rolled = ability.roll and ability.trigger != "failing" and not ability.attack
    results = dict(ability.outcomes)
    landed = _joined(_damage(voice), happening(reaching(voice), ability.on_hit))
    if not ability.save and (ability.attack or not rolled):
        landed = _joined(landed, happening(voice, results.pop("success", ())))
    always = happening(voice, results.pop("success", ())) if ability.save and not (rolled or ability.attack) else ""
    asking = voice.but(act="the attack" if ability.attack else "the ability")
    modifiers = [modifier_words(asking, each, own_roll=True) for each in ability.modifiers]
    outcomes = by_degree(voice, results, ability.scale or ("attack" if ability.attack else "check"))
    # With two rolls, a bare "failure" could be of either.
    two_rolls = bool(rolled and ability.save)
    of_check = [f"if that is {a(text)}" for text in outcomes] + ["a success goes on to the save"] if two_rolls else []
    return said(
        *(answer(voice) if ability.attack else ()),
        _attack(voice, plan) if ability.attack else rolled and _check(voice),
        *of_check,
        *(() if ability.attack else answer(voice)),
        *([*_save(voice, landed), *modifiers] if ability.save else [*modifiers, landed and _lead(voice) + landed]),
        always and f"afterwards, {always}",
        *(() if two_rolls else outcomes),
        ability.on_miss
        and f"a miss still deals {'half' if ability.on_miss == _HALF else f'{ability.on_miss:.0%} of the'} damage",
        ability.explodes
        and f"each damage die that shows its top face adds another, up to {voice.amount(ability.explodes)}",
        ability.sure_hit and "it hits whatever the roll",
        ability.no_damage and ability.attack and "it deals no damage",
        ability.answerable and f"a reaction that raises {rules.attack.defence_name} can stop it",
    )


def reaching(voice: Voice) -> Voice:
    """With nobody else to reach, an ability reaches its user."""
    return voice.but(other="it") if voice.it == "it" and not voice.ability.trigger else voice


def _joined(*parts: str) -> str:
    first, *rest = said(*parts) or [""]
    return first + "".join(
        f"{';' if part.startswith(('if ', 'unless ')) or ' if ' in first else ', and'} {part}" for part in rest
    )


def _lead(voice: Voice) -> str:
    ability = voice.ability
    if ability.attack or (ability.roll and ability.trigger != "failing"):
        return "hit: " if ability.attack else "success: "
    if ability.trigger == "hitting" and ability.damage:
        return "the hit gains "
    return "each blow: " if ability.darts else "it deals " if _damage(voice) else ""


def _attack(voice: Voice, plan: Plan | None) -> str:
    ability, rules, weapon = voice.ability, voice.rules, plan.weapon if plan else None
    kind = "melee or ranged" if weapon and weapon.melee_too else "" if ability.attack == "any" else ability.attack
    text = f"{kind} attack".strip()
    if weapon and "|" in ability.weapon:
        text += f" with {either(ability.weapon.split('|'))}, here {weapon.name}"
    elif ability.weapon or ability.needs_weapon:
        text += f" with {either(ability.weapon.split('|')) or 'one of its weapons'}"
    elif plan and weapon and not plan.is_strike:
        text += f" with a weapon, here {weapon.name}"
    if ability.needs_weapon:
        return text
    if plan and plan.unrolled:
        roll = f"attack value {plan.unrolled_value}"
    elif ability.save:
        roll = ""
    else:
        known = voice.but(names=voice.names | (attack_names(rules, voice.who, ability) if voice.who else {}))
        roll = known.amount(ability.roll or rules.attack.roll)
        roll = (
            f"{roll.removeprefix('1d20') or '+0'} to hit"
            if voice.who
            else f"{signed(voice.amount(ability.bonus))} to hit"
        )
        roll += f" against {_against(voice)}" if ability.against else ""
    return f"{text}: {', '.join(figures)}" if (figures := said(roll, _range(voice, plan))) else text


def _range(voice: Voice, plan: Plan | None) -> str:
    ability, weapon = voice.ability, plan.weapon if plan else None
    if ability.area or ability.darts or ability.targets:
        return ""
    if ability.range == ANYWHERE:
        return "at any distance"
    if ability.from_area:
        return f"within {voice.feet(ability.range or 5)} of its area"
    reach = f"reach {voice.feet(reach_of(voice.rules, voice.who, weapon) if voice.who else 5)}"
    if not ability.range:
        return reach
    if ability.attack == "melee":
        return f"reach {voice.feet(ability.range)}"
    far = plan.situation.carries if plan and plan.situation.carries > plan.situation.range > 0 else 0
    shot = f"range {voice.feet(plan.situation.range if plan and plan.situation.range else ability.range)}"
    shot += f" (long {voice.feet(far)})" if far else ""
    return f"{reach} or {shot}" if weapon and weapon.melee_too else shot


def _against(voice: Voice) -> str:
    ability = voice.ability
    text = (voice.but(who=None, it=voice.other) if ability.target == "creature" or ability.attack else voice).amount(
        ability.against
    )
    return f"DC {text}" if text.isdecimal() else text


def _check(voice: Voice) -> str:
    ability = voice.ability
    contest = ability.trigger == "hit" and not ability.against and not ability.foils
    against = " against the attack's roll" if contest else f" against {_against(voice)}" if ability.against else ""
    skipped = f", with no roll needed if {holding(voice, ability.unless)}" if ability.unless else ""
    stat = [voice.field(key) for key in ability.roll.replace("+", " ").split() if key in voice.rules.fields]
    named = f" ({series(stat)})" if stat and voice.who else ""
    kind = {"check": "", "flat": ", unmodified,"}.get(ability.kind, f" as {a(ability.kind)} roll")
    return f"{voice.it} rolls {voice.amount(ability.roll)}{named}{kind}{against}{skipped}"


def answer(voice: Voice) -> list[str]:
    """What a reaction does to the blow, or to the roll, that set it off."""
    ability, rules = voice.ability, voice.rules
    added = voice.amount(ability.roll) if ability.roll else ""
    rescue = {
        "succeed": "it succeeds instead",
        "reroll": f"it rolls again{added and f', adding {added}'}",
        "add": f"it adds {added} to the roll",
    }
    return said(
        ability.trigger == "failing" and rescue[ability.rescue],
        ability.refunds and "the use is kept if the roll still fails",
        ability.guard and f"{signed(voice.amount(ability.guard))} {rules.attack.defence_name} against that attack",
        ability.share != 1 and _SHARES.get(ability.share, f"it takes {ability.share:.0%} of the damage"),
        ability.armour and f"the damage is reduced by {voice.amount(ability.armour)}",
        ability.foils and "a success turns the hit aside",
    )


def _save(voice: Voice, landed: str) -> list[str]:
    ability, rule = voice.ability, voice.rules.saves.get(voice.ability.save)
    scale, after = rule.scale if rule and rule.scale else "save", dict(ability.after_save)
    failed = happening(voice, after.pop("failure", ()))
    harms = ability.damage and not ability.no_damage
    saved = _joined("half damage" if harms and ability.half else "", happening(voice, after.pop("success", ())))
    saved = saved or ("no damage" if harms else "")
    # An entry for one degree takes the place of that for failure, but not of what any failure brings.
    others = (
        f"{degree(voice, key, scale)}: {_joined('the same' * bool(landed), happening(voice, done))}"
        if not failed
        else f"{degree(voice, key, scale)}, instead: {happening(voice, done)}"
        for key, done in after.items()
    )
    return said(
        f"{voice.save(ability.save)}, DC {voice.amount(ability.dc)}",
        (landed or failed) and f"failure: {_joined(landed, failed)}",
        *others,
        saved and f"success: {saved}",
    )


def _damage(voice: Voice) -> str:
    ability, asking = voice.ability, voice.but(act="the attack")
    parts = [] if ability.no_damage else [part for part in ability.damage if part.dice not in ("", "0")]
    always, upcast = [part for part in parts if not part.when], ability.upcast if ability.tier else ""
    more = f" (+{voice.figure(upcast)} {voice.per_tier()})" if upcast and voice.grows else ""
    bonus = voice.rules.attack.damage_bonus if ability.attack else ""

    def told(part: Part, first: bool, unit: str) -> str:
        added = (*[upcast] * voice.dice("upcast").constant, bonus) if first else ()
        formula = " + ".join(said(part.dice, *added))
        least = voice.rules.attack.least_with(ability.tags) if first and ability.attack else 0
        figure = voice.figure(formula) if (fixed := voice.number(formula)) is None else str(max(fixed, least))
        text = " ".join(said(f"({figure})" if " " in figure else figure, part.type, unit))
        return text + voice.growth(part.dice) + more * first

    text = " + ".join(told(part, n == 0, "damage" * (n == len(always) - 1)) for n, part in enumerate(always))
    for part in (part for part in parts if part.when):
        text += ", plus " if always else "; " * bool(text)
        text += f"{told(part, not always, 'damage')} {provided(asking, part.when)}"
    return text + f", multiplied by {ability.damage_times}" * (bool(text) and ability.damage_times != 1)
