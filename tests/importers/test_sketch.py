from pathlib import Path

import pytest

from tests.importers.files import said
from vtt.errors import FileProblem
from vtt.importers.sketch.reading import read_sketch
from vtt.model.creature import Attack, Condition
from vtt.model.features import Light, Note, Prop

GRID = 'grid = """\nA.~=\n#bb%\n.bb^\n"""\n'


def test_letters_are_creatures_standing_on_floor():
    game = read_sketch(GRID)
    assert game.scene.terrain == ("..~=", "#..%", "...^")
    assert [(c.name, c.side, c.size, c.at) for c in game.scene.creatures] == [
        ("A", "party", "medium", (0, 0)),
        ("b", "foe", "large", (1, 1)),
    ]


def test_a_block_may_be_bigger_than_any_size():
    assert read_sketch('grid = """' + "ttttt\n" * 5 + '"""').who("t").span == 5


def test_a_token_takes_its_stats_and_the_rulesets_own_fields():
    ansa = read_sketch(
        GRID + '[tokens.A]\nname = "Ansa"\nsize = "SMALL"\nhp = 24.0\nwounds = 2\nresist = ["Fire"]\nlight = [20, 40]\n'
        'conditions = ["Prone", "frightened 2"]\nspeeds = { fly = 60 }\n'
        'attacks = [{ name = "Bow", bonus = 4, range = 80 }]'
    ).who("A")
    assert (ansa.name, ansa.size, ansa.hp, ansa.max_hp, ansa.fields) == ("Ansa", "small", 24, 24, {"wounds": 2})
    assert (ansa.resist, ansa.light, ansa.speeds) == (("fire",), (20, 40), {"fly": 60})
    assert ansa.conditions == (Condition("prone"), Condition("frightened", 2))
    assert ansa.attacks == (Attack("Bow", "4", range=80),)


@pytest.mark.parametrize(
    ("keys", "health"), [("hp = 3\nmax_hp = 9", (3, 9)), ("max_hp = 9", (9, 9)), ("hp = 0", (0, 10))]
)
def test_hit_points_and_their_maximum_fill_each_other_in(keys, health):
    creature = read_sketch(f"{GRID}[tokens.A]\n{keys}").who("A")
    assert (creature.hp, creature.max_hp) == health


def test_damage_reduction_may_be_negative():
    assert read_sketch(GRID + "[tokens.A]\ndr = -2").who("A").dr == -2


def test_a_sketch_can_be_a_furnished_encounter():
    scene = read_sketch(
        GRID
        + 'name = "Crypt"\nstyle = "cave"\nlight = "dim"\nfog = "sight"\nlights = [{ at = [1.5, 0.5], bright = 10 }]\n'
        'props = [{ at = [1, 0], kind = "barrel" }]\nnotes = [{ at = [0, 0], text = "Trap" }]\n'
        "heights = [{ at = [2, 0], size = [2, 1], feet = 5 }]\n"
        'walls = [{ from = [1, -2], to = [1, 1], kind = "door", open = true }]'
    ).scene
    assert (scene.name, scene.style, scene.ambient, scene.fog.mode) == ("Crypt", "cave", "dim", "sight")
    assert scene.lights == (Light(1, (1.5, 0.5), 10, 20),) and scene.props == (Prop(1, (1, 0), "barrel"),)
    assert scene.notes == (Note(1, (0, 0), "Trap"),) and scene.heights == ((2, 0, 5), (3, 0, 5))
    assert (scene.walls[0].a, scene.opened) == ((1, 0), {1})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('grid = "...\\n.."', "row 2 has 2 squares, but row 1 has 3"),
        ('grid = "..\\n.?"', "row 2, column 2 is '?'"),
        ('grid = "a.a"', "the letter a (A1, C1) is not one square block"),
        ('grid = "aa\\naa\\naa"', "not one square block"),
        ('grid = ""', "no squares"),
        ('light = "dim"', "grid is missing"),
        (f'grid = "{"." * 1001}"', "limit is 1000"),
        (GRID + "wals = []", "no key wals. Did you mean walls?"),
        (GRID + 'fog = "thick"', "fog: 'thick' is not one of"),
        (GRID + 'walls = [{ from = [0, 0], to = [0, 1], kind = "gate" }]', "walls[0].kind: 'gate' is not one of"),
        (GRID + "walls = [{ from = [0, nan], to = [0, 1] }]", "walls[0].from[1] should be a finite number"),
        (GRID + "walls = [{ from = [9, 9], to = [9, 8] }]", "walls[0]: it is off the map"),
        (GRID + "walls = [{ from = [1, 1], to = [1, 1] }]", "starts where it ends"),
        (GRID + "walls = [{ from = [0, 0], to = [0, 1], open = true }]", "only a door"),
        (GRID + "props = [{ at = [3, 0], size = [2, 1] }]", "props[0]: it is off the map"),
        (GRID + "[tokens.Z]", "no letter Z"),
        (GRID + '[tokens.A]\nhp = "lots"', "tokens.A.hp: expected a whole number"),
        (GRID + "[tokens.A]\nspeed = -5", "tokens.A.speed"),
        (GRID + "[tokens.A]\nwounds = inf", "tokens.A.wounds"),
        (GRID + '[tokens.A]\nresists = ["fire"]', "tokens.A.resists"),
        (GRID + '[tokens.A]\nattacks = [{ name = "Bow", rnge = 5 }]', "Did you mean range?"),
        (GRID + '[tokens.b]\nsize = "huge"', "partly off the map"),
        (GRID + 'rules = "chess"', "No ruleset is called chess"),
        (GRID + 'rules = "//host/share/rules.toml"', "not on the network"),
        (GRID + "light = bright", "line 6"),
        (GRID + "walls = " + "[" * 5000 + "]" * 5000, "nested"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_mistake_is_named_with_its_place(text, message):
    with pytest.raises(FileProblem) as problem:
        read_sketch(text)
    assert message in str(problem.value)


def test_the_manuals_example_opens():
    manual = (Path(__file__).parents[2] / "docs" / "importing.md").read_text("utf-8")
    assert read_sketch(manual.partition("```toml")[2].partition("```")[0]).who("Ansa").attacks[0].range == 80


def test_a_token_key_that_is_nearly_ours_gets_a_warning(load):
    opened = load(GRID + "[tokens.A]\nsped = 20\nmorale = 3", "ambush.toml")
    assert "Did you mean speed?" in said(opened) and "morale" not in said(opened)
    assert opened.game.scene.name == "ambush"


def test_a_word_from_a_fixed_choice_may_be_in_any_case_and_free_text_keeps_its_own():
    scene = read_sketch(
        'grid = "A."\nlight = "DIM"\nwalls = [{ from = [1, 0], to = [1, 1], kind = "Door" }]\n'
        '[tokens.A]\nname = "DIM"\nsize = "Tiny"\nspeeds = { Fly = 30 }'
    ).scene
    (token,) = scene.creatures
    assert (scene.ambient, scene.walls[0].kind) == ("dim", "door")
    assert (token.name, token.size, token.speeds) == ("DIM", "tiny", {"fly": 30})


@pytest.mark.parametrize("text", ["", " \n", "# to do\n"])
def test_an_empty_rules_file_is_refused(tmp_path, text):
    (tmp_path / "house.toml").write_text(text)
    with pytest.raises(FileProblem, match=r"house\.toml is empty"):
        read_sketch('grid = "."\nrules = "house.toml"', tmp_path)
