"""A Foundry dnd5e item: its attack, save, damage, range and uses.

Since dnd5e 4 these are in its `activities`. Before, an item had one of each, among its own keys.
"""

from typing import Any

from msgspec.structs import replace

from vtt.dice.notation import Dice
from vtt.importers.actors.card import data_of, distinct, entries, level_of, title, words_in
from vtt.importers.actors.dnd import figures
from vtt.importers.actors.dnd.figures import MASTERIES, Weapon
from vtt.importers.actors.dnd.foundry_actor import Figures, feet, identifier
from vtt.importers.actors.dnd.namesakes import Spell
from vtt.importers.actors.formulas import worked_out
from vtt.importers.common.terms import SCORES
from vtt.importers.common.values import Value
from vtt.rules.abilities import Ability, Part

_TAGS = {"lgt": "light", "fin": "finesse", "hvy": "heavy", "thr": "thrown", "two": "two_handed", "ver": "versatile"}
_TAGS |= {"mgc": "magical", "sil": "silvered", "ada": "adamantine"}
_ACTIONS = {"action": "action", "bonus": "bonus_action", "reaction": "reaction"}
_CASTINGS = {"action": "spell", "bonus": "bonus_spell", "reaction": "reaction_spell"}
_OLD_ATTACKS = ("mwak", "rwak", "msak", "rsak")


class Item:
    """As seen through one of its activities, by default the first that rolls an attack or calls for a save."""

    def __init__(self, actor: Figures, item: Value, activity: str = "") -> None:
        self.actor, self.item, self.data = actor, item, data_of(item)
        self.name = title(item["name"], "Unnamed")
        self.activities = dict(self.data["activities"].members())
        rolled = (each for kind in ("attack", "save") for each in self.activities.values() if each["type"].raw == kind)
        self.does = self.activities.get(activity) or next(rolled, next(iter(self.activities.values()), self.data))
        listed = self.data["properties"]
        self.properties = (
            [key for key, on in listed.members() if on.flag()] if isinstance(listed.raw, dict) else words_in(listed)
        )
        self.kind = self.data["type"]["value"].otherwise(self.data["weaponType"]).words()

    def _part(self, key: str) -> Value:
        """An activity has its item's, unless it says otherwise."""
        own = self.does[key]
        return own if own["override"].flag() or not self.data[key].given else self.data[key]

    @property
    def activation(self) -> str:
        return self._part("activation")["type"].words()

    @property
    def cost(self) -> int:
        return self._part("activation")["value"].otherwise(self._part("activation")["cost"]).whole(1)

    @property
    def attacks(self) -> bool:
        return self.does["type"].raw == "attack" or (
            not self.activities and self.data["actionType"].raw in _OLD_ATTACKS
        )

    @property
    def way(self) -> str:
        """Melee or ranged, and weapon or spell, as in "mwak"."""
        if not self.activities:
            return self.data["actionType"].words()
        kind = self.does["attack"]["type"]
        far = self.kind.endswith("R") or (
            self.range > 5 and "thr" not in self.properties and not self.kind.endswith("M")
        )
        ranged = kind["value"].raw == "ranged" or (far and not kind["value"].words())
        spell = kind["classification"].raw == "spell" or self.item["type"].raw == "spell"
        return f"{'r' if ranged else 'm'}{'s' if spell else 'w'}ak"

    @property
    def range(self) -> int:
        own = self._part("range")
        return (
            feet(Value(self.actor.flat(own["value"])), own["units"]) if own["units"].raw in ("ft", "m", "", None) else 0
        )

    @property
    def mod(self) -> int:
        actor, chosen = self.actor, self.does["attack"]["ability"].otherwise(self.data["ability"]).words()
        if chosen in SCORES or chosen == "none":
            return actor.mod(chosen)
        if chosen == "spellcasting" or self.item["type"].raw == "spell" or self.way[1:] == "sak":
            return actor.mod(actor.casting_score)
        if "fin" in self.properties or (self.kind == "natural" and self.activities):
            return max(actor.mod("str"), actor.mod("dex"))
        return actor.mod("dex" if self.way.startswith("r") and not self.kind.endswith("M") else "str")

    @property
    def _magic(self) -> Dice:
        return self.actor.dice(self.data["magicalBonus"])

    @property
    def to_hit(self) -> Dice:
        actor, attack = self.actor, self.does["attack"]
        own = actor.dice(attack["bonus"].otherwise(self.data["attackBonus"]), mod=self.mod)
        if attack["flat"].flag():
            return own
        more = actor.dice(actor.data["bonuses"][self.way]["attack"])
        return own + more + self._magic + Dice((), self.mod + int(actor.proficiency * self._proficient))

    @property
    def _proficient(self) -> float:
        if self.data["proficient"].given:
            return self.data["proficient"].number()
        known = words_in(self.actor.data["traits"]["weaponProf"]["value"])
        always = not self.actor.card.hero or self.item["type"].raw != "weapon" or self.kind == "natural"
        return always or self.kind[:3] in known or self._base in known

    @property
    def _base(self) -> str:
        return self.data["type"]["baseItem"].otherwise(self.data["baseItem"]).words() or identifier(self.item)

    def damage(self, *, versatile: bool = False) -> list[Part] | None:
        """None if some of it can't be worked out."""
        formulas = self._formulas(versatile) if self.activities else self._old_formulas(versatile)
        names = {"mod": self.mod, "item.level": self.data["level"].raw}
        found = [worked_out(text, lambda path: names.get(path, self.actor.lookup(path))) for text, _ in formulas]
        sums = [each for each in found if each is not None]
        if len(sums) < len(found):
            return None
        if sums and self.attacks:
            sums[0] += self._magic + self.actor.dice(self.actor.data["bonuses"][self.way]["damage"])
        return [Part(str(each), kind) for each, (_, kind) in zip(sums, formulas, strict=True)]

    def _old_formulas(self, versatile: bool) -> list[tuple[str, str]]:
        parts = [[*(each.words() for each in entries(part)), "", ""] for part in entries(self.data["damage"]["parts"])]
        if versatile and parts:
            parts[0][0] = self.data["damage"]["versatile"].words()
        return [(part[0], part[1]) for part in parts if part[0]]

    def _formulas(self, versatile: bool) -> list[tuple[str, str]]:
        parts = [(_formula(each), self._type(each)) for each in entries(self.does["damage"]["parts"])]
        base = self.data["damage"]["base"]
        if self.attacks and self.does["damage"]["includeBase"].flag(True) and (text := _formula(base)):
            if versatile:
                larger = (
                    f"{base['number'].whole(1)}d{min(12, base['denomination'].whole(0) + 2)}+{base['bonus'].words('0')}"
                )
                text = _formula(self.data["damage"]["versatile"]) or larger
            adds = "@mod" not in text and "d" in text.replace("@mod", "")  # flat damage takes no modifier
            parts.insert(0, (f"{text} + @mod" if adds else text, self._type(base)))
        return [part for part in parts if part[0]]

    def _type(self, part: Value) -> str:
        types = words_in(part["types"])
        if len(types) > 1:
            self.actor.card.note("Of several damage types to choose from, it has the first", self.name)
        return "".join(types[:1])

    @property
    def save(self) -> str:
        abilities = words_in(self.does["save"]["ability"])
        return abilities[0] if abilities and abilities[0] in SCORES else ""

    @property
    def dc(self) -> int:
        save, actor = self.does["save"], self.actor
        way = save["dc"]["calculation"].words() if self.activities else save["scaling"].words("spell")
        if way in ("", "flat"):
            return actor.flat(save["dc"]["formula"] if self.activities else save["dc"])
        return 8 + actor.proficiency + actor.mod(way if way in SCORES else actor.casting_score)

    @property
    def target(self) -> Value:
        return self._part("target")

    @property
    def uses(self) -> dict[str, Any]:
        """As an ability's keys."""
        limit = self.data["uses"] if self.data["uses"]["max"].words("0") != "0" else self.does["uses"]
        back = next(iter(entries(limit["recovery"])), Value(None)) if self.activities else Value(None)
        period = back["period"].words(limit["per"].words())
        if face := back["formula"].whole(6) if period == "recharge" else self.data["recharge"]["value"].whole(0):
            return {"recharge": min(6, max(1, face))}
        most = self.actor.flat(limit["max"])
        refresh = {"sr": "short", "turn": "turn", "turnStart": "turn"}.get(period, "long")
        return {"uses": most, "refresh": refresh} if most > 0 else {}

    def weapon(self) -> Weapon:
        own, melee = self._part("range"), self.way.startswith("m") or self.kind.endswith("M")
        long = feet(self.data["range"]["long"], own["units"])
        thrown = not melee or "thr" in self.properties or long > self.range > 5
        reach = feet(self.data["range"]["reach"], own["units"]) or (0 if thrown else self.range)
        mastered = words_in(self.actor.data["traits"]["weaponProf"]["mastery"]["value"])
        mastery = self.data["mastery"].words() if self._base in mastered else ""
        tags = [tag for key, tag in _TAGS.items() if key in self.properties] + ["natural"] * (self.kind == "natural")
        damage, both = self.damage(), self.damage(versatile=True) if "ver" in self.properties else None
        if damage is None:
            self.actor.card.note("Attacks whose damage could not be worked out are only text", self.name)
        return Weapon(
            self.name,
            self.to_hit,
            damage or [],
            distinct((*tags, mastery if mastery in MASTERIES else "")),
            melee,
            max(reach, 10 if "rch" in self.properties else 5),
            self.range if thrown else 0,
            long,
            both[0].dice if both and damage and len(both) == len(damage) else "",
        )

    def feature(self, text: str) -> Ability:
        return self._with_rolls(Ability(self.name, text, like=_ACTIONS.get(self.activation, "trait"), **self.uses))

    def spell(self, text: str) -> Spell:
        data, old = self.data, self.data["preparation"]
        way, tier = data["method"].otherwise(old["mode"]).words("prepared"), level_of(data["level"], 0)
        spell = Ability(
            self.name,
            text,
            like=_CASTINGS.get(self.activation, "long_spell"),
            tier=tier,
            concentration="concentration" in self.properties or data["components"]["concentration"].flag(),
            at_will=bool(tier) and way in ("atwill", "innate", "ritual") and not self.uses,
            **self.uses,
        )
        if data["ability"].raw in SCORES and (more := self.mod - self.actor.mod(self.actor.casting_score)):
            spell = replace(spell, dc=f"spell_dc{more:+}", bonus=f"spell_attack{more:+}")
        ready = way not in ("prepared", "spell") or data["prepared"].otherwise(old["prepared"]).flag()
        lasts = data["duration"]["units"].raw not in ("inst", "", None)
        return Spell(spell if lasts else self._with_rolls(spell), ready)

    def _with_rolls(self, ability: Ability) -> Ability:
        """Only where the figures say all of who is struck, how, and for how much."""
        template = self.target["template"] if self.activities else self.target
        shape = template["type"].words() if self.activities or template["units"].raw in ("ft", "m") else ""
        size = feet(Value(self.actor.flat(template["size"].otherwise(template["value"]))), template["units"])
        area = figures.area(shape, size, self.range > 0, self.actor.flat(template["width"]))
        damage, reach = self.damage(), self.range or 5 * (self._part("range")["units"].raw == "touch")
        harms = damage and all(part.type not in ("", "healing", "temphp") for part in damage)
        if (
            not (damage and harms and (self.attacks or self.save) and (area or (reach and not shape)))
            or ability.like == "trait"
        ):
            return ability
        casts = self.item["type"].raw == "spell"
        if casts and not ability.tier:
            damage = (
                [replace(damage[0], dice=f"{damage[0].dice} per cantrip"), *damage[1:]]
                if damage[0].dice.isalnum()
                else damage
            )
        ability = replace(
            ability,
            damage=tuple(damage),
            area=area,
            range="" if area and area.shape in ("cone", "line") else str(reach or ""),
        )
        if self.attacks:
            bonus = ability.bonus if casts else str(self.to_hit)
            return replace(ability, attack="ranged" if self.way.startswith("r") else "melee", bonus=bonus)
        half = self.does["damage"]["onSave"].raw == "half" if self.activities else figures.halves(ability.text)
        dc = ability.dc if casts else str(self.dc)
        return replace(ability, save=self.save, dc=dc, half=half, target="none" if area else "creature")


def _formula(part: Value) -> str:
    if part["custom"]["enabled"].flag():
        return part["custom"]["formula"].words()
    count, faces = part["number"].whole(0), part["denomination"].whole(0)
    return " + ".join(filter(None, (f"{count}d{faces}" if count and faces else "", part["bonus"].words())))
