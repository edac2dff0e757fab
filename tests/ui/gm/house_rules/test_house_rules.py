import pytest
from msgspec.structs import replace

from tests.sketches import sketch
from vtt.engine.play.actions import TakeOffer
from vtt.projection.turn.view import forecast, offers
from vtt.rulesets.loading import bundled_names, load_ruleset, parse_ruleset
from vtt.tactics.cover.grades import cover
from vtt.tactics.distance import distance
from vtt.tactics.flanking import flank
from vtt.ui.gm.house_rules.options import OPTIONS, house_rules_toml

FLANKING, COVER = OPTIONS[1:3]
BOW = {"attacks": [{"name": "Bow", "range": 100}]}


@pytest.fixture
def chosen(picks, tmp_path):
    path = tmp_path / "Our table.toml"
    picks += [path, path]
    return path


def chance(game):
    a = game.who("A").id
    return forecast(game, TakeOffer(a, offers(game, a)[0].key, game.who("b").id)).chance


def test_the_command_box_leads_to_the_page_where_each_change_undoes(gm, form):
    gm.open(sketch("A... .... ...b", "crawler"))
    gm.key("Ctrl+K")
    gm.type("house rules\n")
    form.pick("Diagonals", "Each is two squares")
    form.pick("Units", "Metres")
    form.fill("Floor", "12\n")
    assert (distance(gm.game, gm.who("A"), gm.who("b")), gm.game.rules.numbers) == (25, {"floor": 12})
    assert "House rule." in form.words("House rules")
    gm.find("Units").setFocus()
    gm.key("Ctrl+Z", "Ctrl+Z")
    assert (gm.find("Floor").value(), gm.find("Units").currentText()) == (1, "Feet")
    gm.push("Back to the book")
    assert gm.game.rules == load_ruleset("crawler")


def test_another_ruleset_keeps_the_stats_and_says_that_the_fight_ended(gm, form):
    gm.open(sketch("A..b", b={"ac": 17}))
    gm.line("start")
    gm.choose("Ruleset and house rules…")
    form.pick("Ruleset", "Gloom")
    assert (gm.game.rules.name, gm.who("b").fields) == ("gloom", {"ac": 17})
    assert "fight has ended" in form.words("House rules")


def test_saved_rules_replace_the_sketchs_house_rules_but_not_the_sketch(gm, form, picks, tmp_path):
    text, path, rules = 'rules = "ours.toml"\ngrid = "A..b"', tmp_path / "map.toml", tmp_path / "ours.toml"
    path.write_text(text)
    rules.write_text('extends = "dnd5e"')
    gm.drop(path)
    gm.choose("Ruleset and house rules…")
    form.pick("Flanking", "On")
    picks += [path, rules]
    gm.push("Save as a file…")
    assert path.read_text() == text and "another name" in form.words("House rules")
    gm.push("Save as a file…")
    assert load_ruleset(str(rules)).grid == gm.game.rules.grid != load_ruleset("dnd5e").grid


def test_saved_rules_open_in_another_game(gm, form, chosen):
    gm.open(sketch("A..b", "dnd5e"))
    gm.choose("Ruleset and house rules…")
    form.pick("Flanking", "On")
    gm.push("Save as a file…")
    gm.open(sketch("A..b"))
    gm.push("Open a file…")
    assert (gm.game.rules.name, gm.game.rules.grid.flanking) == ("Our table", True)
    assert gm.game.rules.actions == load_ruleset("dnd5e").actions and len(chosen.read_text()) < 200


def test_a_mistake_in_a_file_is_shown_with_its_key(gm, form, chosen):
    chosen.write_text('extends = "skirmish"\n[grid.cover]\nmethod = "guess"\n')
    gm.open(sketch("A..b"))
    gm.choose("Ruleset and house rules…")
    gm.push("Open a file…")
    assert "grid.cover.method" in form.words("House rules") and gm.game.rules == load_ruleset()


@pytest.mark.parametrize("name", bundled_names())
def test_any_choice_survives_the_file(name):
    for pick in (0, -1):
        rules = load_ruleset(name)
        for option in OPTIONS:
            rules = option.set(rules, option.choices[pick][0])
        assert parse_ruleset(house_rules_toml(rules, "ours"), "x") == replace(rules, name="ours", title="")


@pytest.mark.parametrize("name", bundled_names())
def test_flanking_can_be_switched_on_and_the_page_says_whether_a_roll_follows(name):
    game = sketch("AbC", name)
    off, on = (game.but(rules=FLANKING.set(game.rules, value)) for value in (False, True))
    assert flank(on, on.who("A"), on.who("b")) and not flank(off, on.who("A"), on.who("b"))
    assert (chance(on) > chance(off)) == ("In rolls" in FLANKING.meaning(on.rules))


@pytest.mark.parametrize("name", bundled_names())
def test_the_cover_method_changes_the_ruling_and_the_page_says_whether_a_roll_follows(name):
    game = sketch("..... A...b .....", name, A=BOW, walls=[((3.5, 0.5), (3.5, 1.3))])
    games = [game.but(rules=COVER.set(game.rules, method)) for method in ("centre", "corners")]
    centre, corners = (cover(each, each.who("A"), each.who("b")).grade for each in games)
    assert centre != corners
    assert (chance(games[0]) != chance(games[1])) == ("In rolls" in COVER.meaning(game.rules))


def test_the_rulesets_name_opens_its_page(gm):
    gm.open(sketch("A", "gloom"))
    assert "Gloom" in gm.find("Ruleset").text()
    gm.push("Ruleset")
    assert gm.shows("House rules")
