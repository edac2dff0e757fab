"""Stat blocks as they are copied and saved."""

import re

import pytest

from tests.importers.files import said
from tests.importers.stat_blocks.texts import BELL, LEGACY, NEW, NOTE, PDF, STAFF, V3, WARY, WEB, XML, YAML
from vtt.errors import FileProblem
from vtt.importers.creatures.sheet import Troubles
from vtt.importers.stat_blocks.fantasy_statblocks import sheets_in_note
from vtt.importers.stat_blocks.fight_club import sheets_in_xml
from vtt.importers.stat_blocks.printed import sheets_in_print

SCORES = "STR DEX CON INT WIS CHA\n14 (+2) 8 (−1) 12 (+1) 10 (+0) 16 (+3) 7 (−2)"
FORMS = {
    "web page": WEB,
    "PDF": PDF,
    "2024": NEW,
    "2024, a cell to a line": re.sub(r"(?m)^(?:S tr|Int) .*", lambda row: re.sub(r" (?!tr)", "\n", row[0]), NEW),
    "names, then scores": PDF.replace(SCORES, SCORES.replace(" ", "\n")),
    "modifiers in a row": PDF.replace(SCORES, "Str\tDex\tCon\tInt\tWis\tCha\n14 8 12 10 16 7\n+2 -1 +1 +0 +3 -2"),
    "scores first": PDF.replace(SCORES + "\n", "").replace("Armor", SCORES.replace(" ", "\n") + "\nArmor"),
    "typed by hand": PDF.replace("STR", "Abilities\nSTR").replace("Throws ", "Throws\nWis +3\n"),
    "limit after the stop": WEB.replace("Bell (", "Bell. ("),
    "labels over values": re.sub(r"(?m)^(Armor Class|Hit Points|Speed|Senses|Challenge) ", r"\1\n", WEB),
    "labels with colons": re.sub(r"(?m)^(Armor Class|Hit Points|Speed|Senses|Challenge) ", r"\1: ", WEB),
    "from a terminal": WEB.replace("Actions", "\x1b[1mActions\x1b[0m"),
    "Homebrewery": LEGACY,
    "Homebrewery v3": V3,
    "note": NOTE,
    "note with odd spaces": NOTE.replace(": ", ":\xa0").replace("\n", " \t\n"),
    "note in a callout": "".join(f"> {line}\n" for line in f"```statblock\n{YAML}```".splitlines()),
    "front matter": f"---\nstatblock: true\n{YAML}---\n```statblock\nmonster: Toll Keeper\n```\n",
    "Fight Club": XML,
}


def read(text):
    report = Troubles()
    found = sheets_in_xml(text, report) if text.startswith("<?xml") else sheets_in_note(text, "Note", report)
    return list(found or sheets_in_print(text, "Note", report)), " ".join(report.warnings)


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_same_creature(load, text):
    (sheet,), warnings = read(text)
    assert not warnings
    assert sheet.paragraphs == [
        ("traits", "Wary Eye", WARY),
        ("actions", "Staff", STAFF),
        ("actions", "Bell (Recharges after a Short or Long Rest)", BELL),
    ]
    assert sheet.text("resist").endswith("slashing from nonmagical attacks") and sheet.text("senses").endswith(" 13")
    (keeper,) = load(text.replace("\n", "\r\n").encode("utf-16"), "anything.dat").creatures
    assert (keeper.name, keeper.size, keeper.hp, keeper.hit_dice) == ("Toll Keeper", "large", 26, "4d10+4")
    assert (keeper.speed, keeper.speeds, keeper.darkvision) == (30, {"swim": 20}, 60)
    stats = {"ac": 14, "str_mod": 2, "dex_mod": -1, "int_mod": 0, "wis_mod": 3, "cha_mod": -2, "con_save": 3}
    assert stats.items() <= keeper.fields.items()
    assert keeper.notes.startswith("CR 1/2")


def test_several_blocks_of_either_layout_come_apart(load):
    text = PDF + NEW.replace("Toll Keeper", "Huge Toll Keeper").replace("HP 26", "HP 40") + V3.replace("Toll", "Gate")
    found = [(each.name, each.hp) for each in load(text).creatures]
    assert found == [("Toll Keeper", 26), ("Huge Toll Keeper", 40), ("Gate Keeper", 26)]


@pytest.mark.parametrize("before", range(4, PDF.count("\n") - 4))
def test_a_page_may_end_anywhere(before):
    lines = PDF.splitlines()
    (sheet,), warnings = read("\n".join([*lines[:before], "The Book of Bridges", "212", *lines[before:]]))
    (clean,), _ = read(PDF)
    assert (sheet.cells, sheet.paragraphs) == (clean.cells, clean.paragraphs)
    assert ("Not placed", "The Book of Bridges\n212") in sheet.remarks and "The Book of Bridges" in warnings


@pytest.mark.parametrize(
    "text",
    [
        "Keepers love geese.\n" + WEB,
        WEB.replace("Languages", "Keepers love geese.\nLanguages"),
        WEB + "Description\nKeepers love geese.\nOld Feuds. They hate ferries.",
        LEGACY + "\nKeepers love geese.",
        V3 + "***Habits.*** Keepers love geese.",
        NOTE + "Keepers love geese.",
        NOTE.replace("cr:", "habits: Keepers love geese.\ncr:"),
        XML.replace("<cr>", "<habits>Keepers love geese.</habits><cr>"),
    ],
    ids=range(8),
)
def test_a_line_with_no_place_is_reported_and_kept(load, text):
    opened = load(text)
    assert "Keepers love geese." in opened.creatures[0].notes and "fit nowhere" in said(opened)
    assert [paragraph.text for paragraph in read(text)[0][0].paragraphs] == [WARY, STAFF, BELL]


def test_scores_that_do_not_fit_their_names_are_not_guessed(load):
    opened = load(PDF.replace(" 10 (+0)", ""))
    assert "wis_mod" not in opened.creatures[0].fields and "16 (+3) 7 (-2)" in opened.creatures[0].notes
    assert "could not be read" in said(opened)
    assert "doesn't match" in said(load(PDF.replace("8 (−1)", "18 (−1)")))


def test_a_block_without_a_name_takes_the_files(load):
    opened = load(WEB.removeprefix("Toll Keeper\n"), "Ferryman.txt")
    assert (opened.creatures[0].name, opened.creatures[0].size) == ("Ferryman", "large")
    assert "No name" in said(opened)


@pytest.mark.parametrize("badge", ["Legacy", "XBB\np166"])
def test_a_sites_badge_is_not_the_name(badge):
    assert read(WEB.replace("Keeper\n", f"Keeper\n{badge}\n", 1))[0][0].text("name") == "Toll Keeper"


def test_broken_lines_that_look_like_labels_or_names_stay_in_their_paragraph():
    chain = "Chain. The target is held and has\nHalf Cover. The chain has\nAC 10, and breaks when it has lost 5\n"
    chain += "Hit Points. While held, the target's\nSpeed is 0.\nSuccess: Nothing happens.\n"
    (sheet, _), warnings = read(PDF + chain + WEB)
    assert sheet.paragraphs[-1].text.split() == chain.split()[1:] and not warnings


def test_a_list_of_spells_keeps_its_lines():
    spells = "Spellcasting. The keeper casts these (spell save\nDC 13):\nAt will: light, mending,\nthaumaturgy\n"
    (sheet,), _ = read(PDF.replace("Wary Eye.", spells + "1st (2 slots): fog cloud, sleep\nWary Eye."))
    assert sheet.paragraphs[0].text.split("\n")[1:] == [
        "At will: light, mending, thaumaturgy",
        "1st (2 slots): fog cloud, sleep",
    ]
    assert sheet.paragraphs[1].name == "Wary Eye"
    note = NOTE.replace("cr:", "spells:\n  - The keeper casts these.\n  - 1st level (2 slots): '*sleep*'\ncr:")
    assert read(note)[0][0].paragraphs[0][1:] == ("Spellcasting", "The keeper casts these.\n1st level (2 slots): sleep")


def test_options_stay_under_the_limit_of_their_action():
    horns = "Horns (Recharge 5-6). It blows one of the following horns.\nLow Horn. All shake.\nHigh Horn. All wince.\n"
    (sheet,), _ = read(WEB + horns + "Wade. It moves.")
    assert sheet.paragraphs[-2].text.endswith("\nLow Horn. All shake.\nHigh Horn. All wince.")
    assert sheet.paragraphs[-1].name == "Wade"
    assert "check their limits" in read(WEB + horns.replace(" Horn.", " Note."))[1]


def test_sections_are_told_apart():
    text = WEB + "Bonus Actions\nStep. It moves.\nREACTIONS\nDuck. It ducks.\nLegendary Actions\n"
    text += "The keeper can take 2 legendary actions.\nPoke (Costs 2 Actions). It pokes.\nLair Actions\nMist. It rises."
    xml = "<action><name>Step (Bonus Action)</name></action><reaction><name>Duck</name></reaction>"
    xml += "<legendary><name>Legendary Actions (2/Turn)</name></legendary>"
    xml += "<legendary><name>Poke (Costs 2 Actions)</name></legendary>"
    xml += "<legendary category='lair'><name>Mist</name></legendary></monster>"
    for source in (text, XML.replace("</monster>", xml)):
        found = read(source)[0][0].paragraphs[3:]
        assert [paragraph[:2] for paragraph in found if paragraph.name] == [
            ("bonus_actions", "Step"),
            ("reactions", "Duck"),
            ("legendary_actions", "Poke (Costs 2 Actions)"),
            ("other", "Mist"),
        ]
        assert found[2][:2] == ("legendary_actions", "") and "2" in found[2].text


def test_a_note_may_build_on_its_own_creatures_and_says_what_it_left_out(load):
    chief = "```statblock\nextends: Toll Keeper\nname: Chief\nhp: 50\nactions-:\n  - name: Staff\n```\n"
    text = NOTE + chief + "```statblock\nmonster: Ferryman\n```\n```statblock\nname: Odd\nhp: a: b\n```"
    opened = load(text)
    assert [(each.name, each.hp, each.size) for each in opened.creatures][1:] == [("Chief", 50, "large")]
    assert "Staff" not in [paragraph.name for paragraph in read(text)[0][1].paragraphs]
    assert "Ferryman" in said(opened) and f"damaged at line {text.count(chr(10))}:" in said(opened)


def test_a_compendium_says_what_else_it_holds(load):
    assert "2 × spell" in said(load(XML.replace("<monster>", "<spell/><spell/><monster>")))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (XML.replace("<comp", '<!DOCTYPE c [<!ENTITY a "aaaa">]><comp').replace("giant", "&a;"), "entities"),
        (XML[:400], "damaged at line"),
        (NOTE.replace("cr: 1/2", "a: &a [x, x]\nb: [*a, *a]"), "alias"),
        (NOTE.replace("1/2", "[" * 100 + "]" * 100), "nested"),
        ("Kite Creature 1\nAC 14; Fort +3, Ref +7, Will +4\nHP 6\nSpeed 10 feet", "only stat blocks of 5e"),
        ("Remind Jo that her AC and HP are wrong.", "not a map or a creature list"),
        ("Name,HP,AC\n\x1b[1;31mKite\x1b[0m,9,11\n", "colour codes, the first on line 2"),
        ("Name,HP,AC\nKite,9,11\nOld\0Tom,9,11\n", "a NUL character on line 3"),
    ],
    ids=range(8),
)
def test_what_cannot_be_read_is_refused_with_its_cause(load, text, cause):
    with pytest.raises(FileProblem, match=cause):
        load(text)


def test_a_spreadsheet_with_a_stat_block_in_a_cell_is_still_a_table(load):
    assert [each.name for each in load(f'Name,HP,AC,Text\nOld Tom,9,11,"{WEB}"\n').creatures] == ["Old Tom"]


STORY = "Keepers have stood at the old bridge since before the town was built."


def test_a_story_after_the_last_action_is_set_aside():
    (plain,), _ = read(WEB)
    (sheet,), warnings = read(f"{WEB}\n{STORY}\n\nThey like honey cakes, and can be bribed with a few.")
    assert sheet.paragraphs == plain.paragraphs and "fit nowhere" in warnings and "(2 lines)" in warnings
    assert dict(sheet.remarks)["Not placed"].startswith(STORY)


@pytest.mark.parametrize(
    ("block", "more"),
    [
        (WEB, "\nA creature that hears the bell twice takes 3 (1d6) thunder damage."),
        (WEB, "\nThis can be heard as far off as the town and its mill."),
        (PDF + "Wade. It crosses the river at any place it likes.\n", STORY),  # a full line hides the break
    ],
    ids=["figures", "refers back", "broken lines"],
)
def test_what_may_be_rules_stays_with_the_last_action_and_is_reported(block, more):
    (sheet,), warnings = read(block + more)
    assert sheet.paragraphs[-1].text.endswith(more.strip()) and "may be story" in warnings
