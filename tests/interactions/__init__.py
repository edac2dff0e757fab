"""Where two rules meet, by subject. Each function here opens a fight under one ruleset, with 50 hit points a head."""

from tests.fights import Fight, arms

TO_ACT = ("next",) * 3  # from a crawler round's declarations to the crawlers' own phase


def armed(name, damage, **more):
    """A token with this one attack."""
    return {"attacks": arms((name, damage, more))}


def _keys(grid):
    return sorted({key for key in grid if key.isalpha()}, key=str.lower)


def _drawn(grid, rules, options, **common):
    tokens = {key: {"hp": 50, **common, **options.get(key, {})} for key in _keys(grid)}
    return Fight(grid, rules, **options | tokens)


def _alphabetical(grid):
    return "start " + " ".join(f"{key}={18 - 3 * place}" for place, key in enumerate(_keys(grid)))


def skirmish(grid, **options):
    """Turns go in alphabetical order. Monsters are not asked to defend."""
    fight = _drawn(grid, "skirmish", options)
    fight(_alphabetical(grid), "defences off")
    return fight


def frames(grid, start=None, **options):
    """Turns go in alphabetical order. Monsters are not asked to defend."""
    fight = _drawn(grid, "frames", options)
    fight(start or _alphabetical(grid), "defences off")
    return fight


def scribe(grid, *before, **options):
    """The lines `before` are played ahead of the first round, and cost nothing."""
    fight = _drawn(grid, "scribe", options)
    fight(*before, "start")
    return fight


def crawler(grid, **options):
    """In the first declarations. A slot is one hit point, so that no damage is discarded."""
    fight = _drawn(grid, "crawler", options, slots=50)
    fight("start")
    return fight


def gloom(grid, **options):
    """In the characters' first phase, after all of them failed Quick."""
    fight = _drawn(grid, "gloom", options)
    fight("start " + " ".join(f"{key}=1" for key in _keys(grid) if key.isupper()), "next")
    return fight
