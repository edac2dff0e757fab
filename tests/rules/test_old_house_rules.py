"""House-rules files written for the first release."""

import pytest
import tomli_w
from msgspec.structs import replace

from tests.fights import Fight, arms
from vtt.errors import FileProblem
from vtt.rulesets.format_1.bundled import first_editions
from vtt.rulesets.loading import bundled_names, load_ruleset, parse_ruleset, ruleset_toml

ARCHER = {"attacks": arms(("Sword", "1d8"), ("Bow", "1d6", {"range": 60}))}
START = "start A=20 b=10"


def house(base, text):
    return parse_ruleset(f'extends = "{base}"\n{text}', "ours.toml")


def whole(name):
    """Every key of the first release, with its defaults written out."""

    def without_nulls(value):
        if isinstance(value, dict):
            return {key: without_nulls(inner) for key, inner in value.items() if inner is not None}
        return list(map(without_nulls, value)) if isinstance(value, list) else value

    return parse_ruleset(tomli_w.dumps(without_nulls(first_editions()[name])), "ours.toml")


def under(rules, grid="Ab......", **tokens):
    fight = Fight(grid, **tokens)
    fight.session.open(fight.game.but(rules=rules))
    fight("defences off")
    return fight


@pytest.mark.parametrize("name", bundled_names())
def test_a_whole_old_file_loads_and_is_written_out_with_present_keys(name):
    rules = whole(name)
    assert rules.based_on == "" and rules.actions.keys() == first_editions()[name]["actions"].keys()
    assert parse_ruleset(ruleset_toml(rules), "copy") == rules
    assert "bookkeeping" not in ruleset_toml(rules)


@pytest.mark.parametrize("name", bundled_names())
def test_a_file_that_changes_nothing_has_the_corrected_rules(name):
    assert house(name, "") == replace(load_ruleset(name), name="ours", title="")


@pytest.mark.parametrize(
    ("action", "keys", "timing"),
    [
        ("attack", "any_time = true", "reaction"),
        ("attack", "bookkeeping = true, any_time = true", "gm"),
        ("attack", "any_time = true, timing = 'any'", "any"),
        ("other_reaction", "any_time = false", "turn"),
        ("other_reaction", "bookkeeping = false", "reaction"),
        ("fall", "bookkeeping = false", "turn"),
        ("fall", "any_time = false", "gm"),
    ],
)
def test_timing(action, keys, timing):
    assert house("dnd5e", f"actions.{action} = {{ {keys} }}").actions[action].timing == timing


@pytest.mark.parametrize(
    ("text", "action", "paid"),
    [
        ("actions.x = { label = 'X', target = 'number', cost = { actions = 1 }, cost_per_number = true }", "x 2", 2),
        ("actions.other.cost = { actions = 3 }", "other 1", 3),
        ("actions.other.cost_per_number = false", "other 3", 1),
        ("format = 2\nactions.other.cost = { actions = 2 }", "other 3", 2),
    ],
)
def test_cost_per_number(text, action, paid):
    fight = under(house("pf2e", text))
    fight(START, f"do A {action}")
    assert fight.pools("A")["actions"] == 3 - paid


def test_a_new_cost_for_an_action_that_was_paid_by_the_number_is_still_multiplied():
    fight = under(house("pf2e", "actions.other.cost = { actions = 2 }"))
    fight(START)
    fight.refuses("do A other 2", "needs 4")


def test_a_range_of_ten_thousand_needs_no_line():
    fight = under(house("dnd5e", "actions.hail = { label = 'Hail', target = 'creature', range = '10000' }"), "A#b")
    fight("do A hail b")


def test_every_hook_has_its_happening_and_may_stand_beside_a_new_one():
    hooks = ("on_gain", "on_damage", "turn_start", "turn_end", "round_end", "on_expiry", "at_zero", "at_limit")
    text = "".join(f"conditions.odd.{key} = [{{ note = '{key}' }}]\n" for key in hooks)
    text += "".join(f"dying.on_{key} = [{{ note = '{key}' }}]\n" for key in ("wound", "drop", "hurt", "revive"))
    rules = house("frames", text + "turns.on_join = [{ note = 'join' }]\non.dropped = [{ note = 'too' }]")
    happenings = ("gained", "damaged", "turn_start", "turn_end", "round_end", "expired", "at_zero", "at_limit")
    assert [rules.conditions["odd"].on[key][0].note for key in happenings] == list(hooks)
    notes = [e.note for key in ("wounded", "dropped", "hurt_while_down", "revived", "joined") for e in rules.on[key]]
    assert notes == ["wound", "drop", "too", "hurt", "revive", "join"]


@pytest.mark.parametrize("off", ["[]", "false"])
def test_a_hook_can_be_turned_off(off):
    rules = house("crawler", f"dying.on_hurt = {off}\nconditions.dying.round_end = {off}\ndying.on_wound = {off}")
    assert "hurt_while_down" not in rules.on and "dropped" in rules.on
    assert list(rules.conditions["dying"].on) == ["at_zero"]


def test_what_an_old_on_drop_adds_still_ends_with_healing():
    fight = under(house("skirmish", "dying.on_drop = [{ add = 'dying' }, { add = 'incapacitated' }]"))
    fight("damage A 10", "heal A 3")
    assert fight.conditions("A") == set()


def test_turning_on_join_off_spares_the_armoured():
    fight = under(house("gloom", "turns.on_join = []"), A={"armour_grit": 3})
    fight("start", "damage A 1")
    assert "encumbered" not in fight.conditions("A")


@pytest.mark.parametrize(
    "rules",
    [
        lambda: whole("skirmish"),
        lambda: house("dnd5e", "attack.needs_sight = true\nconditions.enraged.only_melee = true"),
    ],
)
def test_needs_sight_and_only_melee(rules):
    fight = under(rules(), A=ARCHER)
    fight("condition A enraged", "attack A b with Sword dice 2")
    fight.refuses("attack A b with Bow", "can only attack in melee")
    fight("condition A blinded")
    fight.refuses("attack A b with Sword", "can't see")


def test_needs_sight_and_only_melee_can_be_turned_off():
    rules = house("skirmish", "attack.needs_sight = false\nconditions.enraged.only_melee = false")
    under(rules, "A.c..b", A=ARCHER)("condition A enraged", "condition A blinded", "attack A b with Bow")
    assert "taunted" in rules.bans


@pytest.mark.parametrize(
    ("rules", "field"),
    [
        (lambda: whole("gloom"), "ammunition"),
        (lambda: house("gloom", "attack.ammunition = 'ammunition'"), "ammunition"),
        (lambda: house("gloom", "attack.ammunition = 'arrows'\nfields.arrows.label = 'Arrows'"), "arrows"),
        (lambda: house("frames", "attack.ammunition = 'arrows'\nfields.arrows.label = 'Arrows'"), "arrows"),
    ],
)
def test_ammunition(rules, field):
    fight = under(rules(), "A..b", A=ARCHER | {"ammunition": 0, field: 1})
    fight("attack A b with Bow dice 18 1")
    fight.refuses("attack A b with Bow", "out of ammunition")


def test_ammunition_can_be_turned_off():
    fight = under(house("gloom", "attack.ammunition = ''\nfields.ammunition = false"), "A..b", A=ARCHER)
    fight("attack A b with Bow dice 18 1", "attack A b with Bow dice 18 1")
    assert "damage_rolled" not in fight.game.rules.on and "too_soon" in fight.game.rules.bans


@pytest.mark.parametrize(
    ("rules", "hovers", "height"),
    [
        (lambda: whole("scribe"), False, 0),
        (lambda: whole("scribe"), True, 10),
        (lambda: house("scribe", "movement.fliers_must_move = ''"), False, 10),
        (lambda: house("dnd5e", "movement.fliers_must_move = 'hover'\nfields.hover.label = 'Hover'"), False, 0),
    ],
)
def test_fliers_must_move(rules, hovers, height):
    fight = under(rules(), A={"hover": hovers, "hp": 40})
    fight.session.open(fight.game.with_creature(fight.game.who("A").but(elevation=10, speeds={"fly": 30})))
    fight(START, "next A" if fight.game.rules.turns.scheduler == "free" else "turn", "next", "next")
    assert fight.game.who("A").elevation == height


def test_a_usage_die_may_still_ignore_damage_reduction_and_idle_keys_are_passed_over():
    effects = "{ do = 'usage_die', of = 'burning', type = 'fire', direct = true }, { remove = ['prone'], level = '2' }"
    fight = under(house("gloom", f"actions.flare = {{ label = 'Flare', effects = [{effects}] }}"), A={"dr": 3})
    fight("condition A burning", "do A flare dice 3")
    assert fight.hp("A") == 7
    fight.session.open(fight.game.with_creature(fight.game.who("A").but(immune=("fire",))))
    fight("do A flare dice 3")
    assert fight.hp("A") == 7


def test_a_summon_acts_on_what_a_whole_old_file_grants_it():
    fight = under(whole("scribe"), "AB....c")
    fight("summon B A", "start", "do A command B", "move B 2,0")
    assert fight.at("B") == (2, 0)


def test_disengaging_under_a_whole_old_file_holds_against_every_neighbour():
    fight = under(whole("skirmish"), ".Ab ..c")
    fight(f"{START} c=5", "do A disengage b dice 20 1", "move A 0,0")
    assert fight.at("A") == (0, 0)


def test_an_action_of_ones_own_is_not_mixed_with_a_newer_bundled_one_of_its_name():
    rest = house("frames", "actions.rest = { label = 'Breather', cost = { frames = 2 } }").actions["rest"]
    assert (rest.timing, rest.requires) == ("turn", ())
    assert house("frames", "actions.rest.label = 'Nap'").actions["rest"].timing == "gm"


def test_a_correction_that_needs_what_the_file_took_out_is_left_out_and_the_others_stay():
    gone = ("conditions.enraged", "modifiers.enraged", "degrees.block", "actions.parry")
    rules = house("skirmish", "".join(f"{key} = false\n" for key in gone))
    assert "enraged" not in rules.conditions and "enraged" not in rules.bans
    assert (rules.based_on, rules.kinds) == ("skirmish", load_ruleset("skirmish").kinds)


def test_a_rewritten_scale_is_still_used():
    rules = house("skirmish", "degrees.block = [{ key = 'success', margin = 0, success = true }, { key = 'failure' }]")
    assert rules.scale(rules.actions["parry"].scale)[0].margin == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("actions.attack.any_time = 'yes'", "actions.attack.any_time: Expected bool"),
        ("actions.attack.cost_per_number = 2", "actions.attack.cost_per_number: Expected bool"),
        ("attack.ammunition = 'arows'", 'attack.ammunition: "arows" is not in'),
        ("attack.needs_sight = 1", "attack.needs_sight: Expected bool"),
        ("movement.fliers_must_move = 'hovr'", 'movement.fliers_must_move: "hovr" is not in'),
        ("dying.on_drop = 3", "dying.on_drop: Expected array"),
        ("dying.on_drop = [{ add = 'dizzy' }]", r"dying.on_drop\[0\].add: "),
        ("dying.on_drop = [{ add = 'dizzy', heal = '1' }]", r"dying.on_drop\[0\].add: "),
        ("dying.on_drop = [{ add = 'prone' }]\non.dropped = [{ add = 'dizzy' }]", r"on.dropped\[0\].add: "),
        ("turns.on_join = [{ ad = 'prone' }]", r"turns.on_join\[0\].ad: there is no such key"),
        ("conditions.prone.on_gain = [{ when = ['tag:ligth'], heal = '1' }]", r"conditions.prone.on_gain\[0\].when: "),
        ("conditions.prone = false", '.*"prone" is not in'),
        ("format = 3", "format: "),
    ],
)
def test_a_mistake_is_refused_with_the_key_as_it_was_written(text, message):
    with pytest.raises(FileProblem, match=f"^ours.toml: {message}"):
        house("skirmish", text)
