import json
from pathlib import Path

import msgspec
import pytest
import qtawesome
from msgspec.structs import replace

from tests.fights import Fight
from tests.sketches import sketch
from vtt.combat.facts.declared import FACTS
from vtt.errors import FileProblem, Refusal
from vtt.rules.ruleset import Ruleset
from vtt.rulesets.checking import check_ruleset
from vtt.rulesets.loading import bundled_names, load_ruleset, parse_ruleset, ruleset_toml
from vtt.storage import vttmap

DUELS = """
name = "duels"
[fields]
flair = { label = "Flair", default = 1 }
[turns]
scheduler = "phases"
roll = ""
phases = [{ name = "heroes", sides = ["party"] }, { name = "villains", sides = ["foe"] }]
[pools]
panache = { label = "Panache", amount = "1 + flair", carries = true }
[movement]
cost = { panache = 1 }
feet = "10"
lasts = "move"
[attack]
roll = "2d6 + flair"
against = "7"
unarmed_damage = "2"
[degrees]
attack = [
    { key = "flourish", margin = 3, success = true, effects = [{ to = "target", add = "rattled" }] },
    { key = "touch", margin = 0, success = true },
    { key = "miss" },
]
[modifiers]
press = { label = "Pressing", when = ["target:rattled"], bonus = "2", damage = "3" }
[actions]
lunge = { label = "Lunge", group = "Attacks", attack = "melee", cost = { panache = 1 } }
[conditions]
rattled = { until = "round", pools_per_level = { panache = -1 } }
"""


def under(text, tmp_path, grid="Ab", **tokens):
    (tmp_path / "ours.toml").write_text(text, "utf-8")
    return Fight(grid, str(tmp_path / "ours.toml"), **tokens)


def test_a_ruleset_invented_in_toml_alone_plays_a_fight(tmp_path):
    fight = under(DUELS, tmp_path, "A..b", A={"flair": 2})
    fight("start", "move A 2,0", "attack A b dice 4 4", "next")
    assert (fight.hp("b"), fight.pools("b")["panache"], fight.pools("A")["panache"]) == (8, 1, 1)
    fight("attack b A dice 1 2", "next", "attack A b dice 6 6", "attack A b dice 1 2", "attack A b dice 1 2")
    assert fight.when == (2, "heroes") and fight.hp("b") == 0


def test_a_file_that_extends_a_ruleset_changes_only_what_it_names(tmp_path):
    text = 'extends = "skirmish"\r\n[grid]\r\ndiagonals = "equal"\r\nflanking = false\r\n[actions]\r\ntrip = false\r\n'
    (tmp_path / "ours.toml").write_bytes(b"\xef\xbb\xbf" + text.encode())
    ours, base = load_ruleset("ours.toml", tmp_path), load_ruleset("skirmish")
    assert ours.grid == replace(base.grid, diagonals="equal", flanking=False)
    assert (ours.name, base.actions.keys() - ours.actions.keys(), ours.conditions) == (
        "ours",
        {"trip"},
        base.conditions,
    )


def test_the_dying_countdown_can_be_con(tmp_path):
    fight = under('extends = "crawler"\n[on]\ndropped = [{ add = "dying", level = "con" }]', tmp_path, A={"con": 9})
    assert fight("damage A 10", "show A")["levels"] == {"dying": 9}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[grid]\ndiagonal = 'equal'", "grid.diagonal: there is no such key. Did you mean diagonals"),
        ("[grid]\ndiagonals = 'bent'", "grid.diagonals: 'bent' is not one of"),
        ("[grid]\nspeed = -5", "grid.speed: -5 is not from 0"),
        ("[grid.areas]\ncone_degrees = 0", "grid.areas.cone_degrees: 0 is not from 1 to 360"),
        ("[attack.traits]\nmelee = 'brawn'", "attack.traits.melee: brawn is neither"),
        ("[attack.damage_traits]\nmelee = 'brawn'", "attack.damage_traits.melee: brawn is neither"),
        ("[actions.attack]\ncost = { action = 'one' }", "actions.attack.cost: one is neither"),
        ("[actions.attack]\ncost = { mana = 1 }", 'actions.attack.cost: "mana" is not in .pools'),
        ("[actions.hop]\ntext = 'x'", "actions.hop: .*label"),
        ("[attack]\nroll = '1d20 + luck'", "attack.roll: luck is neither"),
        ("[modifiers.flanking]\nwhen = ['sunny']", 'modifiers.flanking.when: "sunny" is not a fact'),
        ("[conditions.prone]\nspeed_factor = nan", "conditions.prone.speed_factor"),
        ("[conditions.prone]\non.turn_start = [{ add = 'dizzy' }]", r"conditions.prone.on.turn_start\[0\].add"),
        ("[fields.ac]\ndefault = 'ac + 1'", "fields.ac.default: it depends on itself"),
        ("[fields.ac]\ndefault = 99999999", "fields.ac.default"),
        ("[turns]\nscheduler = 'phases'", "turns.phases"),
        ("[grid\n", "not valid TOML"),
    ],
)
def test_a_mistake_is_reported_with_its_key(text, message):
    with pytest.raises(FileProblem, match=f"ours.toml.*{message}"):
        parse_ruleset(f'extends = "skirmish"\n{text}', "ours.toml")


def test_effects_that_never_end_are_refused(tmp_path):
    fight = under('[actions.loop]\nlabel = "Loop"\ntrigger = "automatic"\neffects = [{ perform = "loop" }]', tmp_path)
    with pytest.raises(Refusal, match="never end"):
        fight("do A loop")


@pytest.mark.parametrize("name", bundled_names())
def test_a_bundled_ruleset_is_sound_and_survives_being_written_out(name):
    rules = load_ruleset(name)
    check_ruleset(rules, "")
    assert (
        parse_ruleset(ruleset_toml(rules), "copy")
        == rules
        == msgspec.json.decode(msgspec.json.encode(rules), type=Ruleset)
    )


@pytest.mark.parametrize("name", bundled_names())
@pytest.mark.parametrize("base", ["skirmish", "scribe"])
def test_a_ruleset_survives_being_written_as_its_differences_from_another(name, base):
    assert parse_ruleset(ruleset_toml(load_ruleset(name), extends=base), "copy") == load_ruleset(name)


def test_every_condition_and_offered_action_has_a_description_and_a_real_icon():
    (charmap,) = (Path(qtawesome.__file__).parent / "fonts").glob("materialdesignicons6*charmap*.json")
    icons = {f"mdi6.{name}" for name in json.loads(charmap.read_text())}
    for rules in map(load_ruleset, bundled_names()):
        shown = rules.conditions | {
            key: action for key, action in rules.actions.items() if action.trigger != "automatic"
        }
        assert [(key, rule.icon) for key, rule in shown.items() if rule.icon not in icons or not rule.text] == []


def modifier_when(fact, more=""):
    return f'extends = "skirmish"\n{more}\n[modifiers.mine]\nlabel = "Mine"\nwhen = ["melee and {fact}"]\nedge = 1'


@pytest.mark.parametrize(
    ("fact", "hint"),
    [
        ("tag:ligth", 'Did you mean "light"?'),
        ("not wielded:lihgt", 'Did you mean "light"?'),
        ("type:fier", 'Did you mean "fire"?'),
        ("action:atack", 'Did you mean "attack"?'),
        ("side:enemy", "is not one of foe, npc, party"),
        ("cover:totl", 'Did you mean "total"?'),
    ],
)
def test_a_misspelt_name_in_a_fact_is_refused_with_its_key(fact, hint):
    with pytest.raises(FileProblem) as refusal:
        parse_ruleset(modifier_when(fact), "mine.toml")
    assert str(refusal.value).startswith("mine.toml: modifiers.mine.when: ")
    assert hint in str(refusal.value)


@pytest.mark.parametrize(("fact", "more"), [("tag:silvered", ""), ("tag:lights", '[attack.tags]\nlights = "Glows."')])
def test_a_tag_of_the_gms_own_is_no_mistake(fact, more):
    assert "mine" in parse_ruleset(modifier_when(fact, more), "mine.toml").modifiers


def test_a_game_that_was_saved_with_a_misspelt_tag_still_opens(tmp_path):
    rules = parse_ruleset(modifier_when("tag:light"), "mine.toml")
    rules = replace(rules, modifiers={"mine": replace(rules.modifiers["mine"], when=("tag:ligth",))})
    vttmap.save(sketch("Ab").but(rules=rules), tmp_path / "old.vttmap")
    assert vttmap.load(tmp_path / "old.vttmap").game.rules == rules


@pytest.mark.parametrize("name", bundled_names())
def test_every_name_in_a_bundled_fact_is_spelt_rightly(name):
    rules = load_ruleset(name)
    assert parse_ruleset(ruleset_toml(rules), f"{name}.toml") == rules


def test_a_fact_names_something_exactly_when_its_wording_has_room_for_it():
    assert [key for key, fact in FACTS.items() if ("{}" in fact.wording) != bool(fact.names)] == []


def test_the_manual_names_every_key_and_fact():
    def keys(kind, seen):
        if isinstance(kind, msgspec.inspect.StructType) and kind.cls not in seen and kind.cls.__name__ != "GridRules":
            seen.add(kind.cls)
            for field in kind.fields:
                yield from (field.name, *keys(field.type, seen))
        for option in getattr(kind, "types", ()):
            yield from keys(option, seen)
        for inner in ("item_type", "value_type"):
            yield from keys(getattr(kind, inner), seen) if hasattr(kind, inner) else ()

    docs = Path(__file__).parents[2] / "docs"
    manual = "".join((docs / name).read_text("utf-8") for name in ("house-rules.md", "abilities.md"))
    names = {*keys(msgspec.inspect.type_info(Ruleset), set()), *(fact for fact in FACTS if "." not in fact)}
    assert (
        sorted(name for name in names if not any(f"{a}{name}{b}" in manual for a, b in ("``", "`:", "[]", "[."))) == []
    )


def test_the_manuals_example_plays(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text("utf-8")
    fight = under(manual.split("```toml")[1].split("```")[0], tmp_path, "Ab.")
    fight("do A shove b")
    assert fight.at("b") == (2, 0)
