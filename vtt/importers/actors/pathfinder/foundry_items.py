"""A Foundry pf2e actor's actions, feats and spells. Saves, areas and damage are inline tags in an action's text."""

import re
from typing import Any

from msgspec.structs import replace

from vtt.importers.actors.card import (
    Card,
    data_of,
    distinct,
    entries,
    level_of,
    title,
    without_trailing_zeros,
    words_in,
)
from vtt.importers.actors.formulas import worked_out
from vtt.importers.actors.markup import plain
from vtt.importers.actors.pathfinder.figures import SAVES, renamed
from vtt.importers.common.values import Value
from vtt.rules.abilities import Ability, Part, Shape, Template

_TAG = re.compile(r"@(Damage|Check|Template|Localize)\[((?:[^\[\]]|\[[^\[\]]*\]){0,300})\](?:\{([^}]{0,200})\})?")
_ROLL = re.compile(r"\[\[/[a-z]+ ((?:[^\[\]]|\[[^\[\]]*\]){0,300})\]\](?:\{([^}]{0,200})\})?")
_SHAPES: dict[str, Shape] = {"cone": "cone", "line": "line", "emanation": "burst", "burst": "blast"}
_ACTIONS = {1: "one_action", 2: "two_actions", 3: "three_actions"}
_MODES = ("fly", "swim", "climb", "burrow")


def of_type(document: Value, *types: str) -> list[Value]:
    return [item for item in entries(document["items"]) if item["type"].raw in types]


def figure(value: Value) -> Value:
    """Older versions wrap each in a table."""
    return value["value"] if isinstance(value.raw, dict) else value


def _options(tag: str) -> dict[str, str]:
    """The first may have no key, and a flag has no value."""
    first, *rest = tag.split("|")
    return dict(each.partition(":")[::2] for each in (first if ":" in first else f"type:{first}", *rest))


def _parts(tag: str) -> list[Part] | None:
    """None unless it is plain damage of stated types."""
    parts = []
    for each in re.split(r"(?<=\]),", tag.split("|")[0]):
        found = re.fullmatch(r"(.+)\[([a-z]+)\]", each.strip())
        if not found or found[2] in ("healing", "bleed") or (total := worked_out(found[1])) is None or "[" in found[1]:
            return None
        parts.append(Part(str(total), renamed(found[2])))
    return parts


def described(item: Value) -> str:
    text = _TAG.sub(_words, plain(data_of(item)["description"]["value"].words()))
    return _ROLL.sub(
        lambda roll: roll[2] or re.sub(r"[\[\]{},]+", " ", roll[1].partition("#")[0]).strip(), text
    ).strip()


def _words(tag: re.Match[str]) -> str:
    options = _options(tag[2])
    if tag[3] or tag[1] == "Localize":  # which names a text in Foundry's own glossary
        return tag[3] or ""
    if tag[1] == "Template":
        return f"{options.get('distance', '')}-foot {options.get('type', '')}"
    if tag[1] == "Check":
        dc = f"DC {options['dc']} " if options.get("dc", "").isdecimal() else ""
        return f"{dc}{'basic ' * _is_basic(options)}{options.get('type', '').title()}"
    return " ".join(re.sub(r"[\[\](),]", " ", tag[2].split("|")[0].replace("],", " and ")).split())


def _is_basic(options: dict[str, str]) -> bool:
    return options.get("basic", "false") != "false"


def action(item: Value) -> Ability:
    data = data_of(item)
    kind, often = figure(data["actionType"]).words("passive"), data["frequency"]
    like = {"action": _ACTIONS.get(figure(data["actions"]).whole(1), ""), "reaction": "reaction", "free": ""}
    ability = Ability(title(item["name"]), described(item), like=like.get(kind, "trait"))
    if often["per"].raw in ("day", "round", "turn") and often["max"].whole(0) > 0:
        ability = replace(ability, uses=often["max"].whole(), refresh="long" if often["per"].raw == "day" else "turn")
    return _with_rolls(ability, plain(data["description"]["value"].words())) if kind == "action" else ability


def _with_rolls(ability: Ability, text: str) -> Ability:
    """Only where the tags leave no doubt: one area, one basic save, and one roll of damage."""
    tags = {kind: [tag[2] for tag in _TAG.finditer(text) if tag[1] == kind] for kind in ("Template", "Check", "Damage")}
    if any(len(found) != 1 for found in tags.values()):
        return ability
    area, check, damage = _options(tags["Template"][0]), _options(tags["Check"][0]), _parts(tags["Damage"][0])
    shape, within = _SHAPES.get(area.get("type", "")), re.search(r"(?:within|range of) ([0-9]{1,3}) f", text)
    figures = area.get("distance", ""), check.get("dc", ""), area.get("width", "5")
    if not (shape and damage and _is_basic(check) and check.get("type") in SAVES) or (shape == "blast" and not within):
        return ability
    if not all(re.fullmatch("[1-9][0-9]{0,2}", each) for each in figures):
        return ability
    return replace(
        ability,
        area=Template(shape, int(figures[0]), width=int(figures[2])),
        range=within[1] if within and shape == "blast" else "",
        save=check["type"],
        dc=figures[1],
        damage=tuple(damage),
    )


def add_spells(card: Card, document: Value, dcs: dict[str, tuple[int, int]]) -> tuple[int, ...]:
    """Gives its slots. `dcs` has the DC and the attack bonus of each spellcasting entry, by its id."""
    ways = {each["_id"].words(): data_of(each) for each in of_type(document, "spellcastingEntry")}
    slotted = [way for way in ways.values() if figure(way["prepared"]).raw in ("prepared", "spontaneous")]
    if dcs:
        card.fields["spell_dc"], card.fields["spell_attack"] = max(dcs.values())
    if len(slotted) > 1:
        card.note("The slots of its several kinds of casting are counted together")
    spells = of_type(document, "spell")
    focused = [each for each in spells if "focus" in (traits := _traits(each)) and "cantrip" not in traits]
    points = data_of(document)["resources"]["focus"]["max"].whole(0) or min(3, len(focused))
    for item in spells:
        place = data_of(item)["location"]
        way, cantrip = ways.get(figure(place).words(), Value(None)), "cantrip" in _traits(item)
        kind, own = figure(way["prepared"]).words(), level_of(figure(data_of(item)["level"]), 0)
        ranks = [
            rank
            for rank in range(11)
            for each in entries(way["slots"][f"slot{rank}"]["prepared"])
            if each["id"].raw == item["_id"].raw
        ]
        if kind == "prepared" and not ranks and any(entries(slot["prepared"]) for slot in entries(way["slots"])):
            card.remark("Not prepared", title(item["name"]))
            card.note("Not prepared, so only named in the notes", title(item["name"]))
            continue
        highest = (int(card.fields["level"]) + 1) // 2
        rank = max(
            own, highest if cantrip or kind == "focus" else place["heightenedLevel"].whole(min(ranks, default=0))
        )
        spell = replace(_spell(item, rank - own), tier=0 if cantrip else rank)
        if (pair := dcs.get(figure(place).words())) and pair != max(dcs.values()):
            spell = replace(spell, dc=str(pair[0]), bonus=str(pair[1]))
        if kind == "focus" and not cantrip:
            spell = replace(spell, uses=max(1, points), counter="focus")
        elif kind not in ("prepared", "spontaneous") and not cantrip:
            free = bool(re.search("at will|constant", spell.label, re.I))
            spell = replace(spell, at_will=free, uses=0 if free else max(1, place["uses"]["max"].whole(1)))
        card.add(spell)
    return without_trailing_zeros(
        sum(way["slots"][f"slot{rank}"]["max"].whole(0) for way in slotted) for rank in range(1, 11)
    )


def _traits(item: Value) -> list[str]:
    return words_in(data_of(item)["traits"]["value"])


def _spell(item: Value, raised: int) -> Ability:
    data, time = data_of(item), figure(data_of(item)["time"]).words()
    cost = {"actions": int(time)} if time in ("1", "3") else {"actions": 0, "reaction": 1} if time == "reaction" else {}
    spell = Ability(
        title(item["name"]),
        described(item),
        like="spell",
        cost=dict(cost),
        timing="reaction" if time == "reaction" else "turn",
    )
    save, rolls, grows = data["defense"]["save"], data["damage"].members(), data["heightening"]
    attacks, basic = "attack" in _traits(item), save["basic"].flag() and save["statistic"].words() in SAVES
    reach = re.fullmatch(r"([0-9]{1,4}) feet|touch", figure(data["range"]).words())
    shape, size = _SHAPES.get(data["area"]["type"].words()), data["area"]["value"].whole(0)
    aimed = (shape and size > 0 and (reach or shape != "blast")) if data["area"]["type"].words() else reach
    every = max(1, grows["interval"].whole(1))
    if time not in ("1", "2", "3") or not rolls or attacks == basic or not aimed or data["overlays"].raw:
        return spell
    parts = []
    for id, roll in rolls:
        steps = [grows["damage"][id].words("0")] * (raised // every) if grows["type"].raw == "interval" else []
        own, more = worked_out(roll["formula"].words("?")), worked_out(steps[0]) if steps else worked_out("0")
        unusual = roll["category"].words() or roll["applyMod"].flag() or "healing" in words_in(roll["kinds"])
        if own is None or more is None or unusual or (raised and grows["type"].raw == "fixed"):
            return spell
        alike = (
            len(own.terms) == len(more.terms) == 1 and own.terms[0].faces == more.terms[0].faces and not more.constant
        )
        total = own.with_more(extra=more.count * len(steps)) if alike else sum([more] * len(steps), own)
        parts.append(Part(str(total), renamed(roll["type"].words())))
    higher = worked_out(grows["damage"][rolls[0][0]].words("?")) if len(rolls) == every == 1 else None
    return replace(
        spell,
        damage=tuple(parts),
        upcast=str(higher or ""),
        area=Template(shape, size) if shape else None,
        range=(reach[1] or "") if reach else "",
        attack=("ranged" if reach and reach[1] else "melee") if attacks else None,
        save="" if attacks else save["statistic"].words(),
        target="none" if shape else "creature",
    )


def is_shield(item: Value) -> bool:
    return "shield" in (item["type"].raw, data_of(item)["category"].raw)


def ac_bonus(data: Value) -> int:
    return data["acBonus"].otherwise(figure(data["armor"])).whole(0)


def shield(document: Value) -> list[int] | None:
    """Its bonus, Hardness and hit points."""
    for data in (data_of(each) for each in of_type(document, "shield", "armor") if is_shield(each)):
        if data["equipped"]["carryType"].raw not in ("stowed", "dropped"):
            return [ac_bonus(data), data["hardness"].whole(0), data["hp"]["max"].whole(0)]
    return None


def speeds(listed: Value) -> dict[str, int]:
    found = {each["type"].words().lower(): feet(each["value"]) for each in entries(listed)}
    return {mode: far for mode, far in found.items() if mode in _MODES and far}


def feet(value: Value) -> int:
    """Older versions have "25 feet"."""
    return Value(value.words().partition(" ")[0]).whole(0)


def defences(card: Card, listed: list[Value]) -> tuple[str, ...]:
    found = []
    for each in listed:
        kind, amount = renamed(each["type"].otherwise(each).words()), each["value"].whole(0)
        unless = " or ".join(words_in(each["exceptions"]))
        if unless or each["doubleVs"].raw:
            card.remark(
                "Defences", f"{kind} {amount or ''} except {unless}" if unless else f"{kind} is doubled at times"
            )
            card.note("A defence has exceptions, which are yours to apply", kind)
        found += [
            f"{kind} {amount}" if amount else kind,
            *([f"persistent {kind}"] * (not amount and kind in ("bleed", "poison"))),
        ]
    return distinct(found)


def stated_defences(data: Value) -> dict[str, Any]:
    """Lists of entries, by a creature's keys."""
    places = {"immune": ("immunities", "di"), "resist": ("resistances", "dr"), "vulnerable": ("weaknesses", "dv")}
    return {
        key: entries(data["attributes"][new].otherwise(figure(data["traits"][old])))
        for key, (new, old) in places.items()
    }
