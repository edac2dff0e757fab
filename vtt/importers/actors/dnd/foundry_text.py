"""A Foundry dnd5e item's description, with each inline command replaced by the words that Foundry would show."""

import re
from collections.abc import Sequence

from vtt import dice
from vtt.importers.actors.card import data_of, title
from vtt.importers.actors.dnd.foundry_items import Item
from vtt.importers.actors.formulas import worked_out
from vtt.importers.actors.markup import plain
from vtt.importers.common.values import Value
from vtt.importers.creatures.sheet import ABILITIES
from vtt.rules.abilities import Part

_COMMAND = re.compile(r"\[\[(/?[a-zA-Z]+) ?((?:[^\[\]]|\[[^\[\]]*\]){0,300})\]\](?:\{([^}]{0,200})\})?")
_OPTIONS = ("average", "extended", "long", "short", "twoHanded")
_AREAS = {"radius": "Emanation"}


def described(item: Item) -> str:
    text = plain(item.data["description"]["value"].words())
    return _COMMAND.sub(lambda found: _words(item, found[1], found[2], found[3] or "") or found[0], text)


def attack_line(item: Item) -> str:
    """Up to where the damage begins."""
    weapon = item.weapon()
    far = f"range {weapon.range}{f'/{weapon.long_range}' if weapon.long_range else ''} ft."
    reach = f"reach {weapon.reach} ft."
    way, distance = ("Melee or Ranged", f"{reach} or {far}") if weapon.range else ("Melee", reach)
    way, distance = (way, distance) if weapon.melee else ("Ranged", far)
    return f"{way} Attack Roll: {weapon.bonus.constant:+}, {distance}"


def damage_words(parts: Sequence[Part]) -> str:
    return " damage plus ".join(f"{_with_average(part.dice)} {part.type}".strip() for part in parts)


def _with_average(formula: str) -> str:
    total = dice.parse(formula)
    average = total.constant + sum(term.sign * term.count * (term.faces + 1) for term in total.terms) // 2
    spaced = formula.replace("+", " + ").replace("-", " - ")
    return f"{average} ({spaced})" if total.terms else formula


def _words(item: Item, command: str, rest: str, label: str) -> str:
    """Empty if it is not understood, so that the command stays in the text."""
    options = {key: value.strip('"') for key, value in re.findall(r'(\w+)=("[^"]*"|\S+)', rest)}
    bare = re.sub(r'\w+=("[^"]*"|\S+)', "", rest).split()
    item = Item(item.actor, item.item, options["activity"]) if "activity" in options else item
    if command == "lookup":
        found = _looked_up(item, "".join(bare[:1]).lstrip("@"))
        return (found.lower() if "lowercase" in rest else found) or label
    if label:
        return label
    if command == "/attack":
        return attack_line(item).removesuffix(".") if item.attacks else ""
    if command in ("/damage", "/heal", "/healing"):
        words = damage_words(
            _damage(item, [word for word in bare if word not in _OPTIONS], options, "twoHanded" in rest)
        )
        return f"Hit: {words} damage" if words and "extended" in rest else words
    if command == "/save":
        score = options.get("ability") or next((word for word in bare if word.isalpha()), item.save)
        dc = worked_out(options.get("dc") or next((w for w in bare if w.isdecimal()), str(item.dc)), item.actor.lookup)
        name = ABILITIES.get(score[:3].lower(), "").title()
        return f"DC {dc} {name}{' saving throw' * ('long' in rest)}" if name and dc else ""
    if command == "/item":
        named = (each for each in item.actor.items if each["_id"].words("none") == rest.rpartition(".")[2])
        return next((title(each["name"]) for each in named), "" if "." in rest else " ".join(bare))
    rolled = worked_out(rest.partition("#")[0], item.actor.lookup) if command in ("/r", "/roll", "/gmr") else None
    return str(rolled or "")


def _damage(item: Item, bare: list[str], options: dict[str, str], versatile: bool) -> list[Part]:
    formula = options.get("formula") or " ".join(word for word in bare if not word.isalpha())
    if not formula:
        return item.damage(versatile=versatile) or []
    total = worked_out(formula, lambda path: item.mod if path == "mod" else item.actor.lookup(path))
    return [Part(str(total), options.get("type") or " ".join(filter(str.isalpha, bare)))] if total else []


def _looked_up(item: Item, path: str) -> str:
    steps = path.split(".")
    if steps[0] == "name":
        return item.actor.card.name
    if path == "save.dc.value":
        return str(item.dc or "")
    if path == "range.value":
        return str(item.range or "")
    if path == "target.affects.labels.statblock":
        whom, count = item.target["affects"]["type"].words("creature"), item.target["affects"]["count"].words()
        each = item.target["template"]["type"].words() and not count
        return f"each {whom}" if each else f"one {whom}" if count in ("", "1") else f"up to {count} {whom}s"
    roots: dict[str, Value] = {"target": item.target, "item": data_of(item.item)}
    value = roots.get(steps[0], item.does[steps[0]])
    for step in steps[1:]:
        value = value[step]
    found = value.words() or str(item.actor.lookup(path) or "")
    return _AREAS.get(found, found.title()) if path == "target.template.type" else found
