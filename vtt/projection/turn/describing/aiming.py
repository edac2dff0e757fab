"""Whom an ability reaches: its targets, its range, its area, and the area that it leaves."""

from vtt.advice.areas import starts_from_user
from vtt.combat.facts.situation import ANYWHERE
from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.projection.turn.describing.facts import provided
from vtt.projection.turn.describing.grammar import a, said, series
from vtt.projection.turn.describing.moments import until
from vtt.projection.turn.describing.voice import Voice
from vtt.rules.abilities import Ability, Template

ONLY_ITSELF = "not other"
_ZONE = {
    "appears": "as it appears",
    "enter": "when a creature enters it",
    "reached": "when it moves onto a creature",
    "turn_start": "when a creature starts its turn there",
    "own_turn_start": "on all in it as {its} turn starts",
    "own_turn_end": "on all in it as {its} turn ends",
    "turn_end": "when a creature ends its turn there",
}


def is_for_itself(ability: Ability) -> bool:
    return ability.target == "creature" and ONLY_ITSELF in ability.requires


def shape(voice: Voice, area: Template) -> str:
    """Such as "30-ft cone", at the tier that it is used at."""
    feet = area.feet + area.more_feet * voice.dice("upcast").constant
    return f"{voice.feet(feet).replace(' ', '-')} {area.shape}"


def aim(voice: Voice) -> str:
    ability = voice.ability
    seen, within = f" that {voice.it} can see" if ability.sighted else "", _within(voice)
    if ability.area:
        most = f"; it affects up to {voice.amount(ability.targets, 'creatures')} there, as chosen" * bool(
            ability.targets
        )
        return _area(voice, ability.area, within, seen) + most
    if ability.targets and ability.near_first:
        others = f"the others within {voice.feet(ability.near_first)} of that one"
        return f"up to {voice.amount(ability.targets, 'creatures')}: the first{within}{seen}, and {others}"
    if is_for_itself(ability):
        return f"the target is {voice.it}"
    if ability.darts:
        return f"{voice.amount(ability.darts, 'separate blows')}, shared among creatures{within}{seen}"
    if ability.targets and voice.number(ability.targets) == 1:
        return f"one creature{voice.growth(ability.targets)}{within}{seen}"
    if ability.targets:
        return f"up to {voice.amount(ability.targets, 'creatures')}{within}{seen}"
    if ability.attack:
        return f"only at a creature{seen}" if seen else ""
    if ability.target == "creature" and ability.trigger:
        needs = said(within.strip(), seen and "in sight")
        return f"{voice.other} must be {' and '.join(needs)}" if needs else ""
    if ability.target == "creature":
        return f"one creature{within}{seen}{', or else itself' * ability.optional}"
    if ability.target == "square":
        return f"a square{within}{seen}"
    if ability.target in ("number", "text"):
        most = f", up to {ability.most}" if ability.most and ability.target == "number" else ""
        given = "a number" if ability.target == "number" else "a few words"
        return f"you {'may ' * ability.optional}give {given}{most}{f' (“{ability.ask}”)' if ability.ask else ''}"
    return f"range {voice.feet(ability.range)}{seen}" if ability.range and ability.range != ANYWHERE else ""


def _within(voice: Voice) -> str:
    ability = voice.ability
    if ability.range == ANYWHERE:
        return "" if ability.trigger or ability.sighted or ability.requires else " at any distance"
    if not ability.range and ability.attack and ability.needs_weapon:
        return ""
    return f" within {voice.feet(ability.range) if ability.range else 'reach'}{' of its area' * ability.from_area}"


def _area(voice: Voice, area: Template, within: str, seen: str) -> str:
    size = a(shape(voice, area))
    size = size.replace(f" {area.shape}", f"-radius {area.shape}") if area.shape == "blast" else size
    size += f" (+{voice.feet(area.more_feet)} {voice.per_tier()})" if area.more_feet and voice.grows else ""
    size += f", {voice.feet(area.width)} wide," if area.width != FEET_PER_SQUARE else ""
    size += f"{'' if size.endswith(',') else ','} {voice.feet(area.high)} high," if area.high else ""
    size += f" with {voice.feet(area.splash)} of splash" if area.splash else ""
    if starts_from_user(voice.ability):
        return f"{size} {'around' if area.shape in ('burst', 'blast') else 'from'} {voice.it}"
    return f"{size} {'from' if area.placed else 'at'} a point{within}{seen}"


def affected(voice: Voice) -> str:
    facts = tuple(fact for fact in voice.ability.affects if fact not in ("other or not other", "not other or other"))
    user = voice.it if voice.it != "it" else "the user"
    plain = {"not ally": "only enemies are affected", "ally": "only allies are affected", "other": f"{user} is spared"}
    text = provided(voice.but(other="it", it=user), tuple(fact for fact in facts if fact not in plain))
    spared = text.startswith("unless ")
    rest = (
        f"a creature is spared if {text.removeprefix('unless ')}" if spared else f"a creature is affected only {text}"
    )
    return "; ".join(said(*(plain.get(fact) for fact in facts), text and rest))


def zone(voice: Voice) -> list[str]:
    ability, stays = voice.ability, voice.ability.stays
    if stays is None:
        return []
    follows = ability.area and ability.area.shape == "burst"
    ends = f" {until(voice, stays.until).replace('its', voice.its)}" if stays.until else ""
    once = [_ZONE.get(event, event).format(its=voice.its) for event in stays.on if event != "step"]
    return said(
        f"the area {f'moves with {voice.it}' if follows else 'stays on the map'}{ends}",
        stays.difficult and "its ground is difficult",
        stays.obscures and "nobody sees into, out of or through it",
        stays.dark and "only those who see in magical darkness see into, out of or through it",
        stays.light and f"it sheds {voice.light(stays.light)}",
        stays.drifts
        and f"it drifts {voice.feet(stays.drifts)} away from {voice.it} as each of that one's turns starts",
        stays.inside and f"a creature in it {voice.being(stays.inside)}",
        once and f"it takes effect {series(once)}{' (once a turn for each creature)' * (once != [_ZONE['appears']])}",
        "step" in stays.on and "it takes effect for each square that a creature moves in it",
    )
