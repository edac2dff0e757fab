import pytest

from tests.sketches import sketch, table
from vtt.engine.apply import apply
from vtt.engine.creatures.roster import AddCreature, EditCreature, PlaceCreatures, RemoveCreatures
from vtt.engine.map.clips import Paste, copy
from vtt.engine.map.selection import Picked
from vtt.errors import Refusal
from vtt.model.area import Area
from vtt.model.creature import Condition, Creature, Until
from vtt.model.fight import PlacedArea
from vtt.storage.validation import validate

FIELD = "A..... ...... ...... ......"


def names(say):
    return [creature.name for creature in say.session.game.scene.creatures]


def mounted():
    game = sketch("A.... .bb.. .bb.. .....", b={"side": "npc"})
    return game.with_creature(game.who("A").but(at=(1, 1), carried_by=game.who("b").id))


def test_a_lone_creature_keeps_its_name_until_a_second_arrives():
    say = table(FIELD)
    say("add Goblin at C3")
    assert names(say) == ["A", "Goblin"]
    say("add 2 goblin at C3", "remove Goblin 2", "duplicate Goblin 1")
    assert names(say) == ["A", "Goblin 1", "Goblin 3", "Goblin 4"]


def test_one_of_the_party_is_never_renamed():
    say = table(FIELD, A={"name": "Ansa"})
    say("duplicate Ansa")
    assert names(say) == ["Ansa", "Ansa 2"]


def test_newcomers_take_the_nearest_free_squares_on_their_side_of_a_wall():
    say = table(FIELD, walls=[((2, 0), (2, 4))])
    say("add 6 Rat at B1")
    squares = [creature.at for creature in say.session.game.scene.creatures]
    assert len(set(squares)) == 7
    assert all(x < 2 for x, _ in squares)


def test_a_full_map_refuses_them_all():
    say = table("A..")
    with pytest.raises(Refusal, match="no room"):
        say("add 3 Rat at B1")
    assert names(say) == ["A"]


def test_hit_points_are_the_average_or_rolled_for_each():
    game, orc = sketch(FIELD), Creature(0, "Orc", hp=15, max_hp=15, hit_dice="2d8+6")
    average, rolled = (
        apply(game, AddCreature(orc, (3, 2), count=8, rolled=r)).game.scene.creatures[1:] for r in (0, 1)
    )
    assert {creature.hp for creature in average} == {15}
    assert len({creature.hp for creature in rolled}) > 2
    assert all(8 <= creature.hp == creature.max_hp <= 22 for creature in rolled)


def test_a_duplicate_is_unhurt_and_has_no_conditions():
    say = table("b..", b={"name": "Ogre", "hp": 3, "max_hp": 30, "conditions": ["prone"]})
    say("duplicate b")
    twin = say.session.game.who("Ogre 2")
    assert (twin.hp, twin.conditions, twin.key, twin.at) == (30, (), "", (1, 0))


def test_set_changes_several_stats_in_one_step():
    say = table(FIELD, rules="dnd5e")
    say('set A name "Zoë Ash" max_hp 31 fly 60 light 20 40 resist fire,cold ac 17')
    zoe = say.session.game.who("Zoë Ash")
    assert (zoe.hp, zoe.speeds, zoe.light, zoe.resist) == (31, {"fly": 60}, (20, 40), ("fire", "cold"))
    assert (zoe.fields["ac"], say.session.cursor) == (17, 1)


def test_a_creature_that_grows_moves_to_where_it_fits():
    say = table("... ... ..A")
    say("set A size large")
    assert say.session.game.who("A").at == (1, 1)


@pytest.mark.parametrize("change", [{"name": " "}, {"max_hp": 0}, {"speed": -5}, {"picture": "lost"}, {"size": "huge"}])
def test_an_edit_that_makes_no_sense_is_refused(change):
    game = sketch("A. ..")
    with pytest.raises(Refusal):
        apply(game, EditCreature(game.who("A").but(**change)))


def test_removing_a_creature_clears_all_that_refers_to_it():
    game = mounted()
    mount = game.who("b").id
    held = Condition("frightened", source=mount, until=Until("turn_end", mount))
    game = game.with_creature(game.who("A").but(conditions=(held,), summoner=mount, detection={mount: "undetected"}))
    game = game.with_scene(game.scene.but(areas=(PlacedArea(1, Area("burst", 10, caster=mount)),)))
    scene = apply(game, RemoveCreatures((mount,))).game.scene
    (left,) = scene.creatures
    assert (left.carried_by, left.summoner, left.detection, scene.areas) == (None, None, {}, ())
    assert all(c.source is None and c.until.who is None for c in left.conditions)


def test_creatures_join_and_leave_a_fight_with_the_map():
    say = table("A.b...", rules="dnd5e")
    say("start A=20 b=10", "add Wolf at F1", "remove A")
    game = say.session.game
    assert {game.scene.creature(slot.id).name for slot in game.scene.fight.order} == {"b", "Wolf"}
    assert say("turn")["ready"] in (["b"], ["Wolf"])


def test_a_group_is_placed_in_formation_through_walls_even_onto_its_own_squares():
    game = sketch("AB...", walls=[((2, 0), (2, 1))])
    game = apply(game, PlaceCreatures((game.who("A").id, game.who("B").id), (1, 0))).game
    assert [creature.at for creature in game.scene.creatures] == [(1, 0), (2, 0)]


def test_only_force_places_a_creature_on_another():
    say = table("A.b.")
    say("place A C1")
    assert say.session.game.who("A").at != (2, 0)
    say("force place A C1")
    assert say.session.game.who("A").at == (2, 0)


def test_a_rider_goes_where_its_mount_is_placed_or_pasted():
    game = mounted()
    ids = [creature.id for creature in game.scene.creatures]
    game = apply(game, PlaceCreatures((game.who("b").id,), (3, 2))).game
    assert game.who("A").at in game.who("b").squares
    game = apply(game, Paste(copy(game, Picked(), ids), (0, 0))).game
    rider, mount = game.who("A 2"), game.who("b 2")
    assert (rider.carried_by, rider.at in mount.squares) == (mount.id, True)
    validate(game)


def test_hidden_and_unknown_are_two_states():
    say = table("A.b")
    states = []
    for line in ("hide b", "hide b known", "unhide b"):
        say(line)
        states.append((say.session.game.who("b").hidden, say.session.game.who("b").known))
    assert states == [(True, False), (True, True), (False, True)]


@pytest.mark.parametrize("line", ["paint solid A1", "prop pillar A1"])
def test_a_creature_steps_out_of_ground_that_turns_solid(line):
    say = table("A.")
    assert "makes way" in say(line)["log"][0]
    assert say.session.game.who("A").at == (1, 0)
