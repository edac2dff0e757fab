"""Other people's real files, against the figures in their manifest."""

import json
import math
import re
from fractions import Fraction

import pytest

from vtt.errors import FileProblem
from vtt.importers.opening import open_bytes, open_file
from vtt.importers.summary import summary
from vtt.importers.uvtt.writing import to_uvtt


def listed(samples, *folders):
    entries = json.loads((samples / "MANIFEST.json").read_text("utf-8"))["files"]
    found = [(samples / entry["file"], entry["facts"]) for entry in entries if entry["file"].startswith(folders)]
    assert found
    return found


def length(walls):
    return sum(math.dist(wall.a, wall.b) for wall in walls)


def check_first_light(scene, facts, radius):
    if first := facts["first_light"]:
        light = scene.lights[0]
        assert (*light.at, light.dim / 5) == pytest.approx((first["x"], first["y"], first[radius]), abs=0.001)
        assert light.colour == first["rgb"]


def test_universal_vtt_samples_agree_with_the_manifest_and_survive_an_export(samples):
    for path, facts in listed(samples, "uvtt"):
        if facts.get("valid") is False:
            with pytest.raises(FileProblem, match="Git LFS"):
                open_file(path)
            continue
        opened = open_file(path)
        scene, info, walls = opened.game.scene, summary(opened), facts["walls"]
        assert [info[key] for key in ("columns", "rows", "lights")] == [facts[k] for k in ("columns", "rows", "lights")]
        assert info["pixels_per_square"] == (facts["pixels_per_square"] if facts["image"]["format"] else None)
        assert sum(wall.kind != "wall" for wall in scene.walls) == facts["doors_touching_image"]
        assert sum(wall.kind == "window" for wall in scene.walls) == facts["open_doors"]
        assert length(w for w in scene.walls if w.outline) == pytest.approx(
            facts["object_walls"]["length_squares"], 1e-3
        )
        plain = [wall for wall in scene.walls if wall.kind == "wall" and not wall.outline]
        assert len(plain) == pytest.approx(walls.get("segments_touching_image", 0), rel=0.02)
        if plain and walls["segments_touching_image"] == walls["segments"]:
            assert length(plain) == pytest.approx(walls["length_squares"], rel=0.005)
            assert (*plain[0].a, *plain[0].b) == pytest.approx(walls["first_segment"], abs=0.001)
        check_first_light(scene, facts, "range_squares")

        again = open_bytes(to_uvtt(opened.game), "again").game.scene
        assert {(w.a, w.b, w.kind) for w in again.walls} == {(w.a, w.b, w.kind) for w in scene.walls}
        assert (again.lights, again.backdrop) == (scene.lights, scene.backdrop)


def test_foundry_samples_agree_with_the_manifest(samples):
    for path, facts in listed(samples, "foundry"):
        if path.suffix != ".json":
            continue
        opened = open_file(path)
        scene, info = opened.game.scene, summary(opened)
        assert (info["columns"], info["rows"]) == (math.ceil(facts["columns"]), math.ceil(facts["rows"]))
        assert (info["walls"], info["doors"], info["lights"]) == (
            facts["walls"]["segments"],
            facts["doors"],
            facts["lights"],
        )
        assert sum(wall.kind == "secret" for wall in scene.walls) == facts["secret_doors"]
        assert length(w for w in scene.walls if not w.opens) == pytest.approx(facts["walls"]["length_squares"], 1e-3)
        assert (*scene.walls[0].a, *scene.walls[0].b) == pytest.approx(facts["walls"]["first_segment"], abs=0.001)
        assert info["pixels_per_square"] == (facts["pixels_per_square"] if "image" in facts else None)
        check_first_light(scene, facts, "dim_squares")


def test_generated_dungeons_agree_with_the_manifest(samples):
    for path, facts in listed(samples, "watabou", "donjon"):
        opened = open_file(path)
        scene, info, walls = opened.game.scene, summary(opened), facts["walls"]
        assert [info[key] for key in ("name", "columns", "rows", "doors")] == [
            facts[key] for key in ("title", "columns", "rows", "doors")
        ]
        assert sum(wall.kind == "secret" for wall in scene.walls) == facts.get("cells_by_flag", {}).get(
            "secret", facts.get("secret_doors")
        )
        assert sum(wall.outline for wall in scene.walls) == 4 * facts.get("columns_pillars", 0)
        assert all(
            scene.terrain[int(n.at[1])][int(n.at[0])] != "#"
            for n in scene.notes
            if n.title.startswith(("Room", "Corr"))
        )
        floor = sum(len(row) - row.count("#") for row in scene.terrain)
        if facts.get("rotundas"):
            assert floor == pytest.approx(walls["floor_cells"], rel=0.02)
        else:
            assert (floor, info["walls"]) == (walls["floor_cells"], walls["segments_merged"])
            assert length(wall for wall in scene.walls if not wall.opens) == walls["length_squares"]


def test_the_grid_of_each_sample_picture_is_found_or_said_to_be_absent(samples):
    for path, facts in listed(samples, "images", "foundry"):
        if "grid_drawn" in facts:
            info = summary(open_bytes(path.read_bytes(), "no hint"))
            if facts["grid_drawn"]:
                assert (info["pixels_per_square"], info["grid_offset"]) == (facts["pixels_per_square"], [0, 0]), path
            else:
                assert info["pixels_per_square"] is None and "No grid" in info["warnings"][0]


def test_real_lists_agree_with_their_manifest(samples):
    for path, whole in listed(samples, "creatures/"):
        creatures = open_file(path).creatures
        assert len(creatures) == whole["count"]
        for creature, facts in zip(creatures, whole["creatures"], strict=False):
            assert (creature.name, creature.max_hp, creature.fields["ac"]) == (facts["name"], facts["hp"], facts["ac"])
            assert creature.size == facts["size_or_type_text"].split()[0].lower()
            assert creature.fields["dex_mod"] == (facts["dex"] - 10) // 2
            assert Fraction(creature.notes.split()[1].rstrip(",")) == Fraction(facts["cr"])
            assert creature.attacks


@pytest.mark.parametrize("book", ["5e-bits-2014-all.json", "open5e-tob.json", "open5e-tob2.json"])
def test_nearly_every_attack_of_a_book_keeps_its_bonus_and_damage(samples, book):
    path, kept = samples / "creatures" / book, []
    for row, creature in zip(json.loads(path.read_bytes()), summary(open_file(path))["creatures"], strict=True):
        block = row.get("fields", row)
        read = [(each.get("to_hit"), part["dice"]) for each in creature["abilities"] for part in each.get("damage", ())]
        for action in block.get("actions") or json.loads(block.get("actions_json") or "null") or ():
            if printed := re.search(r"\+(\d+) to hit[^(]*\((\d+d[-+ \d]+)\)", action["desc"][:120]):
                kept.append((int(printed[1]), printed[2].replace(" ", "")) in read)
    assert len(kept) > 400 and sum(kept) >= 0.98 * len(kept)
