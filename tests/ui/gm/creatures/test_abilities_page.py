import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox

from tests.sketches import sketch
from tests.ui.driver import LEFT, PLAIN
from tests.ui.gm.creatures.starters import starters_abilities
from vtt.model.creature import Gear
from vtt.rules.abilities import Ability, Part, Template, Zone
from vtt.rules.effects import Add, Do, Heal, Light, Remove, Shift, Summon, Temp
from vtt.rulesets.loading import bundled_names

GRID = "A.b..... B....... ........ ........"
ATTACKS, ABILITIES, NOTES = 2, 3, 4
MEND = {"name": "Mend", "like": "spell", "uses": 3, "on_hit": [{"to": "target", "heal": "2"}]}


def edit(gm, form, who="A", page=ABILITIES):
    gm.desk.edit_creature(gm.who(who))
    gm.settle()
    form.tab(page)


def begin(gm, form, rules, name, **tokens):
    gm.open(sketch(GRID, rules, **tokens))
    edit(gm, form)
    gm.push("Add ability")
    gm.type(name)


def save(gm, form):
    gm.push("Save")
    assert not gm.shows("Stat block"), form.words("Stat block")
    gm.activate()
    gm.click("A")


def words(gm):
    return gm.find("The ability in words").text()


def tick(gm, name):
    QTest.mouseClick(gm.find(name), LEFT, PLAIN, QPoint(6, 8))
    gm.settle()


@pytest.mark.parametrize("rules", bundled_names())
def test_a_healing_spell_is_made_and_cast_under_any_rules(gm, form, rules):
    begin(gm, form, rules, "<b>Mend</b>", A={"max_mana": 3, "soul": 30}, B={"hp": 10, "max_hp": 10_000})
    form.pick("Target", "A creature")
    form.pick("Add an effect", "Heal")
    form.fill("Healing", "4000")
    assert "heals 4000" in words(gm).lower() and "On its turn, for " in words(gm)
    save(gm, form)
    assert gm.who("A").abilities["b_mend_b"].on_hit == (Heal("4000", to="target"),)
    gm.push("<b>Mend</b>")
    gm.click("B")
    assert gm.who("B").hp > 4000


def test_an_area_with_everything(gm, form):
    begin(gm, form, "scribe", "Sleet")
    assert "A Soul check" in form.words("Stat block") and gm.find("Cost in Mana").placeholderText() == "tier"
    form.fill("Cost in AP", "2")
    form.fill("Uses", "2")
    form.fill("Tier", "2")
    form.pick("Target", "An area")
    form.fill("Ability range", "60")
    form.pick("Shape", "Cube")
    form.fill("Splash", "5")
    form.pick("Roll", "Target rolls Body save")
    form.fill("Ability's DC", "10 + soul")
    tick(gm, "Half on a save")
    form.fill("Ability's damage", "2d6")
    form.fill("Type of ability's damage", "Ice")
    form.fill("Each higher tier", "1d6")
    gm.push("Add damage of another type")
    form.fill("Damage 2", "3")
    form.pick("Add an effect", "Give a condition")
    form.pick("Condition", "Stunned")
    form.fill("Level", "2")
    form.pick("How long", "for rounds:")
    form.fill("Rounds", "1")
    form.pick("Add an effect", "Push")
    tick(gm, "It stays on the map")
    form.fill("Rounds that it lasts", "3")
    assert words(gm).startswith("On its turn, for 2 AP + 2 Mana.")
    assert "the target is stunned 2 for 1 round and is pushed 10 ft. Success: no damage." in words(gm)
    assert "Failure: 2d6 ice (+1d6 per higher tier) + 3 damage" in words(gm)
    assert "Lasts 3 rounds" in words(gm) and "The area stays on the map" in words(gm)
    save(gm, form)
    assert gm.who("A").abilities == {
        "sleet": Ability(
            "Sleet",
            like="spell",
            tier=2,
            cost={"ap": 2},
            uses=2,
            range="60",
            area=Template("cube", 15, 5),
            save="body",
            dc="10 + soul",
            half=False,
            damage=(Part("2d6", "ice"), Part("3")),
            upcast="1d6",
            on_hit=(Add("stunned", "2", to="target", rounds="1"), Do("push", "10", to="target")),
            stays=Zone(("appears", "enter", "turn_start")),
            lasts="3",
        )
    }


def test_the_other_effects_and_whom_they_are_for(gm, form):
    begin(gm, form, "scribe", "Rite")
    form.pick("Add an effect", "Give temporary HP")
    form.pick("Whom it affects", "its user")
    form.pick("How long", "to its next turn")
    for effect in ("End a condition", "Give light", "Place a sensor", "Push"):
        form.pick("Add an effect", effect)
    form.pick("Ends", "Prone")
    QTest.mouseClick(gm.find("Push").parent().parent().children()[-1], LEFT)
    save(gm, form)
    rite = gm.who("A").abilities["rite"]
    assert rite.on_hit == (Remove(("prone",), to="target"), Light((20, 40), to="target"))
    assert rite.outcomes == {"success": (Temp("1d6", until="next_start"), Summon("Sensor", ("sensor",)))}


@pytest.mark.parametrize("effect", ["Summon a creature", "Take a shape"])
def test_a_form_is_copied_from_the_library_and_goes_with_its_ability(gm, form, effect):
    begin(gm, form, "skirmish", "Howl")
    form.pick("Add an effect", effect)
    gm.push("Save")
    assert "Choose the creature" in form.words("Stat block")
    gm.push("Choose a creature…")
    gm.type("wolf\n")
    save(gm, form)
    made = Summon("Moor Wolf") if effect.startswith("Summon") else Shift("Moor Wolf")
    assert gm.who("A").abilities["howl"].outcomes == {"success": (made,)}
    gm.push("Howl")
    assert [c.attacks[0].name for c in gm.game.scene.creatures if c.attacks] == ["Bite"]
    edit(gm, form)
    gm.push("Remove the ability")
    save(gm, form)
    assert not gm.who("A").forms and not gm.who("A").abilities


@pytest.mark.parametrize("rules", ["skirmish", "dnd5e"])
def test_a_reaction_is_paid_as_reactions_are_and_asked_for(gm, form, rules):
    begin(gm, form, rules, "Bristle", A={"hp": 90})
    form.pick("When it is used", "When it takes damage")
    form.pick("Add an effect", "Give temporary HP")
    assert words(gm).startswith("When it takes damage, for a reaction.")
    save(gm, form)
    gm.line("start b=20 A=10 B=5", "damage A 3")
    gm.push("Bristle (")
    assert gm.who("A").temp_hp and gm.who("A").pools["reaction"] == 0


def test_what_happens_as_a_turn_starts_needs_no_answer(gm, form):
    begin(gm, form, "skirmish", "Regrow", A={"hp": 1, "max_hp": 50})
    form.pick("When it is used", "As its turn starts")
    form.pick("Add an effect", "Heal")
    assert "by itself" in words(gm)
    save(gm, form)
    gm.line("start A=20 b=10 B=5")
    assert gm.who("A").hp > 1 and gm.game.scene.pending is None


def test_an_attack_spell_that_only_hinders_is_not_made_with_a_weapon(gm, form):
    begin(gm, form, "crawler", "Glue", A={"max_mana": 5, "int_mod": 40})
    form.pick("Kind", "Attack spell")
    form.fill("Cost in Mana", "2")
    form.pick("Add an effect", "Give a condition")
    form.pick("Condition", "Held")
    save(gm, form)
    gm.push("Glue")
    gm.click("b")
    assert gm.who("b").has("held") and gm.who("b").hp == 10 and gm.who("A").fields["mana"] == 3


def test_an_attack_leaves_its_area_once_however_many_it_hits(gm, form):
    begin(gm, form, "skirmish", "Tar", A={"precision": 40})
    form.pick("Roll", "Ranged attack")
    form.pick("Target", "An area")
    tick(gm, "It stays on the map")
    form.pick("Look of the area", "Mire")
    save(gm, form)
    gm.push("Tar")
    gm.click("b")
    assert len(gm.game.scene.areas) == 1
    assert gm.canvas.view.areas[0].look == "mire"


@pytest.mark.parametrize(
    ("control", "text", "complaint"),
    [
        ("Ability's damage", "2d6+strenght", "Damage: strenght"),
        ("Cost in Action", "99999", "too large"),
        ("Cost in Action", "lots", "Cost: lots"),
        ("Ability name", "?!", "Give it a name"),
        ("Ability name", "MEND", "Another ability has this name"),
    ],
)
def test_a_mistake_is_explained_and_not_saved(gm, form, control, text, complaint):
    begin(gm, form, "skirmish", "Bolt", A={"abilities": [MEND]})
    before = gm.game
    form.fill(control, text)
    form.tab(0)
    gm.push("Save")
    assert complaint in form.words("Stat block") and gm.game is before and gm.shows("Ability name")


@pytest.mark.parametrize("rules", bundled_names())
def test_any_starters_ability_comes_through_the_form_as_it_was(gm, form, rules):
    """The rulesets share out the rows. Each form meets all the rules, without a window, in `test_bundled_in_forms`."""
    abilities, every = starters_abilities(), bundled_names()
    game = sketch(GRID, rules)
    gm.open(game.with_creature(game.who("A").but(abilities=abilities)))
    before = gm.game
    edit(gm, form)
    for row in range(every.index(rules), len(abilities), len(every)):
        gm.find("Abilities").setCurrentRow(row)
        gm.settle()
        QTest.keyClicks(gm.find("Ability note"), "x")
        gm.find("Ability note").backspace()
        assert words(gm)
    gm.push("Save")
    assert gm.game is before and not gm.shows("Stat block")


def test_what_the_form_cannot_show_is_kept_through_an_edit(gm, form):
    odd = {
        "name": "Hex",
        "like": "item",
        "cost": {"grit": 2},
        "range": "speed * 2",
        "target": "creature",
        "requires": ["other"],
        "effects": [{"note": "It hums."}, {"to": "target", "when": ["adjacent"], "heal": "1"}],
        "outcomes": {"failure": [{"add": "prone"}]},
    }
    gm.open(sketch(GRID, "gloom", A={"abilities": [odd]})).line("rules skirmish")
    before = gm.who("A").abilities["hex"]
    edit(gm, form)
    assert "kept as it is" in form.words("Stat block")
    form.fill("Healing", "7")
    save(gm, form)
    after = gm.who("A").abilities["hex"]
    assert after.effects == (before.effects[0], Heal("7", to="target", when=("adjacent",)))
    assert all(getattr(after, key) == getattr(before, key) for key in after.__struct_fields__ if key != "effects")


def test_a_kind_that_aims_at_a_creature_offers_no_way_to_unsay_it(gm, form):
    begin(gm, form, "skirmish", "Tonic")
    form.pick("Kind", "Potion")
    target = gm.find("Target")
    assert (
        isinstance(target, QComboBox) and target.findText("Its user") < 0 and gm.find("Uses").placeholderText() == "1"
    )


def test_a_renamed_ability_keeps_its_spent_uses_and_its_place_in_the_pack(gm, form):
    gm.open(sketch(GRID, A={"abilities": [MEND]}))
    edit(gm, form)
    form.fill("Ability name", "Patch up")
    tick(gm, "Stowed")
    gm.line("do A mend")
    save(gm, form)
    a = gm.who("A")
    assert (list(a.abilities), a.spent, a.gear) == (["patch_up"], {"patch_up": 1}, {"patch_up": Gear("stowed")})


def test_a_weapon_is_stowed_and_stays_broken_under_a_new_name(gm, form):
    game = sketch(GRID, "crawler", A={"attacks": [{"name": "Axe"}, {"name": "Bow", "range": 30}]})
    gm.open(game.with_creature(game.who("A").but(gear={"axe": Gear(broken=True)})))
    edit(gm, form, page=ATTACKS)
    form.fill("Attack name", "Hatchet")
    gm.find("Attacks").setCurrentRow(1)
    tick(gm, "Stowed")
    gm.push("Move the attack up")
    save(gm, form)
    assert gm.who("A").gear == {"hatchet": Gear(broken=True), "bow": Gear("stowed")}


def test_injuries_are_edited_and_one_taken_meanwhile_stays(gm, form):
    game = sketch(GRID, "gloom")
    gm.open(game.with_creature(game.who("A").but(injuries=("a scar, and no more", "cracked ribs"))))
    edit(gm, form, page=NOTES)
    assert gm.find("Injuries").toPlainText() == "a scar, and no more\ncracked ribs"
    form.fill("Injuries", "a limp\n\na bad back")
    gm.line("damage A 10")
    taken = gm.who("A").injuries[2:]
    save(gm, form)
    assert taken and gm.who("A").injuries == ("a limp", "a bad back", *taken)


def test_a_guard_against_a_hit_goes_to_its_user(gm, form):
    begin(gm, form, "dnd5e", "Brace", A={"hp": 90, "ac": -20}, B={"side": "foe"})
    form.pick("When it is used", "When an attack hits it")
    form.pick("Add an effect", "Give temporary HP")
    form.fill("Temporary HP", "50")
    form.pick("Whom it affects", "its user")
    save(gm, form)
    gm.line("start B=20 A=10 b=5", "attack B A dice 10")
    gm.push("Brace (")
    assert (gm.who("A").hp, gm.who("B").temp_hp) == (90, 0) and gm.who("A").temp_hp


def test_an_ability_of_a_library_creature_comes_to_the_map_with_its_form(gm, form):
    gm.open(sketch(GRID)).key("Ctrl+L")
    gm.type("wick")
    gm.push("Edit")
    form.tab(ABILITIES)
    gm.push("Add ability")
    gm.type("Whistle")
    form.pick("Add an effect", "Summon a creature")
    gm.push("Choose a creature…")
    gm.type("wolf\n")
    assert "summons Moor Wolf" in words(gm)
    gm.push("Save")
    wick, _ = gm.desk.find_in_library("Wick")
    assert list(wick.abilities) == ["pocket_of_lime", "whistle"] and wick.forms["Moor Wolf"].speed == 40


def test_an_ability_that_is_under_way_cannot_be_taken_away(gm, form):
    gm.open(sketch(GRID, "frames", A={"abilities": [MEND | {"cost": {"frames": 9}}]}))
    gm.line("start A=20 b=10 B=5", "do A mend")
    edit(gm, form)
    gm.push("Remove the ability")
    gm.push("Save")
    assert "in the middle of Mend" in form.words("Stat block") and gm.who("A").abilities
