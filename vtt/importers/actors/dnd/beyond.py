"""A character as D&D Beyond's character service gives it."""

from typing import Any

from vtt.importers.actors.card import Actor, Card, distinct, entries, title, without_trailing_zeros
from vtt.importers.actors.dnd import beyond_features, figures, namesakes
from vtt.importers.actors.dnd.beyond_sheet import Character, class_name, origin
from vtt.importers.actors.dnd.beyond_weapons import weapons
from vtt.importers.actors.dnd.figures import SENSES, SKILLS, SYSTEM, Caster
from vtt.importers.common.terms import MODES, SCORES
from vtt.importers.common.values import Value
from vtt.importers.creatures.sheet import ABILITIES, Troubles

_SIZES = {2: "tiny", 3: "small", 4: "medium", 5: "large", 6: "huge", 7: "gargantuan"}
_SKILL_IDS = {skill: id for id, skill in enumerate(SKILLS, 2)}
_SENSE_IDS = {1: "blindsight", 2: "darkvision", 3: "tremorsense", 4: "truesight"}
_MODE_IDS = {1: "walk", 2: "burrow", 3: "climb", 4: "fly", 5: "swim"}
_MOVING = {"walk": "walking", "fly": "flying", "swim": "swimming", "climb": "climbing", "burrow": "burrowing"}
# The kinds of `characterValues`. Each set is an override, two bonuses, and a rank from 1 (none) to 4 (expert).
_OF_AC, _OF_A_SKILL, _OF_A_SAVE = (1, 2, 3), (23, 24, 25, 26), (38, 39, 40, 41)
_BASE_ARMOUR, _SKILL_SCORE = 4, 27


def _data(document: Value) -> Value:
    return next((each for each in (document["data"], document["character"]) if each["stats"].given), document)


def is_character(document: Any) -> bool:
    data = _data(Value(document))
    return all(data[key].given for key in ("stats", "classes", "modifiers"))


def read_character(document: Value, report: Troubles) -> Actor:
    data = _data(document)
    card = Card(data["name"], report, hero=True)
    hero = Character(data, card)
    features = list(beyond_features.features(hero))
    played = {id for id, feature in features if namesakes.namesake(feature)}
    hero.modifiers = [each for each in hero.modifiers if not _is_played(each, played)]
    card.fields |= _fields(hero)
    figures.arm(card, weapons(hero), shield=bool(hero.worn(4)))
    namesakes.add_features(card, [feature for _, feature in features])
    namesakes.add_masteries(card)
    namesakes.add_spells(card, list(beyond_features.spells(hero)), old=hero.old)
    for item in beyond_features.magic_items(hero):
        card.add(item)
    hp = _hit_points(hero)
    card.wounds(hp - data["removedHitPoints"].whole(0), hp)
    for key, what in (
        ("conditions", "conditions"),
        ("creatures", "companions"),
        ("customDefenseAdjustments", "custom defences"),
    ):
        if entries(data[key]):
            card.note("Left out of the sheet", f"its {what}")
    race = data["race"]
    sized = [each["subType"].words() for each in hero.modifiers if each["type"].raw == "size"]
    classes = ", ".join(f"{class_name(each)} {each['level'].whole()}" for each in hero.classes)
    creature = card.creature(
        f"{title(race['fullName'])} {classes}".strip(),
        hp,
        size=card.size(sized[0] if sized else _SIZES.get(race["sizeId"].whole(0), race["size"].words())),
        slots=_slots(hero),
        resist=_defences(hero, "resistance"),
        immune=_defences(hero, "immunity"),
        vulnerable=_defences(hero, "vulnerability"),
        **figures.speeds(_speeds(hero)),
        **figures.senses(_senses(hero)),
    )
    return Actor(creature, SYSTEM)


def _is_played(modifier: Value, played: set[tuple[str, str]]) -> bool:
    """A bundled feature adds these itself."""
    rolled = modifier["subType"].raw in ("saving-throws", "initiative")
    return rolled and modifier["type"].raw == "bonus" and origin(modifier) in played


def _fields(hero: Character) -> dict[str, Any]:
    main = max(hero.classes, key=lambda each: each["level"].whole())
    fields: dict[str, Any] = {"level": hero.level, "ac": _armour_class(hero)}
    fields |= {"armoured": True} if hero.worn(1, 2, 3) else {}
    fields["hit_die"] = f"1d{min(20, max(4, main['definition']['hitDice'].whole(8)))}"
    fields |= {f"{key}_mod": mod for key, mod in hero.mods.items()}
    for id, key in enumerate(SCORES, 1):
        fields[f"{key}_save"] = _total(hero, key, (f"{ABILITIES[key]}-saving-throws", "saving-throws"), _OF_A_SAVE, id)
    for skill, id in _SKILL_IDS.items():
        key = dict(enumerate(SCORES, 1)).get(hero.custom(_SKILL_SCORE, id).whole(0), SKILLS[skill])
        subjects = skill.replace("_", "-"), "ability-checks", f"{ABILITIES[key]}-ability-checks"
        fields[skill] = _total(hero, key, subjects, _OF_A_SKILL, id)
    fields["initiative"] = hero.mods["dex"] + _trained(hero, "initiative") + hero.bonus("initiative", "ability-checks")
    if more := hero.bonus("passive-perception"):
        fields["passive_perception"] = 10 + fields["perception"] + more
    if extra := hero.highest(("set",), "extra-attacks"):
        fields["attacks_per_action"] = 1 + extra
    casters = [each for each in hero.classes if beyond_features.casting_stat(each).given]
    if casters:
        first = max(casters, key=lambda each: each["level"].whole())
        mod, own = hero.mod(beyond_features.casting_stat(first)), class_name(first).lower()
        fields["spell_mod"] = mod
        fields["spell_dc"] = 8 + hero.proficiency + mod + hero.bonus("spell-save-dc", f"{own}-spell-save-dc")
        fields["spell_attack"] = hero.proficiency + mod + hero.bonus("spell-attacks", f"{own}-spell-attacks")
    else:
        fields["spell_mod"] = max(hero.mods[key] for key in ("int", "wis", "cha"))
    return fields


def _trained(hero: Character, *subjects: str) -> int:
    bonus = hero.proficiency
    ranks = {"expertise": 2 * bonus, "proficiency": bonus, "half-proficiency-round-up": (bonus + 1) // 2}
    ranks["half-proficiency"] = bonus // 2
    return next((value for kind, value in ranks.items() if hero.having(kind, *subjects)), 0)


def _total(hero: Character, score: str, subjects: tuple[str, ...], customs: tuple[int, ...], id: int) -> int:
    override, first, second, rank = (hero.custom(kind, id) for kind in customs)
    ranks = {1: 0, 2: hero.proficiency // 2, 3: hero.proficiency, 4: 2 * hero.proficiency}
    trained = ranks.get(rank.whole(0), _trained(hero, *subjects))
    return override.whole(hero.mods[score] + trained + hero.bonus(*subjects) + first.whole(0) + second.whole(0))


def _armour_class(hero: Character) -> int:
    dex, armour = hero.mods["dex"], hero.worn(1, 2, 3)
    shield = max((each["armorClass"].whole(2) for each in hero.worn(4)), default=0)
    medium = max(2, hero.highest(("set",), "ac-max-dex-armored-modifier", "ac-max-dex-modifier"))
    if armour:
        added = {1: dex, 2: min(dex, medium), 3: 0}
        base = max(each["armorClass"].whole() + added[each["armorTypeId"].whole()] for each in armour)
        base += hero.bonus("armored-armor-class")
    else:
        # Unarmored Defense with Wisdom is a monk's, which a shield spoils.
        ways = [
            each for each in hero.having("set", "unarmored-armor-class") if not (shield and each["statId"].raw == 5)
        ]
        no_dex = bool(hero.having("ignore", "unarmored-dex-ac-bonus"))
        base = 10 + (0 if no_dex else dex) + max([0, *map(hero.amount, ways)])
        base = max(base, hero.highest(("set",), "minimum-base-armor"))
        base += 0 if shield else hero.bonus("unarmored-armor-class")
    override, first, second = (hero.custom(kind) for kind in _OF_AC)
    base = hero.custom(_BASE_ARMOUR).whole(base)
    return override.whole(base + shield + hero.bonus("armor-class") + first.whole(0) + second.whole(0))


def _hit_points(hero: Character) -> int:
    data = hero.data
    rolled = data["baseHitPoints"].whole()
    if data["preferences"]["hitPointType"].raw == 1:  # fixed, whatever was once rolled
        dice = [(each["definition"]["hitDice"].whole(), each) for each in hero.classes]
        first = next((faces for faces, each in dice if each["isStartingClass"].flag()), dice[0][0])
        rolled = sum((faces // 2 + 1) * each["level"].whole() for faces, each in dice) + first - (first // 2 + 1)
    each_level = hero.having("bonus", "hit-points-per-level")
    more = sum(hero.amount(each) * (hero.class_level(each) or hero.level) for each in each_level)
    usual = rolled + hero.level * hero.mods["con"] + more + data["bonusHitPoints"].whole(0)
    return data["overrideHitPoints"].whole(0) or usual


def _slots(hero: Character) -> tuple[int, ...]:
    casters, tables, pact = [], [], 0
    for taken in hero.classes:
        if not any(taken[key]["canCastSpells"].flag() for key in ("definition", "subclassDefinition")):
            continue
        rules, level = taken["definition"]["spellRules"], taken["level"].whole()
        rows = [[each.whole(0) for each in entries(row)] for row in entries(rules["levelSpellSlots"])]
        if rows and not any(rows[-1][:1]):  # only pact slots leave the first level behind
            pact = level
        else:
            divisor = max(1, rules["multiClassSpellSlotDivisor"].whole(1))
            casters.append(Caster(level, divisor, rules["multiClassSpellSlotRounding"].raw == 2))
            tables += rows[level : level + 1]
    if pact and casters:
        hero.card.note("Pact slots are counted with its others, so give back only those after a short rest")
    own_table = len(casters) == len(tables) == 1 and not pact
    return without_trailing_zeros(tables[0][:9]) if own_table else figures.spell_slots(casters, pact)


def _speeds(hero: Character) -> dict[str, int]:
    normal = hero.data["race"]["weightSpeeds"]["normal"]
    if not normal["walk"].given:
        hero.card.note("A speed has no figure, so 30 ft")
    more = hero.bonus("speed") + (0 if hero.worn(1, 2, 3, 4) else hero.bonus("unarmored-movement"))
    out_of_heavy = [
        m for m in hero.modifiers if m["subType"].raw == "speed" and "heavy" in m["restriction"].words().lower()
    ]
    more += 0 if hero.worn(3) else sum(map(hero.amount, out_of_heavy))
    feet: dict[str, int] = {}
    for mode in MODES:
        subjects = f"innate-speed-{_MOVING[mode]}", f"speed-{_MOVING[mode]}"
        own = max(normal[mode].whole(30 if mode == "walk" else 0), hero.highest(("set",), *subjects))
        feet[mode] = own and own + more + hero.bonus(*subjects)
        if not own and hero.having("set", *subjects):  # with no figure, it is the walking speed
            feet[mode] = feet.get("walk", 0)
    return feet | _typed(hero.data["customSpeeds"], "movementId", _MODE_IDS)


def _senses(hero: Character) -> dict[str, int]:
    feet = {name: hero.highest(("set-base", "set"), name) for name in SENSES}
    feet = {name: far + sum(map(hero.amount, hero.having("sense", name))) for name, far in feet.items()}
    return feet | _typed(hero.data["customSenses"], "senseId", _SENSE_IDS)


def _typed(listed: Value, key: str, names: dict[int, str]) -> dict[str, int]:
    given = (each for each in entries(listed) if each["distance"].given and each[key].whole(0) in names)
    return {names[each[key].whole()]: each["distance"].whole() for each in given}


def _defences(hero: Character, kind: str) -> tuple[str, ...]:
    """Not those that hold only at times, as while it rages."""
    passing = {
        origin(a)
        for _, listed in hero.data["actions"].members()
        for a in entries(listed)
        if a["limitedUse"].given and a["activation"]["activationType"].raw in (1, 3)
    }
    given = [each for each in hero.modifiers if each["type"].raw == kind]
    lasting = [each for each in given if not each["restriction"].words() and origin(each) not in passing]
    for each in given:
        if each not in lasting:
            hero.card.note("Defences that hold only at times are not among its own", each["subType"].words())
    return distinct(each["subType"].words().replace("-", " ") for each in lasting)
