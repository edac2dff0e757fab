import pytest

from tests.sketches import sketch
from vtt.engine.apply import apply
from vtt.engine.creatures.heroes import UpdateHero, renewed
from vtt.engine.play.forms import ShiftShape
from vtt.engine.scenes import AddScenes
from vtt.model.creature import Attack, Condition, Creature
from vtt.rules.abilities import Ability, Part

WAS = Creature(0, "Ansa", side="party", hp=20, max_hp=20, fields={"level": 2, "ac": 14}, attacks=(Attack("Club"),))
NOW = WAS.but(hp=28, max_hp=28, fields={"level": 3, "ac": 14}, attacks=(Attack("Pike"),))


@pytest.mark.parametrize(
    ("state", "earlier", "points"),
    [
        ({"hp": 0}, WAS, (0, 28)),
        ({"hp": 25, "max_hp": 25, "conditions": (Condition("aided"),)}, WAS, (33, 33)),
        ({"hp": 14, "max_hp": 14, "drained": {"max_hp": 6}}, None, (22, 22)),
        ({"hp": 26, "max_hp": 27}, WAS, (27, 28)),  # the GM had already added a level by hand
        ({"hp": 15}, NOW, (23, 28)),  # the library was updated in another game
    ],
)
def test_hit_points_follow_the_sheet_and_keep_what_play_has_done_to_them(state, earlier, points):
    new = renewed(WAS.but(**state), NOW, earlier)
    assert (new.hp, new.max_hp) == points


def test_what_the_sheet_lost_goes_and_what_the_gm_changed_stays():
    ruled, text = Ability("Knack", damage=(Part("1d6"),)), Ability("Knack", manual="By its text.")
    token = WAS.but(fields={"level": 2, "ac": 15}, abilities={"knack": ruled})
    new = renewed(token, NOW.but(abilities={"knack": text}), WAS)
    assert (new.attacks, new.fields, new.abilities) == (NOW.attacks, {"level": 3, "ac": 15}, {"knack": ruled})


def test_an_attack_takes_its_new_bonus_and_keeps_the_reach_that_the_gm_gave_it():
    token, now = WAS.but(attacks=(Attack("Club", reach=10),)), NOW.but(attacks=(Attack("Club", "5"),))
    assert renewed(token, now, WAS).attacks == (Attack("Club", "5", reach=10),)


def test_a_hero_in_another_shape_and_another_scene_has_its_new_figures_when_it_turns_back():
    game = sketch("A..", "dnd5e")
    id = game.who("A").id
    game = apply(
        game.with_creature(WAS.but(id=id)), ShiftShape(id, Creature(0, "Wolf", attacks=(Attack("Bite"),)))
    ).game
    home = game.current
    game = apply(apply(game, AddScenes(sketch("..b", "dnd5e"))).game, UpdateHero(NOW, WAS)).game
    assert game.current != home
    game = game.but(current=home)
    assert game.who("Ansa").attacks[0].name == "Bite"
    hero = apply(game, ShiftShape(id, None)).game.who("Ansa")
    assert (hero.attacks, hero.max_hp, hero.fields["level"]) == (NOW.attacks, 28, 3)
