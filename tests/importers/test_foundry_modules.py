import io
import json
import zipfile
from contextlib import suppress

import pytest
import yaml

from tests.importers.files import foundry, module_files, picture, said, unpacked, written, zipped_module
from vtt import limits
from vtt.errors import FileProblem
from vtt.importers.common.opened import Parts
from vtt.importers.opening import open_file
from vtt.importers.summary import summary

FILES = module_files()
YARD, CELLAR = map(json.loads, FILES["packs/maps.db"].splitlines())
KEEPER = json.loads(FILES["packs/folk.db"])
BARE = {name: data for name, data in FILES.items() if not name.startswith("packs/")}
LEVELDB = {"packs/maps/CURRENT": "MANIFEST-000002\n", "packs/maps/000005.ldb": b"\0"}


@pytest.fixture
def opening(tmp_path):
    return lambda files, **options: open_file(written(tmp_path, zipped_module(files), "toll.zip"), **options)


def check_whole(opened):
    yard, cellar = sorted(opened.game.scenes, key=lambda scene: scene.name, reverse=True)
    assert (yard.name, yard.backdrop.pixels, cellar.name, cellar.backdrop.pixels) == (
        "Yard",
        (100, 80),
        "Cellar",
        (50, 40),
    )
    (token,) = yard.creatures
    assert (token.name, token.at, token.size, token.max_hp, token.fields["ac"]) == ("Old Bram", (2, 3), "small", 22, 14)
    assert [creature.name for creature in opened.creatures] == ["Toll Keeper"] and opened.game.rules.name == "dnd5e"


@pytest.mark.parametrize("folder", ["", "toll-main/", "Toll\\"])
def test_a_zip_gives_its_scenes_pictures_and_stat_blocks(opening, folder):
    files = {folder + name: data for name, data in FILES.items()}
    check_whole(opening(files | {f"__MACOSX/{folder}module.json": b"\0\5"}))


@pytest.mark.parametrize("path", ["toll", "toll/module.json", "."])
def test_a_folder_opens_by_itself_by_its_manifest_or_by_the_folder_it_was_unzipped_into(tmp_path, path):
    unpacked(tmp_path / "toll", FILES)
    opened = open_file(tmp_path / path)
    check_whole(opened)
    assert (tmp_path / "toll/packs/maps.db").resolve() in opened.inputs.files
    assert (summary(opened)["scenes"], len(summary(opened)["creatures"])) == (2, 1)


EXPORTED = {key: part for key, part in KEEPER.items() if key != "_id"} | {
    "_stats": {"exportSource": {"uuid": "Actor.k1"}}
}


@pytest.mark.parametrize(
    "packs",
    [
        {
            "src/packs/maps/a.yml": yaml.dump(YARD),
            "src/packs/maps/b.yaml": yaml.dump(CELLAR),
            "packs/_source/folk/k.yml": yaml.dump(KEEPER),
        },
        LEVELDB | {"packs/maps/a.json": YARD, "packs/maps/_source/b.json": CELLAR, "packs/folk/k.json": EXPORTED},
        {"packs/maps.db": {"name": "The toll", "scenes": [YARD, CELLAR], "actors": [KEEPER]}},
        {"packs/maps.db": FILES["packs/maps.db"].replace("\n", "\r\n").encode("utf-16"), "Packs/Folk.db": KEEPER},
    ],
    ids=["YAML sources", "exports beside LevelDB", "an adventure", "saved on Windows"],
)
def test_packs_are_read_in_each_form(opening, packs):
    opened = opening(BARE | packs)
    check_whole(opened)
    assert "LevelDB" not in said(opened) and "same name" not in said(opened)


def test_a_module_needs_no_manifest_and_a_world_has_its_own_packs(opening):
    files = {name: data for name, data in FILES.items() if name != "module.json"}
    check_whole(opening(files))
    world = {
        "world.json": {},
        "data/scenes.db": files.pop("packs/maps.db"),
        "data/actors.db": files.pop("packs/folk.db"),
    }
    check_whole(opening(files | world))


def test_an_adventures_own_file_gives_its_tokens_their_stat_blocks(load):
    assert load({"scenes": [YARD], "actors": [KEEPER]}).game.scene.creatures[0].max_hp == 22


def test_only_the_chosen_parts_come_in(opening):
    assert opening(FILES, choose=lambda offer: None).offer == ("The Toll Road", ("Yard", "Cellar"), 1)
    opened = opening(FILES, choose=lambda offer: Parts(frozenset({1}), actors=False))
    assert ([scene.name for scene in opened.game.scenes], len(opened.game.pictures), opened.creatures) == (
        ["Cellar"],
        1,
        (),
    )


def test_a_token_has_its_own_changes_and_an_actor_is_found_by_name_only_with_a_word(opening):
    tough = {"system": {"attributes": {"hp": {"value": 40, "max": 40}}}}
    tokens = [
        {"name": "Chief", "actorId": "k1", "delta": tough},
        {"name": "Linked", "actorId": "k1", "delta": tough, "actorLink": True},
        {"name": "Toll Keeper", "actorId": "gone"},
        {"name": "Rat", "actorId": "gone"},
    ]
    scene = foundry(tokens=[token | {"x": 100 * x, "y": 0} for x, token in enumerate(tokens)])
    opened = opening(FILES | {"packs/maps.db": scene})
    figures = [(each.max_hp, each.fields.get("ac")) for each in opened.game.scene.creatures]
    assert figures == [(40, 14), (22, 14), (22, 14), (10, None)] and opened.creatures[0].max_hp == 22
    assert "same name" in said(opened) and "1 token without stat blocks" in said(opened)


def test_leveldb_packs_are_named_with_the_way_to_export_them(opening):
    with pytest.raises(FileProblem, match=r"LevelDB: “Maps”.*Export Data"):
        opening(BARE | LEVELDB)
    opened = opening(BARE | LEVELDB | {"packs/folk.db": KEEPER, "maps/grid.json": {}})
    assert opened.game is None and len(opened.creatures) == 1 and "LevelDB: “Maps”" in said(opened)
    assert "may be older" in said(opening(FILES | LEVELDB))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", '{"name": ', "cut short"),
        ("a.yml", "name: [1\nx: 2", "damaged at line 2"),
        ("a.yml", "a: &a [1, 1]\nb: [*a, *a]", "alias"),
        ("a.yml", "[" * 100 + "]" * 100, "nested more than 64"),
        ("a.json", KEEPER | {"_stats": {"systemId": "swade"}}, "swade"),
    ],
    ids=["JSON", "YAML", "alias", "depth", "another game"],
)
def test_a_bad_file_costs_only_itself(opening, name, content, cause):
    opened = opening(BARE | {"packs/maps.db": FILES["packs/maps.db"], f"packs/folk/{name}": content})
    assert len(opened.game.scenes) == 2 and not opened.creatures and cause in said(opened)


def test_no_path_leads_out_of_the_module(tmp_path):
    outside = written(tmp_path, picture(100, 80), "outside.png")
    written(tmp_path, foundry(name="Outside"), "outside.db")
    paths = ["../outside.png", "modules/toll/%2e%2e/outside.png", str(outside), "outside.png", "maps/link.png"]
    manifest = {"packs": [{"path": "packs/maps.db"}, {"name": "out", "path": "../outside.db"}]}
    unpacked(
        tmp_path / "toll", BARE | {"module.json": manifest, "packs/maps.db": [foundry(img=path) for path in paths]}
    )
    with suppress(OSError):  # Windows may allow no links
        (tmp_path / "toll/maps/link.png").symlink_to(outside)
    opened = open_file(tmp_path / "toll")
    assert len(opened.game.scenes) == 5 and not opened.game.pictures and "is not in the module" in said(opened)


def test_a_zip_is_unpacked_only_within_the_limits(opening, monkeypatch):
    monkeypatch.setattr(limits, "JSON_BYTES", 1 << 20)
    assert "larger than 1 MB" in said(opening(FILES | {"packs/folk.db": " " * (2 << 20)}))
    with pytest.raises(FileProblem, match="limit of 1 MB"):
        opening(BARE | {f"packs/maps/{number}.json": " " * 600_000 for number in range(2)})
    monkeypatch.setattr(limits, "ZIP_MEMBERS", 3)
    with pytest.raises(FileProblem, match="more than 3 files"):
        opening(FILES)


def test_a_zip_that_could_unpack_without_bound_is_refused(load):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("module.json", "{}")
    with pytest.raises(FileProblem, match="Unpack it and open the folder"):
        load(file.getvalue())


def test_a_scene_that_is_called_like_a_manifest_is_still_a_scene(load):
    assert load(foundry(_stats={"coreVersion": "12"}), "world.json").kind == "Foundry scene"
