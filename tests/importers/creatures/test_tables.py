"""Creature lists as spreadsheets save them."""

import csv
import io

import pytest

from vtt.errors import FileProblem
from vtt.importers.creatures import read_creatures
from vtt.importers.opening import open_bytes
from vtt.model.creature import Attack

HEADER = ["name", "size", "hp", "ac", "speed", "dex"]
ROWS = [["Zoë, the Grey", "Medium", "22", "12", "30 ft., fly 60 ft.", "14"], ["Ox", "Large", "40", "9", "25", "8"]]


def saved(rows, separator=",", encoding="utf-8", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue().encode(encoding)


def one(**cells):
    (creature,), warnings = read_creatures(saved([["name", "ac", *cells], ["Newt", "12", *cells.values()]]))
    return creature, " ".join(warnings)


PLAIN = read_creatures(saved([HEADER, *ROWS]))


def test_a_plain_table_is_read_without_a_warning():
    (zoe, ox), warnings = PLAIN
    assert (zoe.name, zoe.max_hp, zoe.speed, zoe.speeds) == ("Zoë, the Grey", 22, 30, {"fly": 60})
    assert (ox.size, ox.speed, ox.fields, warnings) == ("large", 25, {"ac": 9, "dex_mod": -1}, ())


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("options", [{"lineterminator": "\r"}, {"quoting": csv.QUOTE_ALL}])
def test_separator_encoding_and_line_ends_change_nothing(separator, encoding, options):
    assert open_bytes(saved([HEADER, *ROWS], separator, encoding, **options), "list").creatures == PLAIN[0]


@pytest.mark.parametrize(
    "rows",
    [
        [["sep=;"], ["Monsters, by name and size", "", ""], [], HEADER, [], ROWS[0], [""] * 6, HEADER, ROWS[1], []],
        [row[::-1] for row in (HEADER, *ROWS)],
        [["", *HEADER, ""], *([str(number), *row, ""] for number, row in enumerate(ROWS))],
        [[" Monster ", "SIZE", "Hit\nPoints", "Armour Class (AC)", "Speed (ft)", "Dexterity"], *ROWS],
        [HEADER, [*ROWS[0][:2], "22.0", "12,0", ROWS[0][4], "14.0"], [" Ox ", "L", '="40"', "9.00", "25,0", "8 (−1)"]],
        [HEADER, *ROWS, ["Total", "", "62"], ["Source: my notebook"]],
    ],
)
def test_the_habits_of_spreadsheets_change_nothing(rows):
    assert open_bytes(saved(rows, ";"), "list").creatures == PLAIN[0]


@pytest.mark.parametrize(
    ("text", "hp", "hit_dice"),
    [("7 (2d6)", 7, "2d6"), ("3d8 + 3", 16, "3d8+3"), ("12/20", 20, ""), ("1,250", 1250, ""), ("9 (2W8)", 9, "2d8")],
)
def test_hit_points_may_come_with_their_dice(text, hp, hit_dice):
    creature, _ = one(hp=text)
    assert (creature.max_hp, creature.hit_dice) == (hp, hit_dice)


@pytest.mark.parametrize("text", ["", "varies", "0", "-4", "NaN", "1e99", "9" * 400])
def test_hit_points_that_make_no_sense_are_reported(text):
    creature, warnings = one(hp=text)
    assert creature.max_hp == 10 and "No hit points that could be read, so 10: Newt" in warnings


@pytest.mark.parametrize(
    ("text", "speed", "others"),
    [
        ("fly, swim", 30, {"fly": 30, "swim": 30}),
        ("0 ft., fly 40 ft. (hover)", 0, {"fly": 40}),
        ("swim 40 ft.", 0, {"swim": 40}),
        ("30 ft. (40 ft., climb 30 ft. in bear form)", 30, {}),
        ("10,5 m; Burrow 3 m", 35, {"burrow": 10}),
        ("30,fly 60", 30, {"fly": 60}),
        ("40 ft. fly 80 ft.", 40, {"fly": 80}),
        ("6 squares", 30, {}),
        ("40 ft fly 80 ft", 40, {"fly": 80}),
        ("Walk: 25 Swim: 50", 25, {"swim": 50}),
        ("25' climb 20'", 25, {"climb": 20}),
        ("25 walk 60 fly", 25, {"fly": 60}),
        ("25 ft. 60 ft. fly", 25, {"fly": 60}),
        ("25 (fly 60)", 25, {"fly": 60}),
        ("25, 60 (swim)", 25, {"swim": 60}),
        ("10 pies, volando 60 pies", 10, {"fly": 60}),
        ("{'walk': '10 ft.', 'swim': '40 ft.'}", 10, {"swim": 40}),
    ],
)
def test_speeds_are_read_in_any_unit(text, speed, others):
    creature, warnings = one(speed=text)
    assert (creature.speed, creature.speeds) == (speed, others)
    assert ("A speed has no figure" in warnings) == (text == "fly, swim")


@pytest.mark.parametrize(
    ("title", "text"), [("Speed (m)", "7,5"), ("speed_m", "7.5"), ("Speed in squares", "5"), ("Speed ft", "25")]
)
def test_a_unit_in_the_heading_counts(title, text):
    assert one(**{title: text})[0].speed == 25


def test_headings_of_flattened_json_are_understood():
    (ox,), _ = read_creatures(b"name,size.name,HP.Value,armor_class/0/value,speed.walk\nOx,Large,40,9,25")
    assert (ox.size, ox.max_hp, ox.fields["ac"], ox.speed) == ("large", 40, 9, 25)


@pytest.mark.parametrize("titles", [("Attack 1 damage", "Attack 2 Damage"), ("dmg", "dmg2"), ("Damage 1", "damage_2")])
def test_numbered_columns_give_an_attack_each(titles):
    newt, _ = one(**dict(zip(titles, ("1d4+2", "2d6"), strict=True)), **{"Attack 2": "Tail", "Attack 3 damage": "N/A"})
    assert [(attack.name, attack.damage) for attack in newt.attacks] == [("Attack", "1d4+2"), ("Tail", "2d6")]


def test_saves_filled_with_zeros_leave_the_modifiers_to_count_but_a_lone_zero_is_a_save():
    scores = {"str": "20", "dex": "6", "con": "14"}
    filled = one(**scores, str_save="0", dex_save="0", con_save="5")[0].fields
    assert {key: value for key, value in filled.items() if "save" in key} == {"con_save": 5}
    assert one(**scores, dex_save="0")[0].fields["dex_save"] == 0


def test_a_title_in_brackets_is_not_taken_for_json():
    assert open_bytes(saved([["[Draft] Monsters"], HEADER, *ROWS]), "list").creatures == PLAIN[0]


def test_names_and_challenges_alone_are_a_list():
    (rat,), warnings = read_creatures(b"Monster,Type,CR\nRat,beast,0.13")
    assert rat.notes == "CR 1/8, beast" and "No hit points" in " ".join(warnings)


@pytest.mark.parametrize("text", ["1/4", "0,25", "04-Jan", "2024-01-04"])
def test_a_challenge_that_became_a_date_is_a_fraction_again(text):
    assert one(cr=text)[0].notes == "CR 1/4"


def test_columns_give_an_attack_and_the_stats_of_other_rulesets():
    creature, warnings = one(weapon="Sling", to_hit="+3", damage="1d4+1 bashing", range="60", Parry="4", Lair="Bog")
    assert creature.attacks == (Attack("Sling", "3", "1d4+1", "bashing", range=60),)
    assert creature.fields["parry"] == 4 and "Lair: Bog" in creature.notes and "Parry; Lair" in warnings


def test_a_cell_of_actions_gives_attacks():
    bite = "<p><em><strong>{}.</strong></em> Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 4 (1d8) acid damage.</p>"
    creature, _ = one(actions=bite.format("Bite") + bite.format("Tail"))
    assert [(attack.name, attack.damage) for attack in creature.attacks] == [("Bite", "1d8"), ("Tail", "1d8")]


def test_an_attack_with_no_bonus_to_hit_is_reported():
    assert "no bonus to hit" in one(damage="1d6")[1] and "no bonus to hit" not in one(damage="1d6", to_hit="0")[1]


def test_a_column_of_players_makes_a_party():
    heroes, _ = read_creatures(b"Players,Health\nIda,12\n")
    assert [(each.name, each.side, each.max_hp) for each in heroes] == [("Ida", "party", 12)]


def test_saves_that_are_only_named_are_proficient_and_coded_defences_count():
    newt, warnings = one(saves="DEX", dex="14", cr="5", wri="Coldres, Acidimmu, Moonweak")
    assert (newt.fields["dex_save"], newt.resist, newt.immune) == (5, ("cold",), ("acid",))
    assert "Moonweak" in newt.abilities["defences"].manual and "proficiency" in warnings


def test_a_far_column_is_read():
    assert one(**{f"x{number}": "" for number in range(600)}, hp="33")[0].max_hp == 33


def test_a_row_with_too_many_cells_or_no_name_is_reported():
    _, warnings = read_creatures(b"name,hp,ac\nOx,9,9\nRat, big,3,10\n,4,4\n")
    assert any("More cells" in w and "row 3" in w for w in warnings) and any("no name: row 4" in w for w in warnings)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'name,hp\nOx,9\n"Rat,3\nBat,1\n', "row 3"),
        (b"name,hp,ac\n", "no creature"),
        (b"hp,ac\n3,4\n", "names"),
        (b"Notes,hp,ac\nbites,3,4\n", "names"),
        (b"name,hp" + b",x" * 2000, "2,000 columns"),
    ],
)
def test_a_broken_table_names_its_fault(data, cause):
    with pytest.raises(FileProblem, match=cause):
        read_creatures(data)


@pytest.mark.parametrize("data", [b"name,email\nAnn,a\n", b"Dear diary", b"name,size\nx.png,30\n", b"\0\1\2", b""])
def test_other_text_is_not_taken_for_creatures(data):
    assert read_creatures(data) is None
