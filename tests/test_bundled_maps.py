import pytest

from vtt.advice.routes.finding import route
from vtt.importers.opening import open_bytes, open_file
from vtt.resources import MAPS
from vtt.tactics.ground import ground

FILES = sorted(MAPS.glob("*.toml"))


@pytest.fixture(params=FILES, ids=lambda path: path.stem)
def game(request):
    return open_file(request.param).game


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_it_passes_the_checks_that_a_gm_s_own_sketch_gets(path):
    checked = open_bytes(path.read_bytes(), path.name)
    assert not checked.warnings and checked.game == open_file(path).game


def test_there_is_an_encounter_for_each_system_and_each_style():
    games = [open_file(path).game for path in FILES]
    assert {game.rules.name for game in games} >= {"skirmish", "crawler", "scribe", "frames", "gloom", "dnd5e", "pf2e"}
    assert {game.scene.style for game in games} == {"dungeon", "cave", "outdoors"}


def test_a_party_of_four_faces_foes_and_all_are_armed_in_their_ruleset_s_terms(game):
    sides = [creature.side for creature in game.scene.creatures]
    assert sides.count("party") == 4 and sides.count("foe") >= 4
    for creature in game.scene.creatures:
        assert creature.attacks
        assert set(creature.fields) <= set(game.rules.fields)
        for attack in creature.attacks:
            assert set(attack.tags) <= set(game.rules.attack.tags)
            assert attack.save in ("", *game.rules.saves)
            assert attack.inflicts in ("", *game.rules.conditions)
            assert attack.damage_type in ("", *game.rules.damage.types)


def test_nobody_stands_in_rock_and_with_the_doors_open_every_foe_can_be_walked_to(game):
    scene = game.scene
    assert not any(ground(scene).solid[y, x] for creature in scene.creatures for x, y in creature.squares)
    walker = next(creature for creature in scene.creatures if creature.side == "party")
    empty = scene.but(creatures=(walker,), opened=frozenset(wall.id for wall in scene.walls if wall.opens))
    for other in scene.creatures:
        assert route(game.but(scenes=(empty,)), walker, (other.at,)) is not None, other.name


def test_the_adventure_can_be_walked_from_end_to_end_past_its_traps_and_notes():
    game = open_file(MAPS / "the-silent-mill.toml").game
    assert [(link.kind, link.secret, link.one_way) for link in game.links] == [
        ("stairs", False, False),
        ("trapdoor", False, True),
        ("trapdoor", True, False),
    ]
    for scene in game.scenes:
        traps = [placed.area.painted[0] for placed in scene.areas if placed.trap]
        assert len(traps) >= 2 and len(scene.notes) >= 4
        ends = [end.at for link in game.links for end in (link.start, link.end) if end.scene == scene.id]
        walker = game.who("Hesper").but(at=ends[0])
        empty = scene.but(creatures=(walker,), opened=frozenset(wall.id for wall in scene.walls if wall.opens))
        there = game.but(scenes=(empty,), current=scene.id)
        for at in (*ends[1:], *traps, *(creature.at for creature in scene.creatures)):
            assert route(there, walker, (at,)) is not None, (scene.name, at)
