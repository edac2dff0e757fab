"""Gains and losses of actions and movement, such as "gains half its speed in movement"."""

from collections.abc import Mapping

from vtt.projection.turn.describing.grammar import a, said, series
from vtt.projection.turn.describing.voice import Voice
from vtt.rules.turns import MOVEMENT
from vtt.tactics.wording import counted

_FAR = 500  # feet: more than anyone has to lose


def gains(voice: Voice, pools: Mapping[str, str]) -> str:
    feet = voice.figure(pools.get(MOVEMENT, ""))
    if feet.startswith(f"{voice.its} speed - ") and [
        voice.number(pools[key]) for key in pools if _is_move(voice, key)
    ] == [-1]:
        return f"spends {voice.feet(feet.partition(' - ')[2])} of movement"
    if (voice.number(pools.get(MOVEMENT, "")) or 0) <= -_FAR:
        pools = {key: formula for key, formula in pools.items() if key != MOVEMENT}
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
        return f"gains {label}s equal to {voice.amount(formula)}"
    if n == 1 and _is_move(voice, key):
        return "gains its speed in movement"
    return f"{'gains' if n >= 0 else 'loses'} {a(label) if abs(n) == 1 else counted(abs(n), label)}"
