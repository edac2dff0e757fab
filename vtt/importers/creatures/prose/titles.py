"""What a paragraph's name says of its limits, as in "Roar (Recharge 5-6)"."""

import re

from vtt.importers.creatures.prose.words import Match, Table, pattern, plain

_LIMIT = (
    r"recharges? (?:on (?:a )?)?(?P<face>[1-6])(?: ?(?:-|to|or) ?6)?"
    r"|recharges? (?:after|on) an? (?P<rest>short(?: or (?:a )?long)?|long) rest"
    r"|(?P<uses>[1-9][0-9]?) ?(?:/|per) ?(?P<per>day|(?:short|long) rest|short or long rest)"
    r"(?:,? or (?P<lair>[1-9][0-9]?)/day in lair)?"
    r"|(?:costs )?(?P<takes>[1-9]) actions?"
)
_HARMLESS = r"psionics?|melee|ranged|thrown|(?:one|two)[- ]hand(?:ed|s)?|at will"


def read_title(title: str) -> tuple[str, Table, list[str]]:
    """The name, the keys of its limits, and the asides that aren't understood."""
    limits: Table = {}
    left: list[str] = []

    def limit(found: Match) -> str:
        if found["face"]:
            limits["recharge"] = int(found["face"])
        elif found["takes"]:
            limits["takes"] = int(found["takes"])
        else:
            uses = int(found["uses"] or 1)
            more = int(found["lair"] or uses) - uses
            limits["uses"] = f"{uses} + in_lair{f' * {more}' * (more > 1)}" if more > 0 else uses
            if (found["rest"] or found["per"]).lower().startswith("short"):
                limits["refresh"] = "short"
        return ""

    def aside(found: Match) -> str:
        rest = pattern(rf"(?:^|(?<=[,;] ))(?:{_LIMIT})(?=[,;]|$)").sub(limit, found[1].strip()).strip(" ,;")
        if rest and not pattern(_HARMLESS).fullmatch(rest):
            left.append(f"{rest[0].upper()}{rest[1:]}.")
        return f" ({rest})" if rest else ""

    name = re.sub(r" ?\(([^()]*)\)", aside, plain(title)).replace("|", "/").strip(" .:")
    return name, limits, left
