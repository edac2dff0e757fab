"""A Foundry pf2e character. Its file has no totals, so they are worked out from its boosts, ranks and gear."""

from collections.abc import Iterator

from vtt import dice
from vtt.errors import FileProblem
from vtt.importers.actors.card import Card, data_of, entries, level_of, title, words_in
from vtt.importers.actors.pathfinder import figures
from vtt.importers.actors.pathfinder import foundry_items as items
from vtt.importers.actors.pathfinder.figures import SAVES, SKILLS, Features, Strike, trained
from vtt.importers.actors.pathfinder.foundry_items import figure, of_type
from vtt.importers.actors.pathfinder.rule_elements import Rules, is_worn, slug
from vtt.importers.common.terms import SCORES
from vtt.importers.common.values import Value
from vtt.importers.creatures.sheet import Troubles
from vtt.model.creature import Creature
from vtt.rules.abilities import Ability, Part

_OLD_SKILLS = {"intimidation": "itm", "performance": "prf"}  # the others went by their first three letters
_OLD_RUNES = {"striking": 1, "greaterStriking": 2, "majorStriking": 3}
_OLD_RUNES |= {"resilient": 1, "greaterResilient": 2, "majorResilient": 3}
_FIST = {
    "name": "Fist",
    "system": {
        "category": "unarmed",
        "group": "brawling",
        "damage": {"dice": 1, "die": "d4", "damageType": "bludgeoning"},
        "traits": {"value": ["agile", "finesse", "unarmed"]},
    },
}


def read_hero(document: Value, report: Troubles) -> Creature:
    card = Card(document["name"], report, hero=True)
    hero = _Hero(document, card)
    rules, level, data = hero.rules, hero.level, hero.data
    card.note("Foundry stores no totals for Pathfinder, so compare AC, saves and Strikes with the player's sheet")
    card.fields |= {"level": level} | {f"{key}_mod": mod for key, mod in hero.mods.items()} | hero.checks()
    for strike in hero.strikes():
        figures.arm(card, strike)
    slots = items.add_spells(card, document, dict(hero.spell_figures()))
    features = Features(card)
    senses = [hero.ancestry["vision"].words(), *(rule["selector"].words() for _, rule in rules.holding("Sense"))]
    senses += [name for each in hero.feats for name, _ in each["subfeatures"]["senses"].members()]
    for sense in map(str.lower, senses):
        features.known |= {"darkvision"} if "darkvision" in sense else {"low_light"} if "low" in sense else set()
    for item in of_type(document, "action", "feat", "heritage"):
        features.add(items.action(item))
    for item in of_type(document, "equipment", "consumable"):
        if "magical" in (traits := words_in(data_of(item)["traits"]["value"])) or "invested" in traits:
            card.add(Ability(title(item["name"]), items.described(item), like="trait"))
        else:
            card.remark("Equipment", title(item["name"]))
    for item in of_type(document, "effect", "condition"):
        card.note("Passing effects were left out", title(item["name"]))
    hp = hero.ancestry["hp"].whole() + level * (hero.taken["hp"].whole() + hero.mods["con"]) + rules.bonus(["hp"])
    hp += level * rules.bonus(["hp-per-level"])
    if (stored := data["attributes"]["hp"]["value"].whole(hp)) != hp:
        card.note("It comes in unhurt, with other hit points than it has in Foundry", f"{hp} here, {stored} there")
    defences = items.stated_defences(data)
    for key, kind in (("immune", "Immunity"), ("resist", "Resistance"), ("vulnerable", "Weakness")):
        for item, rule in rules.holding(kind):
            amount = rules.number(item, rule["value"]) if rule["value"].given else 0
            kinds = (rules.text(item, Value(each)) for each in words_in(rule["type"]))
            defences[key] += [Value({"type": each, "value": amount}) for each in kinds if amount or key == "immune"]
    speeds = {
        rule["selector"].words().removesuffix("-speed"): rules.number(item, rule["value"])
        for item, rule in rules.holding("BaseSpeed")
    }
    land = max(hero.ancestry["speed"].whole(), speeds.pop("land", 0))
    land += rules.bonus(["speed", "land-speed", "all-speeds"]) + hero.speed_penalty
    about = " ".join(title(each["name"]) for kind in ("ancestry", "class") for each in of_type(document, kind))
    return card.creature(
        f"{about} {level}",
        hp,
        size=card.size(hero.ancestry["size"].words()),
        speed=max(5, land),
        speeds=items.speeds(Value([{"type": mode, "value": far} for mode, far in speeds.items()])),
        darkvision=features.finish(items.shield(document)),
        slots=slots,
        **{key: items.defences(card, listed) for key, listed in defences.items()},
    )


def _rune(data: Value, key: str, old: str) -> int:
    stored = data["runes"][key].otherwise(figure(data[old]))
    return _OLD_RUNES.get(stored.words()) or stored.whole(0)


class _Hero:
    def __init__(self, document: Value, card: Card) -> None:
        self.document, self.data = document, data_of(document)
        self.level = level_of(self.data["details"]["level"]["value"])
        self.ancestry, self.background, self.taken = (
            next(map(data_of, of_type(document, kind)), Value(None)) for kind in ("ancestry", "background", "class")
        )
        if not (self.ancestry.given and self.taken.given):
            raise FileProblem("it has no ancestry or no class yet. Add them in Foundry, and export it again.")
        self.feats = [data_of(each) for each in of_type(document, "feat")]
        self.rules, self.mods = Rules(document, card, self.level), self._mods()
        worn = (data_of(each) for each in of_type(document, "armor") if is_worn(each) and not items.is_shield(each))
        self.armour = next(worn, Value(None))
        self.rules.options.add(f"armor:category:{self.armour['category'].words('unarmored')}")
        self.rules.options |= {"armor:equipped"} if self.armour.given else set()
        needs = figure(self.armour["strength"]).whole(0)
        self.strong = self.mods["str"] >= (needs if needs < 8 else (needs - 10) // 2)  # once a score, now a modifier
        slowed = self.armour["speedPenalty"].otherwise(figure(self.armour["speed"])).whole(0)
        waived = any(
            r["slug"].raw == "armor-speed-penalty" and r["suppress"].flag()
            for _, r in self.rules.holding("AdjustModifier")
        )
        self.speed_penalty = 0 if waived else min(0, slowed + 5 * self.strong)

    def _mods(self) -> dict[str, int]:
        typed = self.data["abilities"]
        build = self.data["build"]["attributes"].otherwise(self.data["build"]["abilities"])
        if typed["str"].given and not any(each.raw for each in entries(build["boosts"])):
            return {key: typed[key]["mod"].whole((typed[key]["value"].whole(10) - 10) // 2) for key in SCORES}

        def chosen(choices: Value) -> list[str]:
            options = ((each["selected"].words(), words_in(each["value"])) for each in entries(choices))
            return [own or (fixed[0] if len(fixed) == 1 else "") for own, fixed in options]

        ancestry, other = self.ancestry, words_in(self.ancestry["alternateAncestryBoosts"])
        flaws = ([] if other else chosen(ancestry["flaws"])) + words_in(ancestry["voluntary"]["flaws"])
        boosts = [*(other or chosen(ancestry["boosts"])), ancestry["voluntary"]["boost"].words()]
        boosts += chosen(self.background["boosts"])
        boosts.append(self.taken["keyAbility"]["selected"].words(self.data["details"]["keyability"]["value"].words()))
        boosts += [key for step in range(1, self.level + 1) for key in words_in(build["boosts"][str(step)])]
        counts = {key: boosts.count(key) - flaws.count(key) for key in SCORES}
        return {key: min(4, count) + max(0, count - 4) // 2 for key, count in counts.items()}  # past +4, two make one

    def _rank(self, key: str, stored: list[Value], *paths: str) -> int:
        granted = (each["subfeatures"]["proficiencies"][key]["rank"] for each in self.feats)
        return max(self.rules.rank(*paths), *(each.whole(0) for each in (*stored, *granted)))

    def _martial(self, group: str, category: str) -> int:
        stored = [self.taken[group][category], self.data["proficiencies"][group][category]["rank"]]
        stored.append(self.data["martial"][category]["rank"])
        return self._rank(category, stored, f"proficiencies.{group}.{category}.rank", f"martial.{category}.rank")

    def checks(self) -> dict[str, int]:
        data, armour, rules = self.data, self.armour, self.rules

        def total(rank: int, score: str, *selectors: str, item_bonus: int = 0) -> int:
            more = rules.bonus((*selectors, f"{score}-based", "all"), item_bonus=item_bonus)
            return self.mods[score] + trained(rank, self.level) + more

        over = max(0, self.mods["dex"] - armour["dexCap"].otherwise(figure(armour["dex"])).whole(self.mods["dex"]))
        worn = items.ac_bonus(armour) + _rune(armour, "potency", "potencyRune")
        rank = self._martial("defenses", armour["category"].words("unarmored"))
        found = {"ac": 10 + total(rank, "dex", "ac", item_bonus=worn) - over}
        rank = self._rank(
            "perception",
            [self.taken["perception"], data["perception"]["rank"]],
            "perception.rank",
            "attributes.perception.rank",
        )
        found["perception"] = total(rank, "wis", "perception")
        found["initiative"] = total(rank, "wis", "perception", "initiative")
        for key, score in SAVES.items():
            rank = self._rank(key, [self.taken["savingThrows"][key], data["saves"][key]["rank"]], f"saves.{key}.rank")
            found[key] = total(
                rank, score, key, "saving-throw", item_bonus=_rune(armour, "resilient", "resiliencyRune")
            )
        taught = {key for each in (self.taken, self.background) for key in words_in(each["trainedSkills"]["value"])}
        hindered = 0 if self.strong else armour["checkPenalty"].otherwise(figure(armour["check"])).whole(0)
        for key, score in SKILLS.items():
            names = key, _OLD_SKILLS.get(key, key[:3])
            rank = self._rank(
                key, [data["skills"][each]["rank"] for each in names], *(f"skills.{each}.rank" for each in names)
            )
            rank = max(rank, not taught.isdisjoint(names))
            found[key] = total(rank, score, key, "skill-check") + hindered * (score in ("str", "dex"))
        return found

    def strikes(self) -> Iterator[Strike]:
        weapons = of_type(self.document, "weapon")
        wraps = [each for each in weapons if "handwraps" in slug(each)]
        runes = next((data_of(each) for each in wraps if is_worn(each)), Value(None))
        natural = []
        for item, rule in self.rules.holding("Strike"):
            own = {key: rule[key].raw for key in ("group", "range")} | {"category": rule["category"].words("unarmed")}
            own |= {"damage": rule["damage"]["base"].raw, "traits": {"value": rule["traits"].raw}}
            name = rule["label"].words(item["name"].words()).rpartition(".")[2]  # often a key of Foundry's glossary
            natural.append(Value({"name": name, "system": own}))
        for item in (*(each for each in weapons if each not in wraps), *natural, Value(_FIST)):
            data = data_of(item)
            traits = words_in(data["traits"]["value"])
            far = figure(data["range"]).whole(0)
            runed = runes if data["category"].raw == "unarmed" and runes.given else data
            yield self._strike(
                item, runed, [*figures.melee_traits(traits), *([f"range-{far}"] if far else [])], bool(far)
            )
            if not far and figures.melee_traits(traits) != traits:
                yield self._strike(item, runed, traits, True)._replace(name=f"{title(item['name'])} (thrown)")

    def _strike(self, item: Value, runed: Value, traits: list[str], ranged: bool) -> Strike:
        data, rules, mods = data_of(item), self.rules, self.mods
        category, how = data["category"].words("simple"), "ranged" if ranged else "melee"
        facts = {f"item:category:{category}", f"item:group:{data['group'].words()}", f"item:{how}", how}
        facts |= {
            f"item:base:{data['baseItem'].words()}",
            f"item:slug:{slug(item)}",
            *(f"item:trait:{each}" for each in traits),
        }
        rank = self._martial("attacks", category)
        for source, rule in rules.holding("MartialProficiency"):
            if rule["definition"].raw and rules.holds(source, rule["definition"].raw, facts):
                same = rule["sameAs"].words()
                rank = max(
                    rank,
                    self._martial("attacks", same)
                    if same
                    else rules.number(source, rule["value"])
                    if rule["value"].given
                    else 1,
                )
        facts.add(f"item:proficiency:rank:{rank}")
        mod = mods["dex"] if ranged else max(mods["str"], mods["dex"]) if "finesse" in traits else mods["str"]
        potency = max(_rune(runed, "potency", "potencyRune"), figure(data["bonus"]).whole(0))
        selectors = ("attack", "attack-roll", "strike-attack-roll", f"{how}-attack-roll", "all")
        bonus = mod + trained(rank, self.level) + rules.bonus(selectors, facts, potency)
        flat = mods["str"] if not ranged or any(each.startswith("thrown") for each in traits) else 0
        flat = min(mods["str"], mods["str"] // 2) if "propulsive" in traits else 0 if "splash" in traits else flat
        for _, rule in rules.holding("FlatModifier", facts):  # as a thief's Dexterity
            if rule["type"].raw == "ability" and "damage" in str(rule["selector"].raw):
                flat = max(flat, mods.get(rule["ability"].words(), flat))
        flat += rules.bonus(("damage", "strike-damage", f"{how}-strike-damage", f"{how}-damage"), facts)
        own, striking = data["damage"], _rune(runed, "striking", "strikingRune")
        count = own["dice"].whole(1) + striking
        damage = Part(
            str(dice.parse(f"{count}{own['die'].words()}{flat:+}")), figures.renamed(own["damageType"].words())
        )
        more = [f"{each} rune" for each in words_in(runed["runes"]["property"])]
        more += ["its persistent damage"] * bool(own["persistent"].raw)
        return Strike(title(item["name"], "Strike"), bonus, [damage], traits, more=more, deadly_dice=max(1, striking))

    def spell_figures(self) -> Iterator[tuple[str, tuple[int, int]]]:
        for entry in of_type(self.document, "spellcastingEntry"):
            data = data_of(entry)
            stored = [data["proficiency"]["value"], self.taken["spellcasting"], Value(1)]
            rank = self._rank("spellcasting", stored, "proficiencies.spellcasting.rank")
            attack = self.mods.get(figure(data["ability"]).words("cha"), 0) + trained(rank, self.level)
            yield entry["_id"].words(), (10 + attack, attack)
