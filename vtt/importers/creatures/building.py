"""From a sheet of loose text to a creature. Whatever has no place in the model is kept in the notes."""

import re
from collections.abc import Callable

from vtt import dice, limits
from vtt.engine.creatures.naming import unused_name
from vtt.engine.creatures.roster import MOST_HIT_POINTS
from vtt.errors import FileProblem
from vtt.importers.common.terms import MODES
from vtt.importers.creatures import phrases
from vtt.importers.creatures.defences import read_defences, spelt_out
from vtt.importers.creatures.editions import is_old
from vtt.importers.creatures.phrases import whole
from vtt.importers.creatures.prose.reading import with_paragraphs
from vtt.importers.creatures.prose.words import NATURE
from vtt.importers.creatures.sheet import ABILITIES, ATTACK_PARTS, ATTACK_SUFFIXES, Sheet, Troubles
from vtt.model.abilities import ability_key, runs
from vtt.model.creature import Attack, Creature, FieldValue, Side
from vtt.rules.abilities import Ability
from vtt.rules.conditions import Sense
from vtt.rules.grid import Size

Note = Callable[[str], None]

USUAL_SPEED, USUAL_HP = 30, 10
_LONGEST_NAME, _MOST_PARAGRAPHS = 80, 200
_SKILLS_BY_ABILITY = {
    "str": "athletics",
    "dex": "acrobatics sleight_of_hand stealth",
    "int": "arcana history investigation nature religion",
    "wis": "animal_handling insight medicine perception survival",
    "cha": "deception intimidation performance persuasion",
}
_SKILLS = {skill: ability for ability, skills in _SKILLS_BY_ABILITY.items() for skill in skills.split()}
_SENSES: tuple[Sense, ...] = ("blindsight", "truesight", "tremorsense")
_DEFENCES = ("resist", "vulnerable", "immune", "immune_conditions")
_SECTIONS = {"bonus_actions": "Bonus action, ", "reactions": "Reaction, ", "legendary_actions": "Legendary action, "}
_THREE_SAVES = {"fort": "fortitude", "fortitude": "fortitude", "ref": "reflex", "reflex": "reflex", "will": "will"}
_SIDES: dict[str, Side] = {"party": "party", "pc": "party", "player": "party", "npc": "npc", "ally": "npc"}
_ARMOUR_CLASS = r"(?<![-+.\w])(?<![0-9],)[1-9][0-9]\b"
_WORN = r"\b(?:padded|leather|hide armou?r|chain|(?:chain|ring|scale)?mail|(?:breast)?plate|splint)\b"
_KEPT = {
    "ac": "AC",
    "speed": "Speed",
    "senses": "Senses",
    "saves": "Saves",
    "skills": "Skills",
    "resist": "Resists",
    "vulnerable": "Vulnerable to",
    "immune": "Immune to",
    "defence_codes": "Defences",
}
# A spreadsheet takes 1/4 for a date.
_FRACTIONS = {
    "1/2": r"0?[.,]50*|0?2-jan|jan-0?2|0?1-feb|feb-0?1|\d{4}-(01-02|02-01)",
    "1/4": r"0?[.,]250*|0?4-jan|jan-0?4|0?1-apr|apr-0?1|\d{4}-(01-04|04-01)",
    "1/8": r"0?[.,](?:1250*|13)|0?8-jan|jan-0?8|0?1-aug|aug-0?1|\d{4}-(01-08|08-01)",
}


def build(sheet: Sheet, report: Troubles) -> Creature:
    whole_name = " ".join(sheet.text("name").split())
    name = whole_name[:_LONGEST_NAME].strip()

    def note(trouble: str) -> None:
        report.note(trouble, name)

    notes = _notes(sheet)
    if name != whole_name:
        note(f"A name of more than {_LONGEST_NAME} characters was shortened, and is whole in the notes")
        notes += f"\nName: {whole_name}"
    if len(notes) > limits.TEXT_LENGTH:
        raise FileProblem(f"{name} has more than {limits.TEXT_LENGTH:,} characters of text, which is the limit.")
    if len(sheet.paragraphs) > _MOST_PARAGRAPHS:
        note(f"Abilities after the first {_MOST_PARAGRAPHS} are only in the notes")
    fields = _fields(sheet, note)
    hp, hit_dice = _hit_points(sheet, note)
    speed, speeds = _speeds(sheet, note)
    creature = Creature(
        0,
        name,
        side=_SIDES.get(sheet.text("side").lower(), "foe"),
        size=_size(sheet, note),
        speed=speed,
        speeds=speeds,
        reach=phrases.feet(sheet.text("reach")),
        hp=hp,
        max_hp=hp,
        hit_dice=hit_dice,
        dr=whole(sheet.text("dr"), -1000, 1000) or 0,
        attacks=_attacks_in_columns(sheet, note),
        fields=fields,
        notes=notes,
    )
    creature = _with_defences(_with_senses(_with_other_figures(creature, sheet), sheet), sheet, note)
    old = is_old(each.text for each in sheet.paragraphs) if sheet.old is None else sheet.old
    creature = with_paragraphs(creature, sheet.paragraphs[:_MOST_PARAGRAPHS], old=old) if sheet.paragraphs else creature
    if old and any(each.like.endswith("spell") for each in creature.abilities.values()):
        note("Spells are played as the bundled ones of their names, which are those of 2024")
    note_manual(creature, report)
    return creature


def note_manual(creature: Creature, report: Troubles) -> None:
    """Counts what is left to the GM."""
    states = [(each.name, "partly") for each in creature.attacks if each.rider and each.rider.manual]
    for name, state in (*states, *((each.label, runs(each)) for each in creature.abilities.values())):
        if state != "yes":
            what = "run partly, whose cards say what is left to you" if state == "partly" else "are only text"
            report.count(f"Abilities that {what}", f"{creature.name}'s {name}")


def _admitting(creature: Creature, label: str, manual: str) -> Creature:
    return creature.but(
        abilities=creature.abilities | {ability_key(label): Ability(label, manual=manual, like="trait")}
    )


def _with_other_figures(creature: Creature, sheet: Sheet) -> Creature:
    """Such as the armour class with a shield, and the speed in another form."""
    armour, speed = sheet.text("ac")[:400], sheet.text("speed")[:400]
    if set(map(int, re.findall(_ARMOUR_CLASS, armour))) - {creature.fields.get("ac")} and "ac" in creature.fields:
        creature = _admitting(creature, "Armour class", f"Only the first figure is played: {armour}")
    lengths = {phrases.as_feet(*each) for each in re.findall(phrases.LENGTH, speed.lower())}
    if lengths - {0, creature.speed, *creature.speeds.values()}:
        creature = _admitting(creature, "Speed", f"Only the plain speeds are played: {speed}")
    return creature


def _with_senses(creature: Creature, sheet: Sheet) -> Creature:
    text, found = sheet.text("senses").lower(), {}
    for sense in ("darkvision", *_SENSES):
        if match := re.search(rf"\b{sense}:? ?{phrases.LENGTH}(?: ?(?:ft|feet)\b)?", text):
            found[sense], text = phrases.as_feet(match[1], match[2]), text.replace(match[0], "")
    darkvision = found.get("darkvision") or phrases.feet(sheet.text("darkvision")) or 0
    creature = creature.but(darkvision=darkvision, senses={each: found[each] for each in _SENSES if found.get(each)})
    if passive := re.search(r"passive(?: perception)?\W{0,3}([0-9]{1,2})\b", text):
        fields = creature.fields  # where it is the usual figure, it goes on following the skill
        if int(passive[1]) - 10 != fields.get("perception", fields.get("wis_mod", 0)):
            creature = creature.but(fields=fields | {"passive_perception": int(passive[1])})
    if re.search(r"[^\W\d]", re.sub(r"passive(?: perception)?|\bnormal\b", "", text)):
        return _admitting(creature, "Senses", f"Only the plain ranges are played: {sheet.text('senses')}")
    return creature


def _with_defences(creature: Creature, sheet: Sheet, note: Note) -> Creature:
    coded, unknown = spelt_out(sheet.text("defence_codes"))
    read = {
        key: read_defences(f"{sheet.text(key)};{coded.get(key, '')}", conditions=key == "immune_conditions")
        for key in _DEFENCES
    }
    immune = tuple(dict.fromkeys(read["immune"].entries + read["immune_conditions"].entries))
    creature = creature.but(resist=read["resist"].entries, vulnerable=read["vulnerable"].entries, immune=immune)
    left = [f"{_KEPT.get(key, 'Immune to')} {clause}" for key, each in read.items() for clause in each.unread] + unknown
    if not left:
        return creature
    note("A defence with a proviso or a kind that isn't understood always counts, or is only text")
    return _admitting(
        creature, "Defences", f"Played as listed above, and at all times. The source has: {'; '.join(left)}."
    )


def _size(sheet: Sheet, note: Note) -> Size:
    size = phrases.size(sheet.text("size")) or phrases.size(sheet.text("type"))
    if size is None:
        note("No size that could be read, so Medium")
    return size or "medium"


def _hit_points(sheet: Sheet, note: Note) -> tuple[int, str]:
    text = sheet.text("hp")[:200]
    hit_dice = phrases.notation(sheet.text("hit_dice")) or phrases.notation(text)
    figure = re.sub(phrases.DICE, "", re.sub(r"(?<=\d)w(?=\d)", "d", text.lower()))
    figure = re.sub(r"^\d+ ?/ ?(?=\d)", "", figure)  # of "12/20", the most
    # In "14.000" the zeros are decimals if the armour class has them too.
    if re.match(r"\d{1,3}[,. '’]\d{3}(?!\d)", figure) and not re.match(r"\d+[.,]000", sheet.text("ac")):
        figure = re.sub(r"[,. '’](?=\d{3}(?!\d))", "", figure)
        note("Hit points with a separator were read as thousands")
    hp = whole(figure, 1, MOST_HIT_POINTS)
    if hp is None:
        hp = whole(str(phrases.average(hit_dice)), 1, MOST_HIT_POINTS) if hit_dice else None
        if hp is None:
            note(f"No hit points that could be read, so {USUAL_HP}")
            return USUAL_HP, ""
    if re.fullmatch(r"1?d1(\+0)?", hit_dice):  # Improved Initiative's way to write "none"
        return hp, ""
    if hit_dice and not dice.parse(hit_dice).constant and abs(gap := hp - phrases.average(hit_dice)) >= 1:
        hit_dice += f"{gap:+}"  # some sources leave the bonus out
    return hp, hit_dice


def _speeds(sheet: Sheet, note: Note) -> tuple[int, dict[str, int]]:
    found = phrases.speeds(sheet.text("speed"))
    for mode in MODES:
        if (feet := phrases.feet(sheet.text(mode))) is not None:
            found[mode] = feet
    walk = found.pop("walk", None)
    if walk is None and any(found.values()):
        walk = 0
    if walk is None or None in found.values():
        note(f"A speed has no figure, so {USUAL_SPEED} ft")
    speeds = {mode: USUAL_SPEED if feet is None else feet for mode, feet in found.items() if feet != 0}
    return USUAL_SPEED if walk is None else walk, speeds


def _fields(sheet: Sheet, note: Note) -> dict[str, FieldValue]:
    fields: dict[str, FieldValue] = dict(sheet.numbers)
    scores = {key: score for key in ABILITIES if (score := whole(sheet.text(key), -20, 99)) is not None}
    modifiers = any(sheet.text(key)[0] in "+-" for key in scores) or (len(scores) > 2 and max(scores.values()) < 6)
    fields |= {f"{key}_mod": score if modifiers else (score - 10) // 2 for key, score in scores.items()}
    listed = f"{sheet.text('saves')}, {sheet.text('skills')}".lower()
    listed = listed.replace("animal handling", "animal_handling").replace("sleight of hand", "sleight_of_hand")
    for word, bonus in re.findall(r"\b([a-z_]{3,20})['\":]{0,2} ?([-+]? ?\d{1,2})\b", listed):
        if word in _THREE_SAVES:
            fields[_THREE_SAVES[word]] = int(bonus.replace(" ", ""))
        elif word in _SKILLS or word in ABILITIES or word in ABILITIES.values():
            fields[word if word in _SKILLS else f"{word[:3]}_save"] = int(bonus.replace(" ", ""))
    for key in ("initiative", "proficiency", *(f"{short}_mod" for short in ABILITIES)):
        if (value := whole(sheet.text(key), -99, 99)) is not None:
            fields[key] = value
    fields |= _saves(sheet, fields) | _standing(sheet, fields)
    fields |= _proficient(listed, fields, note)
    if (ac := whole(sheet.text("ac"), -99, 999)) is not None:
        fields["ac"] = ac
        if re.search(_WORN, "".join(re.split(_ARMOUR_CLASS, sheet.text("ac")[:400].lower())[:2])):
            fields["armoured"] = True
    else:
        note("No armour class that could be read, so the ruleset's own")
    return fields


def _standing(sheet: Sheet, fields: dict[str, FieldValue]) -> dict[str, FieldValue]:
    """Its type and challenge, which spells ask about, and the proficiency bonus that follows."""
    found: dict[str, FieldValue] = {"hover": True} if "hover" in sheet.text("speed").lower() else {}
    if nature := re.search(rf"\b({NATURE})s?\b( \([^()]{{1,40}}\))?", sheet.text("type").lower()):
        found["type"] = nature[1] + (nature[2] or "")
    if rating := re.match(r"1/[248]\b|[0-9]{1,2}(?![0-9.,/-])", _challenge(sheet)):
        found["challenge"] = rating[0]
        if "proficiency" not in fields and rating[0].isdecimal() and int(rating[0]) > 4:
            found["proficiency"] = 2 + (int(rating[0]) - 1) // 4
    return found


def _proficient(listed: str, fields: dict[str, FieldValue], note: Note) -> dict[str, int]:
    """Saves and skills that are only named, as in "Con, Wis"."""
    found = {}
    for word in map(str.strip, re.split("[,;]", listed)):
        if word in ABILITIES or word in ABILITIES.values():
            key, ability = f"{word[:3]}_save", word[:3]
        elif word in _SKILLS:
            key, ability = word, _SKILLS[word]
        else:
            continue
        if key not in fields:
            note("A save or a skill with no figure is the modifier, or 0, plus the proficiency bonus")
            found[key] = int(fields.get(f"{ability}_mod", 0)) + int(fields.get("proficiency", 2))
    return found


def _saves(sheet: Sheet, fields: dict[str, FieldValue]) -> dict[str, int]:
    """Some tables write 0 for "not proficient", which a true save of 0 is told from by being rare."""
    saves = {key: save for key in ABILITIES if (save := whole(sheet.text(f"{key}_save"), -99, 99)) is not None}
    zeros = [key for key, save in saves.items() if save == 0 and f"{key}_mod" in fields]
    return {f"{key}_save": save for key, save in saves.items() if key not in zeros or len(zeros) < 2}


def _attacks_in_columns(sheet: Sheet, note: Note) -> tuple[Attack, ...]:
    attacks: list[Attack] = []
    for suffix in ATTACK_SUFFIXES:
        name, to_hit, harm, kind, reaches = (sheet.text(key + suffix) for key in ATTACK_PARTS)
        if attack := _attack_in_columns(name, to_hit, harm, kind, reaches):
            if not attack.bonus:
                note("An attack has no bonus to hit, so +0")
                attack = attack.but(bonus="0", rider=Ability(manual="No bonus to hit is given."))
            attacks.append(attack.but(name=unused_name(attack.name, (other.name for other in attacks))))
        elif name or harm:
            note("An attack with no damage that could be read is only in the notes")
    return tuple(attacks)


def _attack_in_columns(name: str, to_hit: str, harm: str, kind: str, reaches: str) -> Attack | None:
    damage = phrases.notation(harm) or phrases.notation(name) or str(whole(harm, 1, 9999) or "")
    if not damage:
        return None
    signed = re.search(r"(?:^\d{1,2}\b(?!d)|(?:^|(?<=[a-z] ))[-+]\d{1,2}\b)", name)
    bonus = whole(to_hit or (signed[0] if signed else ""), -99, 99)
    kind = kind or "".join(re.findall(r"[\d)] ([a-z]{3,})", harm.lower())[:1])
    title = re.split(r"[-+(:]? ?\d", name)[0].strip()[:_LONGEST_NAME] or "Attack"
    distance, far = phrases.feet(reaches) or 0, phrases.feet(reaches.partition("/")[2]) or 0
    attack = Attack(title, "" if bonus is None else str(bonus), damage, kind.lower()[:40])
    if len(re.findall(phrases.DICE, harm.lower())) > 1 or re.search(r"\bDC ?\d", f"{name} {harm}"):
        attack = attack.but(rider=Ability(manual=f"Only the {damage} is dealt: {harm or name}"))
    if not re.search("reach|melee", reaches.lower()):
        return attack.but(range=distance, long_range=far) if distance > 5 else attack
    if thrown := re.search(r"(\d+) ?/ ?\d", reaches):
        return attack.but(range=phrases.feet(thrown[1]), long_range=far, melee_too=True)
    return attack.but(reach=distance or None)


def _challenge(sheet: Sheet) -> str:
    challenge = sheet.text("cr")
    challenge = next((cr for cr, forms in _FRACTIONS.items() if re.fullmatch(forms, challenge.lower())), challenge)
    return re.sub(r"^(\d+)[.,]0+$", r"\1", challenge)


def _notes(sheet: Sheet) -> str:
    challenge = _challenge(sheet)
    first = ", ".join(filter(None, (challenge and f"CR {challenge}", sheet.text("type"))))
    lines = [" ".join(first.split())]
    lines += [f"{title}: {text}" for key, title in _KEPT.items() if re.search("[a-z]", text := sheet.text(key))]
    lines += [f"Attack: {text}" for suffix in ATTACK_SUFFIXES if (text := sheet.text(f"attack{suffix}"))]
    titled = ((name and _SECTIONS.get(section, "") + name, text) for section, name, text in sheet.paragraphs)
    lines += [f"{title}: {text}" if title else text for title, text in (*sheet.remarks, *titled)]
    return "\n".join(lines).rstrip()
