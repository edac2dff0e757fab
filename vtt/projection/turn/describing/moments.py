"""Events, triggers and timers in words. In each, {it} is the one to whom it happens."""

from collections.abc import Iterable

from vtt.projection.turn.describing.grammar import either, spaced, whose
from vtt.projection.turn.describing.voice import Voice

EVENTS = {
    "turn_start": "as {its} turn starts",
    "turn_end": "as {its} turn ends",
    "round_end": "as a round ends",
    "joined": "when {it} joins a fight",
    "edited": "when {its} stats change",
    "action": "when {it} uses an ability",
    "attack": "when {it} attacks",
    "hit_target": "after {it} hits",
    "missed": "when {it} misses",
    "was_attacked": "when {it} is attacked",
    "was_hit": "after {it} is hit",
    "check": "once {it} has made a roll",
    "damage_rolled": "when {it} rolls damage",
    "move": "when {it} starts to move",
    "pushed": "when {it} is pushed or pulled",
    "walked": "after {it} moves",
    "damaged": "when {it} takes damage",
    "healed": "when {it} is healed",
    "wounded": "when {it} takes a wound",
    "brought_down": "when {it} would drop to 0 HP",
    "dropped": "when {it} drops to 0 HP",
    "hurt_while_down": "when {it} takes damage at 0 HP",
    "revived": "when {it} is revived",
    "died": "when {it} dies",
    "shaken": "when {it} is shaken awake",
    "rested": "when {it} rests",
    "gained": "as this begins",
    "lost": "when this ends",
    "expired": "when this runs out",
    "changed": "when its level changes",
    "at_zero": "when its level falls to 0",
    "at_limit": "when its level reaches the limit",
    "attack_source": "when {it} attacks {source}",
    "helpless": "when {it} can't act",
    "hurt_by_source": "when {it} is hurt by {sources} side",
    "source_died": "when {source} dies",
    "provoked": "when an enemy provokes {it}",
    "hit": "when an attack hits {it}",
    "hitting": "when {it} hits with an attack",
    "failing": "when {it} fails a roll",
    "near_miss": "when {it} narrowly misses",
    "opportunity": "when {it} is given an opening",
    "falling": "when {it} falls",
    "readied": "when what {it} has readied for happens",
    "automatic": "when a rule calls for it",
}
_OTHER_PARTY = {
    **dict.fromkeys(("attack", "hit_target", "missed", "action", "damage_rolled", "hitting", "failing"), "the target"),
    **dict.fromkeys(("was_attacked", "was_hit", "hit"), "the attacker"),
    **dict.fromkeys(("damaged", "brought_down", "hurt_while_down"), "the one who hurt it"),
}
_ENDS = {
    "turn": "for this turn",
    "round": "for this round",
    "full_round": "for a round",
    "next_start": "until its next turn starts",
    "next_end": "until its next turn ends",
    "own_next_start": "until {makers} next turn starts",
    "own_next_end": "until {makers} next turn ends",
    "revived": "until it is revived",
}


def at_events(voice: Voice, events: Iterable[str]) -> str:
    names = {"it": voice.it, "its": voice.its, "source": voice.source, "sources": whose(voice.source)}
    first, *rest = (EVENTS.get(event, f"on {spaced(event)}").format(**names) for event in events)
    shared = f"when {voice.it} "
    alike = all(text.startswith(shared) for text in (first, *rest))
    return either((first, *(text.removeprefix(shared) if alike else text for text in rest)))


def during(voice: Voice, event: str) -> Voice:
    """With the other party, and what is being done, as that event has them."""
    other = _OTHER_PARTY.get(event, voice.source)
    is_attack = other == "the attacker" or event in ("attack", "hit_target", "missed", "hitting")
    return voice.but(other=other, act="the attack" if is_attack else "the ability")


def until(voice: Voice, moment: str) -> str:
    return _ENDS.get(moment, f"until {spaced(moment)}").format(makers=whose(voice.maker))
