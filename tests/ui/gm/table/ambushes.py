"""A fight in a hall: a seed settles all of it, and the kinds of secret that are named are added.

The vault lies behind a thin wall at x=12. The gallery is the last row; under fog by hand the row above it is covered.
"""

import random

from PySide6.QtGui import QColor, QImage, QPainter

from vtt.engine.apply import apply
from vtt.engine.knowledge.fog import FogShape
from vtt.engine.play.fight import StartFight
from vtt.geometry.walls import Wall
from vtt.model.area import Area
from vtt.model.creature import Attack, Condition, Creature
from vtt.model.features import Backdrop, Label, Light, Stroke
from vtt.model.fight import PlacedArea
from vtt.model.fog import Fog
from vtt.model.game import new_game, picture_key
from vtt.model.scene import Scene
from vtt.pictures.decoding import encode
from vtt.rulesets.loading import load_ruleset

HALL, COLUMNS, ROWS, SQUARE = 12, 16, 9, 40
HIDING_PLACES = ((0, 0), (0, 2), (2, 0), (7, 1), (8, 4), (9, 4), (4, 3))
_BOW, _SWORD = Attack("Bow", "5", "1d8+2", "piercing", range=80), Attack("Sword", "5", "1d8+2", "slashing")
SECRETS = ("hidden", "invisible", "stat block", "vault", "walls", "pixels", "metadata")
_UNSEEN = {"hidden": {"hidden": True}, "invisible": {"conditions": (Condition("invisible"),)}}
_FLASK = Attack("Flask", "5", "2d6", "piercing", range=60, shape="blast", feet=5)


def ambush(rules, seed, secrets=()):
    choice, fog, pictured = random.Random(seed), ("sight", "hand")[seed % 2], seed % 4 < 2
    face, floor = _picture((64, 48), secrets), _picture((800, ROWS * SQUARE), secrets)
    y, walls = choice.randrange(1, 5), [Wall(1, (HALL, 0), (HALL, ROWS))]
    if "walls" in secrets:
        walls += [Wall(2, (HALL, y), (HALL + 1, y), "door"), Wall(3, (HALL + 0.2, y + 1), (HALL + 0.2, y + 3))]
        walls += [Wall(4, (0, 7.5), (HALL, 7.5))] * (fog == "hand")
    creatures = _creatures(choice, secrets, picture_key(face))
    scene = Scene(
        1,
        "Lair",
        ("." * COLUMNS,) * ROWS,
        backdrop=Backdrop(picture_key(floor), (800, ROWS * SQUARE), (SQUARE, SQUARE)) if pictured else None,
        walls=tuple(walls),
        creatures=creatures,
        fog=Fog(fog),
    )
    if "vault" in secrets:
        scene = scene.but(
            lights=(Light(1, (HALL + 0.2, y + 0.5), colour="#ff0000"),),
            strokes=(Stroke(1, ((HALL + 0.1, y), (HALL + 0.1, y + 2))),),
            labels=(Label(1, (HALL + 0.2, y + 0.5), "Treasure vault"),),
            areas=(PlacedArea(1, Area("cube", 5, (HALL, y)), "Pit"),),
        )
    game = new_game(load_ruleset(rules), scene, {picture_key(data): data for data in (face, floor)})
    game = game.but(rolls=game.rolls.but(players_roll=seed % 3 == 0, foes_defend=False))
    for top, bottom in ((0, 7), (8, 9)) if fog == "hand" else ():
        game = apply(game, FogShape(((0, top), (HALL, top), (HALL, bottom), (0, bottom)))).game
    return apply(game, StartFight({c.id: 30 - c.id for c in creatures})).game


def _creatures(choice, secrets, face):
    """Every roll hits, and no blow shows in a health bar, as a hit or a wound is the party's to see."""
    orc = Creature(3, "Orc", (6, 1), hp=9000, max_hp=9000, fields={"ac": 1}, picture=face)
    if "stat block" in secrets:
        orc = orc.but(vulnerable=("piercing",), resist=("slashing",), darkvision=60, fields={"ac": 2})
    found = [
        Creature(1, "Ansa", (1, 1), "party", hp=900, max_hp=900, attacks=(_BOW, _SWORD)),
        Creature(2, "Bo", (5, 1), "party", hp=900, max_hp=900, attacks=(_SWORD, _FLASK)),
        orc,
    ]
    ways = [way for kind, way in _UNSEEN.items() if kind in secrets]
    for id, at in enumerate(HIDING_PLACES if ways else (), 4):
        found.append(Creature(id, f"Spy {id}", at, hp=9000, max_hp=9000, **choice.choice(ways)))
    return tuple(found)


def _picture(size, secrets):
    """Its wall is two pixels thick, and it runs on past the map's edge."""
    image = QImage(*size, QImage.Format.Format_RGB32)
    image.fill(QColor("#a89070"))
    with QPainter(image) as painter:
        if "pixels" in secrets:
            painter.fillRect(HALL * SQUARE, 0, *size, QColor("#00ff00"))
        painter.fillRect(HALL * SQUARE - 1, 0, 2, size[1], QColor("#222222"))
    if "metadata" in secrets:
        image.setText("Description", "The old man is the traitor")
    return encode(image)
