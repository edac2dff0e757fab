"""Small characters and monsters of our own, laid out as each tool writes them."""

SCORES = ("str", "dex", "con", "int", "wis", "cha")


def modifier(kind, subject, value=None, by=0, **more):
    return {"type": kind, "subType": subject, "value": value, "componentId": by, "restriction": ""} | more


def beyond_class(name, level, faces, *features, first=True, **definition):
    """Each feature is its id, its name and its level."""
    return {
        "id": len(name),
        "level": level,
        "isStartingClass": first,
        "definition": {"name": name, "hitDice": faces} | definition,
        "classFeatures": [
            {"definition": {"id": id, "name": title, "requiredLevel": at, "description": f"<p>Of {title}.</p>"}}
            for id, title, at in features
        ],
    }


def beyond_item(name, equipped=True, attuned=False, **definition):
    return {"id": len(name), "equipped": equipped, "isAttuned": attuned, "definition": {"name": name} | definition}


def beyond_weapon(name, faces, kind, *properties, **more):
    own = {"filterType": "Weapon", "type": name, "categoryId": 2, "attackType": 1, "range": 5, "damageType": kind}
    own |= {"damage": {"diceCount": 1, "diceValue": faces}, "properties": [{"name": each} for each in properties]}
    return beyond_item(name, **own | more)


def beyond_spell(name, level, prepared=True, **more):
    return {"prepared": prepared, "usesSpellSlot": True, "definition": {"name": name, "level": level} | more}


def beyond(level=4, **changes):
    """A paladin of 2024 in chain mail: Str 15 + 2, Dex 12, Con 14, Cha 14, and fixed hit points."""
    features = [(1, "Core Paladin Traits", 1), (2, "Lay On Hands", 1), (3, "Oath of the Ford", 3)]
    features += [(4, "Extra Attack", 5), (5, "Aura of Protection", 6)]
    casting = {"canCastSpells": True, "spellCastingAbilityId": 6, "spellPrepareType": 1}
    casting["spellRules"] = {"multiClassSpellSlotDivisor": 2, "multiClassSpellSlotRounding": 2}
    training = ("martial-weapons", "wisdom-saving-throws", "charisma-saving-throws", "athletics")
    data = {
        "name": "Maud Ferrier",
        "baseHitPoints": 1,
        "preferences": {"hitPointType": 1},
        "stats": [{"id": id, "value": score} for id, score in enumerate((15, 12, 14, 8, 10, 14), 1)],
        "race": {"fullName": "Dwarf", "sizeId": 4, "weightSpeeds": {"normal": {"walk": 30}}},
        "classes": [beyond_class("Paladin", level, 10, *features, **casting)],
        "inventory": [
            beyond_item("Chain Mail", armorTypeId=3, armorClass=16),
            beyond_item("Shield", armorTypeId=4, armorClass=2),
            beyond_weapon("Longsword", 8, "Slashing"),
            beyond_weapon("Flail", 8, "Bludgeoning"),
        ],
        "modifiers": {
            "race": [modifier("set-base", "darkvision", 120), modifier("bonus", "hit-points-per-level", 1, by=2)],
            "background": [modifier("bonus", "strength-score", 2)],
            "class": [
                *(modifier("proficiency", each, by=1) for each in training),
                modifier("weapon-mastery", "sap-longsword", by=1, friendlySubtypeName="Sap (Longsword)"),
                modifier("set", "extra-attacks", 1, by=4),
                modifier("bonus", "saving-throws", by=5, statId=6),
            ],
        },
        "classSpells": [
            {"characterClassId": 7, "spells": [beyond_spell("Bless", 1), beyond_spell("Command", 1, False)]}
        ],
    }
    return {"success": True, "data": data | changes}


def item(name, kind, effects=(), **system):
    return {"_id": name.replace(" ", "")[:16], "name": name, "type": kind, "system": system, "effects": list(effects)}


def effect(key, value, mode=2, **more):
    return {"name": "Boon", "transfer": True, "changes": [{"key": key, "value": value, "mode": mode}]} | more


def fifth(kind, scores, *items, name="Wick", **system):
    abilities = {key: {"value": score} for key, score in zip(SCORES, scores, strict=True)}
    system = {"abilities": abilities, "traits": {"size": "med"}} | system
    return {"_id": name, "name": name, "type": kind, "system": system, "items": list(items)}


def foundry_class(name, levels, die, gains, **more):
    steps = [{"type": "HitPoints", "value": {str(level): gain for level, gain in enumerate(gains, 1)}}]
    return item(name, "class", identifier=name.lower(), levels=levels, hitDice=die, advancement=steps, **more)


def attack(number, faces, kind, **more):
    base = {"number": number, "denomination": faces, "types": [kind]}
    return {"damage": {"base": base}, "activities": {"a": {"type": "attack", "activation": {"type": "action"}}}} | more


def foundry_hero(*more):
    """A rogue 3 and wizard 2 of 2024: Dex 16, Con 12, Int 14."""
    rapier = attack(1, 8, "piercing", properties=["fin"], magicalBonus=1, mastery="vex", equipped=True)
    return fifth(
        "character",
        (8, 16, 12, 14, 10, 10),
        foundry_class("Rogue", 3, "d8", ("max", "avg", 2), source={"rules": "2024"}),
        foundry_class("Wizard", 2, "d6", ("avg", "avg"), spellcasting={"progression": "full", "ability": "int"}),
        item("Elf", "race", movement={"walk": 30}, senses={"darkvision": 60}),
        item("Studded Coat", "equipment", equipped=True, type={"value": "light"}, armor={"value": 12}),
        item("Rapier", "weapon", type={"value": "martialM", "baseItem": "rapier"}, **rapier),
        item("Sneak Attack", "feat", requirements="Rogue 1"),
        item("Magic Missile", "spell", level=1, method="spell", prepared=1),
        *more,
        traits={"size": "med", "weaponProf": {"value": ["sim", "rapier"], "mastery": {"value": ["rapier"]}}},
        skills={"ste": {"value": 2, "ability": "dex"}},
    )


def said(text):
    return {"value": f"<p>{text}</p>"}


def foundry_monster():
    """Challenge 5, so its proficiency is +3: Str 18, Con 16."""
    breath = {
        "type": "save",
        "activation": {"type": "action"},
        "save": {"ability": ["dex"], "dc": {"calculation": "con"}},
        "target": {"template": {"type": "cone", "size": "30"}},
        "damage": {"parts": [{"number": 6, "denomination": 6, "types": ["fire"]}]},
    }
    bite = (
        "[[/attack extended]]. [[/damage average extended]]. If the target is a Large or smaller creature, it has the "
    )
    bite += "&amp;Reference[Prone apply=false] condition."
    steam = "<em>Dexterity Saving Throw:</em> DC [[lookup @save.dc.value activity=b]], each creature in a "
    steam += "[[lookup @target.template.size activity=b]]-foot [[lookup @target.template.type activity=b]]. "
    steam += "Failure: [[/damage average]] damage. Success: Half damage."
    routine = "The [[lookup @name lowercase]]{monster} makes two [[/item .Bite]] attacks."
    recharge = {"max": "1", "recovery": [{"period": "recharge", "formula": "5"}]}
    return fifth(
        "npc",
        (18, 10, 16, 4, 10, 6),
        item("Multiattack", "feat", description=said(routine), activities={"m": {"activation": {"type": "action"}}}),
        item("Bite", "weapon", description=said(bite), **attack(2, 6, "piercing", range={"reach": 10})),
        item("Steam", "feat", description=said(steam), activities={"b": breath}, uses=recharge),
        name="Kettle Newt",
        attributes={"ac": {"calc": "natural", "flat": 15}, "hp": {"max": 76}, "movement": {"walk": "30", "swim": "40"}},
        details={"cr": 5, "type": {"value": "elemental"}},
        traits={"size": "lg", "dr": {"value": ["cold", "slashing"], "bypasses": ["mgc"]}},
    )


def pathbuilder(level=3, **changes):
    """A halfling ranger: Str 12, Dex 18, Con 12, Wis 14."""
    build = {
        "name": "Odo Brack",
        "class": "Ranger",
        "level": level,
        "sizeName": "Small",
        "abilities": dict(zip(SCORES, (12, 18, 12, 10, 14, 10), strict=True)),
        "attributes": {
            "ancestryhp": 6,
            "classhp": 10,
            "bonushp": 2,
            "bonushpPerLevel": 1,
            "speed": 25,
            "speedBonus": 5,
        },
        "proficiencies": {"perception": 4, "fortitude": 4, "reflex": 4, "will": 2, "stealth": 2},
        "mods": {"Stealth": {"Item Bonus": 1}},
        "feats": [["Hunted Shot", None, "Class Feat", 1]],
        "specials": ["Low-Light Vision"],
        "weapons": [
            {"name": "Shortbow", "die": "d6", "str": "striking", "attack": 10, "damageBonus": 0, "damageType": "P"},
            {"name": "Hatchet", "die": "d6", "attack": 6, "damageBonus": 1, "damageType": "S"},
            {"name": "Eel Hook", "die": "d8", "attack": 6, "damageBonus": 1, "damageType": "P"},
        ],
        "armor": [{"name": "Leather", "worn": True, "res": "resilient"}],
        "acTotal": {"acTotal": 17 + level},
    }
    return {"success": True, "build": build | changes}


def pf2e_monster():
    rolls = {"a": {"damage": "2d8+4", "damageType": "piercing"}, "b": {"damage": "1d6", "damageType": "acid"}}
    rolls["c"] = {"damage": "1d4", "damageType": "fire", "category": "persistent"}
    gust = "It deals @Damage[5d6[cold]|options:area-damage] damage in a @Template[cone|distance:30] "
    gust += "(@Check[reflex|dc:22|basic] save). It waits [[/gmr 1d4 #Recharge]]{1d4 rounds}."
    acts = {"actionType": {"value": "action"}, "actions": {"value": 2}}
    spark = {
        "level": {"value": 1},
        "time": {"value": "2"},
        "range": {"value": "30 feet"},
        "location": {"value": "Innate"},
    }
    spark |= {"traits": {"value": ["cantrip"]}, "damage": {"0": {"formula": "2d4", "type": "electricity"}}}
    spark |= {"defense": {"save": {"basic": True, "statistic": "reflex"}}}
    spark |= {"heightening": {"type": "interval", "interval": 1, "damage": {"0": "1d4"}}}
    items = [
        item("Beak", "melee", bonus={"value": 15}, damageRolls=rolls, traits={"value": ["reach-10", "deadly-d10"]}),
        item("Gust", "action", description=said(gust), **acts),
        item("Glare", "action", description=said("@Check[will|dc:20] or @Damage[1d6[mental]] damage."), **acts),
        item("Reactive Strike", "action", actionType={"value": "reaction"}),
        item("Innate", "spellcastingEntry", prepared={"value": "innate"}, spelldc={"dc": 21, "value": 13}),
        item("Spark", "spell", **spark),
    ]
    body = {
        "ac": {"value": 21},
        "hp": {"max": 75},
        "speed": {"value": 20, "otherSpeeds": [{"type": "fly", "value": 50}]},
    }
    body |= {"immunities": [{"type": "cold"}], "weaknesses": [{"type": "fire", "value": 5}]}
    system = {
        "attributes": body,
        "details": {"level": {"value": 5}},
        "perception": {"mod": 12, "senses": [{"type": "darkvision"}]},
        "saves": {"fortitude": {"value": 14}, "reflex": {"value": 12}, "will": {"value": 9}},
        "skills": {"stealth": {"base": 11}},
        "traits": {"size": {"value": "lg"}, "value": ["beast"]},
    }
    return {"_id": "heron", "name": "Sleet Heron", "type": "npc", "system": system, "items": items}


def pf2e_hero():
    """A dwarf fighter of level 7. Str is boosted five times, Con four, Wis three, Dex twice, and Cha has a flaw."""
    mastery = [{"key": "ChoiceSet", "flag": "group", "selection": "axe"}]
    chosen = ["item:group:{item|flags.pf2e.rulesSelections.group}", {"or": ["item:category:martial"]}]
    mastery.append({"key": "MartialProficiency", "definition": chosen, "value": 3})
    heavier = [{"key": "FlatModifier", "selector": "strike-damage", "slug": "more", "value": 2}]
    heavier[0]["predicate"] = [{"gte": ["item:proficiency:rank", 2]}]
    heavier.append({"key": "AdjustModifier", "slug": "more", "mode": "upgrade", "value": 3})
    heavier[1]["predicate"] = ["item:proficiency:rank:3"]
    hardy = [{"key": "FlatModifier", "selector": "hp", "value": "@actor.level"}]
    hardy.append({"key": "FlatModifier", "selector": "ac", "value": 2, "predicate": ["cornered"]})
    boosts = {"0": {"value": ["con"]}, "1": {"value": ["wis"]}, "2": {"value": list(SCORES), "selected": "str"}}
    ranks = {"savingThrows": {"fortitude": 2, "reflex": 2, "will": 1}, "perception": 2}
    ranks |= {"attacks": {"martial": 2, "unarmed": 2}, "defenses": {"heavy": 1}}
    plate = {"acBonus": 6, "dexCap": 0, "strength": 4, "speedPenalty": -10, "runes": {"potency": 1}}
    axe = {"damage": {"dice": 1, "die": "d8", "damageType": "slashing"}, "runes": {"potency": 1, "striking": 1}}
    items = [
        item(
            "Dwarf",
            "ancestry",
            hp=10,
            speed=20,
            size="med",
            vision="darkvision",
            boosts=boosts,
            flaws={"0": {"value": ["cha"]}},
        ),
        item("Miner", "background", boosts={"0": {"selected": "str"}, "1": {"selected": "con"}}),
        item("Fighter", "class", hp=10, keyAbility={"selected": "str"}, **ranks),
        item("Steady", "feat", subfeatures={"proficiencies": {"will": {"rank": 2}}}),
        item("Axe Lore", "feat", rules=mastery),
        item("Heavier Blows", "feat", rules=heavier),
        item("Hardy", "feat", rules=hardy),
        item("Shield Block", "feat"),
        item("Plate", "armor", category="heavy", equipped={"carryType": "worn", "inSlot": True}, **plate),
        item("Targe", "shield", acBonus=2, hardness=5, hp={"max": 20}, equipped={"carryType": "held"}),
        item("Axe", "weapon", category="martial", group="axe", **axe),
    ]
    system = {"details": {"level": {"value": 7}}, "skills": {"athletics": {"rank": 3}}}
    system["build"] = {"attributes": {"boosts": {step: ["str", "dex", "con", "wis"] for step in ("1", "5", "10")}}}
    return {"_id": "brunna", "name": "Brunna", "type": "character", "system": system, "items": items}


EVERY = (beyond, foundry_hero, foundry_monster, pathbuilder, pf2e_monster, pf2e_hero)
