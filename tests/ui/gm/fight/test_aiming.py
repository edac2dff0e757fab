"""Aiming spells: several targets, slot levels, variants, walls, teleports and areas that stay."""

from tests.ui.driver import RIGHT
from tests.ui.gm.fight.spellbook import DRAGON, DUMMY, SURE, caster, fight, lost
from vtt.projection.players.view import player_view
from vtt.turns.limits import slots_left
from vtt.view.marks import Caption, Path

DARTS = {"from": "Magic Missile", "damage": "1"}
FOES = dict.fromkeys("bcd", DUMMY)
FIELD = " ".join(["A...........", "............", "....b..c...d", "............", "..E........."])


def test_darts_are_clicked_out_one_by_one_and_the_last_click_fires(gm):
    fight(gm, FIELD, A=caster(DARTS), **FOES).push("Magic Missile")
    gm.click("d")
    gm.click("d", button=RIGHT)
    for key in "bcb":
        assert lost(gm, "bcd") == [0, 0, 0]
        gm.click(key)
    assert lost(gm, "bcd") == [2, 1, 0]


def test_enter_gives_one_target_all_the_darts_of_a_higher_slot(gm):
    fight(gm, FIELD, A=caster(DARTS, slots=(1, 0, 2)), **FOES).push("Magic Missile")
    assert not gm.shows("Level 2")
    gm.push("Level 3")
    gm.click("c")
    gm.key("Return")
    assert lost(gm, "bcd") == [0, 5, 0] and slots_left(gm.who("A")) == [1, 0, 1]


def test_several_targets_are_each_taken_once_and_the_caster_may_be_one(gm):
    fight(gm, "AEF.b", A=caster("Bless")).push("Bless")
    for key in "EAEF":
        gm.click(key)
    gm.key("Return")
    assert [gm.who(key).has("blessed") for key in "AEFb"] == [True, False, True, False]


def test_an_area_grows_with_the_slot(gm):
    fight(gm, FIELD, A=caster("Fog Cloud")).push("Fog Cloud")
    gm.point((6, 2))
    assert "20 ft blast" in gm.captions
    gm.key("]")
    assert "40 ft blast" in gm.captions and gm.find("Level 2").isChecked()
    gm.click((6, 2))
    assert gm.game.scene.areas[0].area.feet == 40


def test_a_burst_takes_one_click_with_its_variant_and_then_says_what_it_does(gm, form):
    fight(gm, "AE...b ......", A=caster("Spirit Guardians")).push("Spirit Guardians")
    assert "spares e" in gm.captions and "friendly fire" not in gm.captions
    form.pick("Variant", "Necrotic")
    gm.click((5, 1))
    gm.point((2, 1))
    assert all(part in gm.captions for part in ("a's spirit guardians", "wis 15, 3d8 necrotic", "spares e"))
    gm.point((5, 1))
    assert "wis 15" not in gm.captions


def test_a_wall_is_given_a_start_and_then_a_direction(gm):
    fight(gm, FIELD, A=caster("Wall of Fire", slots=(0, 0, 0, 1)), **FOES).push("Wall of Fire")
    gm.click((6, 2))
    assert not gm.game.scene.areas
    gm.click((10, 2))
    assert [hurt > 0 for hurt in lost(gm, "bcd")] == [False, True, True]
    gm.key("Ctrl+Z")
    gm.push("Wall of Fire")
    gm.key("Tab")
    gm.wait()
    gm.key("Return")
    assert all(lost(gm, "bcd"))


def test_a_wide_line_is_previewed_as_it_lands_and_its_best_placement_spares_a_friend(gm):
    gust = {"name": "Gust", "like": "action", "area": {"shape": "line", "feet": 30, "width": 15}, "damage": "3"}
    fight(gm, "...c.. A...b. ...E.. ......", A={"abilities": [gust]}, b=DUMMY, c=DUMMY).push("Gust")
    gm.point("b")
    assert "15 ft wide" in gm.captions and "friendly fire: e" in gm.captions
    gm.key("Tab")
    gm.wait()
    gm.key("Return")
    assert lost(gm, "cE") == [3, 0]


def test_the_best_placement_ignores_those_whom_it_passes_by(gm):
    area = {"shape": "blast", "feet": 5}
    smite = {
        "name": "Glare",
        "like": "action",
        "range": 90,
        "area": area,
        "affects": ["target.is:undead"],
        "damage": "3",
    }
    ghoul = DUMMY | {"type": "undead"}
    fight(gm, "A...bc....EdF", A={"abilities": [smite]}, b=DUMMY, c=DUMMY, d=DUMMY).push("Glare")
    gm.key("Tab")
    gm.wait()
    assert "No placement" in gm.toasts
    fight(gm, "a...BC....eDf", "a", a={"abilities": [smite]}, B=DUMMY, C=DUMMY, D=ghoul).push("Glare")
    gm.key("Tab")
    gm.wait()
    gm.key("Return")
    assert lost(gm, "BCD") == [0, 0, 3]


def test_a_cube_from_its_caster_is_only_turned(gm):
    fight(gm, "Ab.......c", A=caster("Thunderwave"), b=DUMMY, c=DUMMY).push("Thunderwave")
    gm.click("c")
    assert [hurt > 0 for hurt in lost(gm, "Abc")] == [False, True, False]


def test_a_teleport_says_where_it_cannot_go(gm):
    fight(gm, FIELD, A=caster("Misty Step")).push("Misty Step")
    gm.point((9, 0))
    assert "carries 30 ft" in gm.captions
    gm.click((6, 0))
    assert gm.who("A").at == (6, 0)


def test_a_follow_up_is_listed_and_measured_from_its_area(gm):
    fight(gm, FIELD, A=caster("Spiritual Weapon", spell_attack=60), **FOES).push("Spiritual Weapon")
    gm.click((10, 2))
    assert gm.find("Spiritual Strike").state.cost == "Paid for"
    gm.push("Spiritual Strike")
    gm.point("b")
    assert "beside the new weapon" in gm.captions  # as it appears, it strikes only within 5 ft
    gm.click("d")
    assert lost(gm, "bd")[1] > 0
    gm.line(*["next"] * len(gm.game.scene.creatures))
    gm.push("Spiritual Strike")
    gm.point("b")
    assert "30 ft away" in gm.captions


def test_an_action_that_is_listed_once_can_be_made_with_another_weapon(gm, form):
    dirk = {"name": "Dirk", "bonus": 60, "damage": "2"}
    fight(gm, "Ab", A={"attacks": [*SURE, dirk]}, b=DUMMY).push("Bonus attack")
    form.pick("Weapon", "Dirk")
    gm.click("b")
    assert lost(gm, "b") == [2]


def test_the_players_learn_nothing_of_a_foes_spell_while_it_is_aimed_or_after(gm):
    def shown():
        return repr(player_view(gm.game, gm.desk.previews, True))

    fight(gm, "d....... ........ ........ A..B....", "Ad", d=DRAGON, A=caster("Bless"), B=DUMMY).push("Bless")
    gm.click("A")
    gm.key("Return")
    gm.push("Fiery Rays")
    gm.click("A")
    gm.point("B")
    aiming = shown()
    gm.key("Esc")
    gm.push("Commanding Presence")
    gm.click("B")
    gm.key("Return")
    assert gm.who("B").conditions
    for secret in ("Fiery", "Presence", "egendary", "DC", "Pounce"):
        assert secret not in aiming + repr(player_view(gm.game).board)


def test_a_blessed_attack_is_explained_to_the_players(gm):
    fight(gm, "Ab", A=caster("Bless", attacks=SURE), b=DUMMY).push("Bless")
    gm.click("A")
    gm.key("Return", "1")
    assert player_view(gm.game, gm.desk.previews, True).explanation


def test_whom_a_foes_area_spares_is_for_the_gm(gm):
    fight(gm, "aBc...", "a", a=caster("Spirit Guardians")).push("Spirit Guardians")
    marks = player_view(gm.game, gm.desk.previews).board.marks
    theirs = " ".join(line for mark in marks if isinstance(mark, Caption) for line in mark.lines)
    assert "spares c" in gm.captions and "Catches" in theirs and "Spares" not in theirs


def test_an_ability_that_spends_a_pool_asks_how_much_once_it_has_a_target(gm):
    heal = [{"to": "target", "heal": "number"}]
    touch = {"name": "Touch", "like": "action", "uses": 25, "target": "creature", "ask": "How many?", "takes": "number"}
    fight(gm, "AE.b", A={"abilities": [touch | {"on_hit": heal}]}, E={"hp": 1, "max_hp": 30}).push("Touch")
    gm.click("E")
    gm.type("12\n")
    assert gm.who("E").hp == 13 and "13 left" in gm.find("Touch").state.cost


def test_a_line_is_green_only_where_the_attack_could_be_made(gm):
    def roles(marks):
        return {mark.role for mark in marks if isinstance(mark, Path)}

    fight(gm, "Ab .. .. c.", A={"attacks": [{"name": "Club"}]}, b=DUMMY, c=DUMMY).point("c")
    assert roles(gm.canvas.view.marks) == {"measure"}
    gm.push("Club")
    for target, role in (("c", "bad"), ("b", "good")):
        gm.point(target)
        assert roles(gm.canvas.view.marks) == roles(player_view(gm.game, gm.desk.previews).board.marks) == {role}
