"""One fight on two floors."""

import pytest

from tests.fights import arms
from tests.floors import Dungeon
from vtt.engine.play.fight import NextTurn
from vtt.errors import Refusal
from vtt.model.floors import by_itself
from vtt.projection.players.story import public_beats
from vtt.projection.players.view import player_view
from vtt.projection.turn.reminders import reminders
from vtt.rehearsal.run import Run, staged
from vtt.storage.validation import validate
from vtt.storage.vttmap import load, save
from vtt.tactician.passing import PlayAndPass
from vtt.turns.fighters import phase_of

ARMED = {"hp": 30, "attacks": arms(("Club", "1d6"))}


def dungeon(hall=".A.B....a", cellar="........c", rules="skirmish", **more):
    return Dungeon(hall, cellar, rules, **{who: ARMED for who in hall + cellar if who.isalpha()} | more)


def split(rules="skirmish", **more):
    """A has gone down to c, and it is still A's turn. The order is A, c, B, a."""
    d = dungeon(rules=rules, **more)
    d("start A=20 B=10 a=5", "travel A", "join c 15")
    return d


@pytest.mark.parametrize("rules", ["skirmish", "frames", "dnd5e", "pf2e"])
def test_the_gm_follows_every_turn_and_the_table_only_a_heros(rules):
    d, seen = split(rules), []
    for _ in range(4):
        d("next")
        seen.append((*d.ready, *d.screens))
    assert seen == [
        ("c", "Cellar", "Cellar"),
        ("B", "Hall", "Hall"),
        ("a", "Hall", "Hall"),
        ("A", "Cellar", "Cellar"),
    ]
    assert d.when[0] == 2 and d("turn")["order"] == ["A", "c", "B", "a"]
    assert sum(scene.fight is not None for scene in d.game.scenes) == 1


def test_a_strangers_turn_on_another_floor_changes_nothing_for_the_players():
    d = dungeon(".A.B.", "...#c", fog="sight")
    d("start A=20 B=10", "travel A", "travel A", "scene Cellar", "join c 15", "scene Hall")
    before = player_view(d.game)
    d("next")
    assert (d.ready, d.screens) == (["c"], ("Cellar", "Hall"))
    assert player_view(d.game) == before


def test_a_blow_is_shown_although_the_same_step_passes_the_turn_to_another_floor():
    d = dungeon(".A.Ba", "...c", "dnd5e")
    d("start A=20 B=10 a=5", "travel A", "join c 1", "next", "next")
    done = d.session.do(PlayAndPass((d.game.who("a").id,)))
    assert (d.ready, d.screens) == (["c"], ("Cellar", "Hall"))
    assert "attack" in [beat.kind for beat in public_beats(done.game, done.events)]


def test_the_players_keep_the_whole_order_and_each_heros_colour():
    d = dungeon(a={"name": "Rat"}, c={"name": "Rat"})
    d("start A=20 B=10 a=5")
    colours = [card.token.hero for card in player_view(d.game).turn.party]
    d("travel A", "join c 15")
    turn = player_view(d.game).turn
    assert [slot.name for slot in turn.slots] == ["A", "Rat 2", "B", "Rat 1"]
    assert [card.token.hero for card in turn.party] == colours
    d("end")
    assert not any(c.known for scene in d.game.scenes for c in scene.creatures)
    assert not d.pools("B")


def test_going_through_costs_a_square_provokes_and_waits_for_ones_turn(tmp_path):
    d = dungeon(".Aa B..", rules="dnd5e")
    d("start A=20 B=10 a=5")
    d.refuses("travel B", "isn't B's turn")
    d("travel A")
    assert d.floor_of("A") == "Hall" and "provokes by going down the stairs" in d("turn")["waiting"]["text"]
    save(d.game, tmp_path / "paused.vttmap")
    d.session.open(load(tmp_path / "paused.vttmap").game)
    d("answer decline")
    assert (d.floor_of("A"), d.pools("A")["movement"]) == ("Cellar", 25)
    d("move A 3,0", "move A 1,0")
    d.refuses("travel A", "has 0 ft of movement left")


def test_one_who_is_felled_on_the_stairs_stays():
    d = dungeon(".Aa", rules="dnd5e", A={"hp": 1})
    d("start A=20 a=5", "travel A")
    d(f"answer {d.options[0]} dice 19 3")
    assert (d.hp("A"), d.floor_of("A"), d.screens) == (0, "Hall", ("Hall", "Hall"))


def test_timers_count_turns_that_are_taken_on_another_floor():
    d = split("dnd5e")
    d("condition B frightened until end c from c", "condition a blinded for 1 round", "next")
    assert d.conditions("B") == {"frightened"}
    d("next")
    assert (d.conditions("B"), d.conditions("a")) == (set(), {"blinded"})
    d("next", "next")
    assert not d.conditions("a")


def test_a_line_is_read_on_its_first_creatures_floor_and_never_reaches_across():
    d = split()
    assert d("check B a")["feet"] == 25
    with pytest.raises(Refusal, match="a is on another floor, in Hall"):
        d("attack A a")


def test_nobody_acts_on_another_floor_while_a_question_is_open():
    d = dungeon(".A.. B..a", rules="dnd5e")
    d("start A=20 B=10 a=5", "travel A", "next", "move B 2,1", "move B 0,1", "scene Cellar")
    for line in ("move A 3,0", "remove A", "start"):
        with pytest.raises(Refusal, match="Answer this first, in Hall"):
            d(line)
    d("scene Hall", "answer decline")
    assert d.at("B") == (0, 1)


@pytest.mark.parametrize(("who", "floor_of_b"), [("A", "Hall"), ("B", "Cellar"), ("party", "Cellar")])
def test_forced_travel_lets_one_who_was_held_up_on_the_stairs_go_first(who, floor_of_b):
    d = dungeon("BAa.", ".... ....", rules="dnd5e")
    d("start A=20 B=10 a=5", "travel A", f"force travel {who}")
    assert (d.floor_of("A"), d.floor_of("B"), d.screens[0]) == ("Cellar", floor_of_b, "Cellar")


def test_two_fights_that_meet_are_one_and_nobody_gains_or_loses_a_turn():
    d = dungeon(cellar="...D.e..c")
    d("scene Cellar", "start c=30 D=15 e=1", "next", "scene Hall", "start A=20 B=10 a=5", "travel A")
    assert d("turn")["order"] == ["c", "A", "D", "B", "a", "e"]
    assert [(d("next"), *d.ready)[1] for _ in range(5)] == ["D", "B", "a", "e", "c"]


def test_one_who_walks_in_on_a_fight_joins_it():
    d = dungeon(cellar="...D....c")
    d("scene Cellar", "start c=30 D=15", "scene Hall", "travel A dice 20")
    assert d("turn")["order"] == ["c", "A", "D"]


def test_in_a_free_order_whoever_acts_takes_the_turn_and_the_screen():
    d = dungeon(rules="scribe")
    d("start", "travel A", "next")
    assert (set(d.ready), d.screens) == ({"B", "a"}, ("Hall", "Hall"))
    d("move B 4,0", "next", "move a 7,0", "next")
    assert d.when[0] == 2 and set(d.ready) == {"A", "B", "a"}
    d("move A 1,0")
    assert (d.ready, d.screens) == (["A"], ("Cellar", "Cellar"))


@pytest.mark.parametrize("rules", ["crawler", "gloom"])
def test_a_phase_is_shared_by_every_floor(rules):
    d = dungeon(rules=rules)
    d("start", "force travel A")
    while d.when[0] < 2 or not {"A", "B"} <= set(d.ready) or phase_of(d.game).interrupts:
        d("next")
    assert any("To act in" in each.text for each in reminders(d.game))
    d("move B 4,0")
    assert d.screens == ("Hall", "Hall")
    if "A" not in d.ready:
        d("next A")
    d("move A 1,0")
    assert d.screens == ("Cellar", "Cellar")


def test_announced_attacks_land_on_each_floor_and_one_at_a_hero_who_has_left_does_not():
    d = dungeon(".Aa.Bb", "...Dc", "crawler")
    d("scene Cellar", "start", "scene Hall", "start")
    while "a" not in d.ready:
        d("next")
    d("attack a A", "attack b B", "force travel A")
    while d.options:
        d("answer decline")
    assert "a's announced attack comes to nothing" in d.log
    d("attack c D")
    while d.game.scene.fight.declared or d.game.scene.pending:
        d("next")
    assert d.hp("A") == 30 and d.hp("B") < 30 and d.hp("D") < 30


def test_a_floor_can_be_deleted_in_the_fight_and_the_rest_goes_on():
    d = split()
    d("scene Hall", "present", "scene delete Cellar")
    validate(d.game)
    assert (d("turn")["order"], d.ready) == (["B", "a"], ["B"])


@pytest.mark.parametrize("rules", ["skirmish", "crawler", "scribe", "frames", "gloom"])
def test_suggestions_and_rehearsals_take_one_floor_of_it(rules):
    d = dungeon(rules=rules, B=ARMED | {"hp": 2}, a=ARMED | {"hp": 2})
    d("start", "force travel A", "scene Hall")
    assert d("suggest A")["why"]
    assert len(by_itself(d.game).fight.order) == 2
    assert Run(staged(d.game), 1).outcome().winner != "nobody"


@pytest.mark.parametrize(("secret", "shown"), [((), "Cellar"), (("hide c",), "Hall")])
def test_the_screen_goes_to_a_monster_only_if_it_acts_in_a_heros_sight(secret, shown):
    d = dungeon()
    d("start B=20 A=10 a=5", "force travel A", "join c 15", *secret, "move B 4,0", "next")
    assert (d.ready, d.screens) == (["c"], ("Cellar", "Hall"))
    d("move c 6,0")
    assert d.screens == ("Cellar", shown)


def test_the_screen_leaves_a_hero_who_is_exploring_for_a_fight_on_another_floor():
    d = dungeon()
    d("travel A", "scene Hall", "start B=20 a=5")
    assert d.screens == ("Hall", "Hall")
    d("present Cellar", "next")
    assert (d.ready, d.screens) == (["a"], ("Hall", "Cellar"))
    d("next")
    assert (d.ready, d.screens) == (["B"], ("Hall", "Hall"))


def test_a_fight_that_is_prepared_with_copies_of_the_heroes_stays_off_the_screen():
    d = Dungeon(".A..", ".B.c", A={"name": "Ansa"})
    d("scene Cellar")
    d.session.open(d.game.with_creature(d.game.who("B").but(name="Ansa")))
    d("start B=20 c=5", "next", "next")
    assert d.screens == ("Cellar", "Hall")


def test_the_story_tells_of_a_blow_on_a_floor_that_isnt_on_show_and_plays_it_on_no_map():
    d = Dungeon(".A.Ba", "...c", "crawler", A={"hp": 99}, B={"hp": 99})
    d("start", "force travel A", "join c")
    while "a" not in d.ready:
        d("next")
    d("force attack a B", "force attack c A")
    told, shown = set(), []
    while d.when[1] != "act":
        done = d.session.do(NextTurn(), force=True)
        told |= {line.split(":")[0] for line in d("story")["lines"]}
        shown += [beat for beat in public_beats(done.game, done.events) if beat.kind == "attack"]
    assert {line[-1] for line in told if " hits " in line} == {"A", "B"} and len(shown) == 1


def test_a_parting_blow_is_told_on_the_floor_that_the_hero_comes_to():
    d = Dungeon(".Aa", "...", A={"hp": 99}, a={"attacks": [{"name": "Axe", "bonus": "30", "damage": "3"}]})
    d("start A=20 a=5", "travel A")
    while d.options:
        d(f"answer {d.options[0] if d.game.scene.pending.prompt.who == d.game.who('a').id else 'decline'}")
    assert d.screens == ("Cellar", "Cellar") and "a hits A: 3" in d("story")["lines"]


def test_a_party_in_single_file_takes_the_stairs_in_its_phase():
    d = Dungeon(".ABCD#e", "..... .....", "crawler")
    d("start")
    while d.when[1] != "act":
        d("next")
    d("travel party")
    assert {d.floor_of(key) for key in "ABCD"} == {"Cellar"}
    d("undo")
    assert {d.floor_of(key) for key in "ABCD"} == {"Hall"}
