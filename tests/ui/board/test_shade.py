import random

import numpy as np
import pytest
import shapely
from PySide6.QtCore import QPoint
from PySide6.QtGui import QImage, QPainter, QRegion

from tests.projection.dungeons import dungeon, previews
from tests.projection.test_caches import edit
from tests.sketches import sketch, table
from tests.ui.pixels import pixels
from vtt.engine.apply import apply
from vtt.engine.creatures.roster import AddCreature
from vtt.engine.knowledge.fog import SetAmbient, SetFog
from vtt.geometry.sight_mask import CELLS
from vtt.importers.opening import open_file
from vtt.model.creature import Creature
from vtt.model.features import Backdrop, Light
from vtt.model.game import picture_key
from vtt.pictures.decoding import decode, encode
from vtt.projection.gm.view import gm_view
from vtt.projection.players.copy import player_safe
from vtt.projection.players.view import player_view
from vtt.session.session import Session
from vtt.tactics.sight.rooms import room_at
from vtt.ui.board.camera import Camera
from vtt.ui.board.image import render_image
from vtt.ui.board.shade.enlarging import enlarged, stretch
from vtt.ui.board.shade.layer import ShadeLayer
from vtt.ui.board.stamps import Surface, map_pixels, screen_pixels
from vtt.ui.exports.redrawing import REDRAWING

pytestmark = pytest.mark.usefixtures("qapp")


def show(layer, shade, surface):
    """Gives the part of the screen that it says has changed."""
    screen = QRegion(surface.rect.toRect())
    changed = layer.show(shade, surface.camera.scale * surface.ratio, map_pixels(screen, surface).boundingRect())
    return screen_pixels(changed, surface)


def over_white(shade, camera, layer=None, ratio=1):
    image = QImage(round(camera.width * ratio), round(camera.height * ratio), QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    image.fill(0xFFFFFFFF)
    layer, surface = layer or ShadeLayer(), Surface(camera, ratio)
    show(layer, shade, surface)
    with QPainter(image) as painter:
        layer.patch(map_pixels(QRegion(surface.rect.toRect()), surface)).paint(painter, surface)
    return pixels(image)


def whole(shade, scale=32):
    columns, rows = shade.size
    return over_white(shade, Camera((columns / 2, rows / 2), scale, columns * scale, rows * scale))


def along(shade):
    """The brightness at the centre of each square of the first row."""
    return whole(shade)[16, 16::32].mean(axis=1)


def with_picture(game, shot, square):
    height, width, _ = shot.shape
    data = encode(QImage(shot.tobytes(), width, height, width * 3, QImage.Format.Format_RGB888))
    backdrop = Backdrop(picture_key(data), (width, height), (square, square))
    return game.with_scene(game.scene.but(backdrop=backdrop)).but(pictures={backdrop.picture: data})


def test_bright_dim_remembered_and_unexplored_ground_can_be_told_apart():
    say = table("A" + "." * 19, light="dark", fog="sight", A={"light": [10, 25]})
    say("move A 10,0")
    light = along(player_view(say.session.game).board.shade)
    bright, dim, remembered, unexplored = light[11], light[14], light[1], light[17]
    assert bright - 30 > dim > remembered + 30 > 80
    assert unexplored == 0


def test_the_gm_sees_through_fog_and_it_is_striped():
    shot = whole(gm_view(sketch("A#....", fog="sight")).shade)
    seen, unseen = shot[:, :24], shot[:, 80:]
    assert seen.min() == 255
    assert 100 < unseen.min() < unseen[..., 0].max() - 15


def test_a_light_has_its_colour():
    game = sketch(".....", light="dark")
    game = game.with_scene(game.scene.but(lights=(Light(1, (0.5, 0.5), colour="#2040ff"),)))
    red, _, blue = whole(player_view(game).board.shade)[16, 16]
    assert blue > red + 20


@pytest.mark.parametrize("fog", ["sight", "hand"])
@pytest.mark.parametrize("wall", [((4, 0), (4, 6)), ((3.3, 0), (4.9, 6))])
def test_a_lamp_behind_a_wall_changes_nothing_on_this_side(fog, wall):
    say = table("A......." + " ........" * 5, light="dark", fog=fog, walls=[wall], A={"darkvision": 60})
    say("reveal room A1")
    game = say.session.game
    lamplit = game.with_scene(game.scene.but(lights=(Light(1, (5, 3), colour="#ff0000"),)))
    assert np.abs(whole(player_view(lamplit).board.shade) - whole(player_view(game).board.shade)).max() == 0


def test_without_fog_light_stops_within_the_thickness_of_a_wall():
    game = sketch("A...", light="dark", A={"light": [20, 40]}, walls=[((2, 0), (2, 1))])
    row = whole(player_view(game).board.shade, 80)[40].mean(axis=1)
    assert row[160] > 180
    assert (row[160 + 18 :] == row[-1]).all()


@pytest.mark.parametrize("seed", range(6))
def test_the_players_picture_is_the_same_whatever_the_secrets_even_in_mid_drag(seed):
    one, other = dungeon(seed, 100), dungeon(seed, 200)
    for drag in (slice(0), slice(5, 6)):
        first, second = (player_view(game, list(previews(game, seed))[drag]).board for game in (one, other))
        assert render_image(first, 24) == render_image(second, 24)


@pytest.mark.parametrize("scale", [3, 5, 9, 13, 21, 37, 100])
@pytest.mark.parametrize("square", [32, 128])
def test_repainting_the_fogged_part_of_the_picture_changes_no_pixel(scale, square):
    game = sketch("A........... ..#........." + " ............" * 6, fog="sight", walls=[((7, 0), (5.3, 8))])
    explored = player_view(game).board.shade.explored.holds((np.mgrid[: 12 * CELLS, : 8 * CELLS].T + 0.5) / CELLS)
    fogged = np.kron(explored, np.ones((square // CELLS,) * 2)) == 0
    plain = np.full((*fogged.shape, 3), 40, np.uint8)
    repainted = np.where(fogged[..., None], np.uint8((255, 0, 255)), plain)
    first, second = (
        pixels(render_image(player_view(with_picture(game, p, square)).board, scale)) for p in (plain, repainted)
    )
    assert first.any()
    assert np.abs(first - second).max() == 0


@pytest.mark.parametrize("ratio", [1, 1.25, 2])
@pytest.mark.parametrize("scale", [3.3, 7.77, 25.01, 61.3])
def test_no_sliver_of_an_unexplored_map_shows_at_its_edges_or_between_tiles(scale, ratio):
    shade = player_view(sketch(" ".join(["." * 23] * 11), fog="sight")).board.shade
    shot = over_white(shade, Camera((800 / scale, 400 / scale), scale, 1600, 800), ratio=ratio)
    assert shot[: round(11 * scale * ratio), : round(23 * scale * ratio)].max() == 0


@pytest.mark.parametrize(("seed", "scale"), [(1, 48), (2, 16), (3, 6), (4, 100), (6, 30), (8, 3)])
def test_a_layer_that_has_followed_changes_and_pans_draws_as_a_new_one_does(seed, scale):
    session, choice, layers = Session(dungeon(seed, seed, "sight")), random.Random(seed), (ShadeLayer(), ShadeLayer())
    for _ in range(10):
        before = gm_view(session.game).shade, player_view(session.game).board.shade
        edit(session, choice)
        after = gm_view(session.game).shade, player_view(session.game).board.shade
        camera = Camera((choice.randrange(20), choice.randrange(10)), scale, 400, 300)
        for layer, old, new in zip(layers, before, after, strict=True):
            fresh, moved = over_white(new, camera), over_white(old, camera, layer)
            for rect in show(layer, new, Surface(camera)):
                part = np.s_[
                    max(0, rect.top()) : max(0, rect.bottom() + 1), max(0, rect.left()) : max(0, rect.right() + 1)
                ]
                moved[part] = fresh[part]
            assert (moved == fresh).all()
            assert (over_white(new, camera, layer) == fresh).all()


@pytest.mark.parametrize("growth", [1.3, 2, 3.75, 7, 20])
def test_enlarging_is_smooth_and_keeps_each_colour_within_its_alpha(growth):
    dice, side = np.random.default_rng(1), int(24 * growth)
    alpha = dice.integers(0, 256, (24, 24, 1))
    small = np.dstack(((alpha - dice.integers(0, 3, (24, 24, 3))).clip(0), alpha)).astype(np.uint8)
    whole = stretch(0, side, growth, 24)
    large = enlarged(small.view(np.uint32)[..., 0], whole, whole)[..., None].view(np.uint8)
    assert (large[..., :3] <= large[..., 3:]).all()
    ramp = np.tile(np.arange(24, dtype=np.uint32) * 10, (24, 1))
    ideal = ((np.arange(side) + 0.5) / growth - 0.5).clip(0, 23) * 10
    assert np.abs(enlarged(ramp, whole, whole) - ideal).max() <= 3


def test_the_ground_between_two_changes_of_light_is_not_repainted():
    game = sketch(" ".join(["." * 40] * 6), light="dark")
    lamps = tuple(Light(id, (x, 3), bright=5, dim=10) for id, x in ((1, 3), (2, 37)))
    old, new = (gm_view(game.with_scene(game.scene.but(lights=lights))).shade for lights in ((), lamps))
    layer, camera = ShadeLayer(), Camera((20, 3), 32, 1280, 192)
    over_white(old, camera, layer)
    damage = show(layer, new, Surface(camera))
    assert [damage.contains(QPoint(x * 32, 96)) for x in (3, 20, 37)] == [True, False, True]


def test_a_players_copy_has_the_unexplored_part_of_its_picture_blacked_out():
    game = with_picture(
        sketch("A.....", fog="sight", walls=[((3, 0), (3, 1))]), np.full((50, 300, 3), 200, np.uint8), 50
    )
    (data,) = player_safe(game, REDRAWING).pictures.values()
    shot = pixels(decode(data))
    assert (shot[:, :146] == 200).all()
    assert shot[:, 150:].max() == 0  # the wall is at 150


@pytest.mark.parametrize(
    "name", ["dd-lich-tomb-webp", "dd-headmaster-v02", "dd-academy-blue-tower-crop", "da-cave-no-image"]
)
def test_on_real_maps_nothing_shows_outside_the_room_that_the_torch_is_in(samples, name):
    game = open_file(samples / "uvtt" / f"{name}.dd2vtt").game
    walls = tuple(wall for wall in game.scene.walls if wall.kind != "window")
    game = game.with_scene(game.scene.but(walls=walls, opened=frozenset()))
    game = apply(apply(game, SetAmbient("dark")).game, SetFog("sight")).game
    choice, scene = random.Random(1), game.scene
    for _ in range(6):
        torch = Creature(0, "Ansa", side="party", light=(20, 40))
        lit = apply(game, AddCreature(torch, (choice.randrange(scene.columns), choice.randrange(scene.rows)))).game
        ys, xs = np.nonzero(whole(player_view(lit).board.shade, 20).any(axis=2))
        room = room_at(scene, lit.who("Ansa").centre).buffer(0.3)
        assert len(xs) and shapely.contains_xy(room, (xs + 0.5) / 20, (ys + 0.5) / 20).all()
