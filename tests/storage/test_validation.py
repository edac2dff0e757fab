"""What a file may hold: nothing impossible, and anything that play can lead to."""

import pytest

from tests.sketches import sketch, table
from tests.storage.games import pictured
from tests.storage.tampering import members, opened, rezipped, tampered
from vtt.errors import FileProblem
from vtt.geometry.walls import Wall
from vtt.model.tasks import Apply, Pending, Prompt, Use, Waiting
from vtt.storage.validation import validate


@pytest.mark.parametrize(
    ("place", "value", "named"),
    [
        ("scenes.0.walls.0.a.0", float("nan"), "NaN"),
        ("scenes.0.walls.0.a.0", float("inf"), "Infinity"),
        ("scenes.0.walls.0.a.0", 1e300, "scenes[0].walls[0].a[0]"),
        ("scenes.0.walls.0.a.0", None, "scenes[0].walls[0].a[0]"),
        ("scenes.0.walls.0.kind", "moat", "scenes[0].walls[0].kind"),
        ("scenes.0.creatures.1.wide", -2, "scenes[0].creatures[1].wide"),
        ("scenes.0.creatures.1.wide", 5000, "scenes[0].creatures[1]"),
        ("scenes.0.creatures.1.speeds", {"fly": -5}, "creatures[1].speeds[fly]"),
        ("scenes.0.creatures.1.hp", 10**30, "creatures[1].hp"),
        ("scenes.0.creatures.1.at", [5, 0], "off the map"),
        ("scenes.0.creatures.1.id", 1, "used twice"),
        ("scenes.0.creatures.1.carried_by", 99, "creatures[1]"),
        ("scenes.0.creatures.1.carried_by", 2, "ring"),
        ("scenes.0.creatures.1.picture", "0" * 64, "creatures[1]"),
        ("scenes.0.backdrop.pixels", [-1, 5], "backdrop.pixels"),
        ("scenes.0.backdrop.square", [0, 5], "backdrop.square"),
        ("scenes.0.backdrop.picture", "../../etc", "backdrop"),
        ("scenes.0.opened", [7], "opened"),
        ("scenes.0.terrain", [], "terrain"),
        ("scenes.0.terrain.1", "..", "terrain[1]"),
        ("scenes.0.terrain.1", "..é..", "terrain[1]"),
        ("scenes.0.terrain", ["." * 1001], "limit is 1000"),
        ("scenes.0.heights", [[9, 9, 5]], "heights[0]"),
        ("scenes.0.heights", [[0, 0, 5]] * 200 + [[1, 0, -20_000]], "heights[200][2]"),
        ("scenes.0.lights", [{"id": 1, "at": [1, 1], "dim": -5}], "lights[0].dim"),
        ("scenes.0.props", [{"id": 1, "at": [1, 1], "size": [0, 1]}], "props[0]"),
        ("scenes.0.areas", [{"id": 1, "area": {"shape": "burst", "feet": 5, "caster": 9}}], "areas[0]"),
        ("scenes.0.frame.across", 0, "frame.across"),
        ("scenes.0.fog.tiles", [[]] * 500, "fog.tiles"),
        ("scenes.0.fight", {"order": [{"id": 9}]}, "fight.order"),
        ("scenes.0.fight", {"order": [{"id": 1}, {"id": 1}]}, "used twice"),
        ("scenes.0.fight", {"acting": [9]}, "fight.acting"),
        ("scenes.0.fight", {"picked": 9}, "fight.picked"),
        ("scenes.0.fight", {"declared": [{"who": 1, "action": "juggle"}]}, "fight.declared[0]"),
        ("scenes.0.fight", {"phase": 40}, "fight.phase"),
        ("scenes.0.pending", {"stack": [], "prompt": {"key": "", "who": 1, "text": ""}}, "pending.stack"),
        ("scenes.0.creatures.1.true_form", {"id": 2, "name": "x", "picture": "y"}, "creatures[1]"),
        ("rules.changes.turns", {"roll": "1d20 + luck"}, "turns.roll"),
        ("rules.changes.grid", {"speed": "fast"}, "grid.speed"),
        ("rules.changes", 3, "rules.changes"),
        ("rules.extends", "chess", "chess"),
        ("scenes.0.creatures.1.forms", {"x": {"id": 0, "name": "x", "picture": "y"}}, "creatures[1]"),
        ("scenes.0.creatures.1.forms", {"x": {"id": 0, "name": "x", "speed": -5}}, "forms[x].speed"),
        ("scenes.0.creatures.1.abilities", {"hex": {"label": "", "requires": ["sunny"]}}, "hex.requires"),
        ("scenes.0.creatures.1.abilities", {"hex": {"label": "", "damage": [{"dice": "9999d6"}]}}, "damage[0].dice"),
        ("scenes.0.creatures.1.abilities", {"hex": {"label": "", "cost": {"ap": "1 +"}}}, "hex.cost"),
        ("scenes.0.creatures.1.abilities", {"hex": {"label": "", "uses": 10**6}}, "uses"),
        ("table.handout", 3, "table.handout"),
        ("table.handouts", [{"id": 1, "name": "x", "picture": "y"}], "table.handouts[0]"),
        ("current", 4, "current"),
        ("shown", 4, "shown"),
        ("scenes", [], "current"),
    ],
)
def test_a_bad_value_is_refused_and_its_place_named(place, value, named):
    with pytest.raises(FileProblem) as refusal:
        opened(tampered(pictured(), place, value))
    assert named in str(refusal.value)


def test_a_waiting_effect_that_comes_from_no_action_does_not_stop_a_save():
    task = Apply(next(effect for action in pictured().rules.actions.values() for effect in action.effects), Use(1, ""))
    game = pictured().with_scene(pictured().scene.but(pending=Pending((Waiting(task),), Prompt("roll", 1, "Roll"))))
    assert opened(rezipped(members(game))).game == game


def test_an_area_aimed_far_beyond_the_map_does_not_stop_a_save():
    say = table("A.. ... ...")
    say("linger cone 15 from A toward 999999999,1")
    assert opened(rezipped(members(say.session.game))).game == say.session.game


@pytest.mark.parametrize("x", [float("nan"), float("inf"), -1e9])
def test_one_bad_wall_among_many_is_named(x):
    game = sketch("A.")
    walls = tuple(Wall(id, (0, 0), (x if id == 150 else 1, 0.5)) for id in range(1, 200))
    with pytest.raises(FileProblem, match=r"scenes\[0\].walls\[149\].b\[0\]"):
        validate(game.with_scene(game.scene.but(walls=walls)))
