"""From a sheet of loose text to a creature. Whatever has no place in the model is kept in the notes."""

import re
from collections.abc import Callable

from vtt import dice
from vtt.engine.creatures.naming import unused_name
from vtt.engine.creatures.roster import MOST_HIT_POINTS
from vtt.importers.creatures import phrases
from vtt.importers.creatures.attacks import attacks_an_action, read_attacks
from vtt.importers.creatures.phrases import whole
from vtt.importers.creatures.sheet import ABILITIES, ATTACK_PARTS, ATTACK_SUFFIXES, MODES, Report, Sheet, slug
from vtt.model.creature import Attack, Creature, FieldValue, Side
from vtt.rules.grid import Size

Note = Callable[[str], None]

USUAL_SPEED, USUAL_HP = 30, 10
_LONGEST_NAME, _LONGEST_NOTES, _MOST_ATTACKS = 80, 50_000, 30
_SKILLS = ("perception", "stealth", "medicine", "athletics", "acrobatics", "intimidation")
_THREE_SAVES = {"fort": "fortitude", "fortitude": "fortitude", "ref": "reflex", "reflex": "reflex", "will": "will"}
_SIDES: dict[str, Side] = {"party": "party", "pc": "party", "player": "party", "npc": "npc", "ally": "npc"}
_KEPT = {
    "ac": "AC",
    "speed": "Speed",
    "senses": "Senses",
    "saves": "Saves",
    "skills": "Skills",
    "resist": "Resists",
    "vulnerable": "Vulnerable to",
    "immune": "Immune to",
}
# A spreadsheet takes 1/4 for a date.
_FRACTIONS = {
    "1/2": r"0?[.,]50*|0?2-jan|jan-0?2|0?1-feb|feb-0?1|\d{4}-(01-02|02-01)",
    "1/4": r"0?[.,]250*|0?4-jan|jan-0?4|0?1-apr|apr-0?1|\d{4}-(01-04|04-01)",
    "1/8": r"0?[.,](?:1250*|13)|0?8-jan|jan-0?8|0?1-aug|aug-0?1|\d{4}-(01-08|08-01)",
}


def build(sheet: Sheet, report: Report) -> Creature:
    name = " ".join(sheet.text("name").split())[:_LONGEST_NAME].strip()

    def note(trouble: str) -> None:
        report.note(trouble, name)

    for section, title, text in sheet.paragraphs:
        (sheet.actions if section == "actions" else sheet.remarks).append((title, text))
    fields = _fields(sheet, note)
    hp, hit_dice = _hit_points(sheet, note)
    speed, speeds = _speeds(sheet, note)
    defences = {key: phrases.kinds(sheet.text(key)) for key in ("resist", "vulnerable", "immune", "immune_conditions")}
    if any(hedged for _, hedged in defences.values()):
        note("A defence with a proviso, such as “from nonmagical attacks”, always counts")
    sight = re.search(rf"darkvision:? {phrases.LENGTH}", sheet.text("senses").lower())
    return Creature(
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
        resist=defences["resist"][0],
        vulnerable=defences["vulnerable"][0],
        immune=tuple(dict.fromkeys(defences["immune"][0] + defences["immune_conditions"][0])),
        attacks=_attacks(sheet, note),
        fields=fields,
        darkvision=phrases.as_feet(sight[1], sight[2]) if sight else phrases.feet(sheet.text("darkvision")) or 0,
        notes=_notes(sheet),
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
    for word, bonus in re.findall(r"\b([a-z]{3,20})['\":]{0,2} ?([-+]? ?\d{1,2})\b", listed):
        if word in _THREE_SAVES:
            fields[_THREE_SAVES[word]] = int(bonus.replace(" ", ""))
        elif word in _SKILLS or word in ABILITIES or word in ABILITIES.values():
            fields[word if word in _SKILLS else f"{word[:3]}_save"] = int(bonus.replace(" ", ""))
    for key in ("initiative", "proficiency", *(f"{short}_mod" for short in ABILITIES)):
        if (value := whole(sheet.text(key), -99, 99)) is not None:
            fields[key] = value
    fields |= _saves(sheet, fields)
    if (ac := whole(sheet.text("ac"), -99, 999)) is not None:
        fields["ac"] = ac
    else:
        note("No armour class that could be read, so the ruleset's own")
    for name, text in sheet.actions:
        if slug(name).startswith("multiattack") and (count := attacks_an_action(text)) > 1:
            fields.setdefault("attacks_per_action", count)
    return fields


def _saves(sheet: Sheet, fields: dict[str, FieldValue]) -> dict[str, int]:
    """Some tables write 0 for "not proficient", which a true save of 0 is told from by being rare."""
    saves = {key: save for key in ABILITIES if (save := whole(sheet.text(f"{key}_save"), -99, 99)) is not None}
    zeros = [key for key, save in saves.items() if save == 0 and f"{key}_mod" in fields]
    return {f"{key}_save": save for key, save in saves.items() if key not in zeros or len(zeros) < 2}


def _attacks(sheet: Sheet, note: Note) -> tuple[Attack, ...]:
    attacks = _attacks_in_columns(sheet)
    for name, text in sheet.actions[:100]:
        if slug(name).startswith("multiattack"):
            continue
        found, mixed = read_attacks(" ".join(name.split())[:_LONGEST_NAME].rstrip(". ") or "Attack", text)
        for attack in found:
            attacks.append(attack.but(name=unused_name(attack.name, (other.name for other in attacks))))
        if mixed:
            note("An attack with two kinds of damage deals it all as the first")
        if not found:
            note("Actions that are not plain attacks are only in the notes")
        elif any(not attack.save for attack in found) and re.search(r"DC ?\d", text):
            note("An attack's further effect, such as poison or a grapple, is only in the notes")
    if len(attacks) > _MOST_ATTACKS:
        note(f"Attacks after the first {_MOST_ATTACKS} are only in the notes")
    return tuple(attacks[:_MOST_ATTACKS])


def _attacks_in_columns(sheet: Sheet) -> list[Attack]:
    attacks: list[Attack] = []
    for suffix in ATTACK_SUFFIXES:
        if attack := _attack_in_columns(*(sheet.text(key + suffix) for key in ATTACK_PARTS)):
            attacks.append(attack.but(name=unused_name(attack.name, (other.name for other in attacks))))
    return attacks


def _attack_in_columns(name: str, to_hit: str, harm: str, kind: str, reaches: str) -> Attack | None:
    damage = phrases.notation(harm) or phrases.notation(name) or str(whole(harm, 1, 9999) or "")
    if not damage:
        return None
    signed = re.search(r"(?:^\d{1,2}\b(?!d)|(?:^|(?<=[a-z] ))[-+]\d{1,2}\b)", name)
    bonus = whole(to_hit or (signed[0] if signed else ""), -99, 99) or 0
    kind = kind or "".join(re.findall(r"[\d)] ([a-z]{3,})", harm.lower())[:1])
    title = re.split(r"[-+(:]? ?\d", name)[0].strip()[:_LONGEST_NAME] or "Attack"
    distance = phrases.feet(reaches) or 0
    return Attack(title, str(bonus), damage, kind.lower()[:40], range=distance if distance > 5 else 0)


def _notes(sheet: Sheet) -> str:
    challenge = sheet.text("cr")
    challenge = next((cr for cr, forms in _FRACTIONS.items() if re.fullmatch(forms, challenge.lower())), challenge)
    challenge = re.sub(r"^(\d+)[.,]0+$", r"\1", challenge)
    first = ", ".join(filter(None, (challenge and f"CR {challenge}", sheet.text("type"))))
    lines = [" ".join(first.split())]
    lines += [f"{title}: {text}" for key, title in _KEPT.items() if re.search("[a-z]", text := sheet.text(key))]
    lines += [f"Attack: {text}" for suffix in ATTACK_SUFFIXES if (text := sheet.text(f"attack{suffix}"))]
    lines += [f"{title}: {text}" if title else text for title, text in (*sheet.remarks, *sheet.actions)]
    return "\n".join(lines).rstrip()[:_LONGEST_NOTES]
