"""A small game with pictures, and a seeded run of changes to it."""

import random

from tests.fuzz.documents import png
from tests.sketches import sketch
from vtt.engine.command import Command
from vtt.geometry.walls import Wall
from vtt.model.features import Backdrop
from vtt.model.game import picture_key
from vtt.model.log import LogEntry
from vtt.model.record import next_id
from vtt.model.scene import Scene

MAP_PICTURE = random.Random(1).randbytes(3000)
PORTRAIT = random.Random(2).randbytes(500)


def pictured():
    game = sketch("A..b. .#... ...c.", walls=[((2, 0), (2, 1), "door", True)], b={"name": "Zoë 竜 <b>"})
    game = game.with_scene(game.scene.but(backdrop=Backdrop(picture_key(MAP_PICTURE), (50, 30), (10.0, 10.0))))
    game = game.with_creature(game.who("A").but(picture=picture_key(PORTRAIT)))
    return game.but(pictures={picture_key(data): data for data in (MAP_PICTURE, PORTRAIT)})


def with_pictured_scenes(game, count, size, seed=0):
    """More scenes, each with a picture of its own that is padded to so many bytes."""
    for _ in range(count):
        id = next_id(game.scenes)
        data = (png() + random.Random(f"{seed} {id}").randbytes(size))[:size]
        scene = Scene(id, f"Map {id}", ("." * 8,) * 8, backdrop=Backdrop(picture_key(data), (96, 96), (12.0, 12.0)))
        game = game.with_scene(scene).but(pictures={**game.pictures, scene.backdrop.picture: data})
    return game


class Step(Command, frozen=True):
    """A change that depends only on its number, so that another process can work out what was played."""

    number: int

    def run(self, draft):
        rng = random.Random(self.number)
        scene = draft.scene
        who = rng.choice(scene.creatures).id
        match rng.randrange(5):
            case 0:
                draft.change_creature(who, hp=rng.randrange(10), notes=str(self.number))
            case 1:
                wall = Wall(next_id(scene.walls), (rng.random(), 1.0), (3.0, rng.random()))
                draft.change_scene(walls=(*scene.walls, wall))
            case 2:
                draft.change_scene(walls=scene.walls[:1] + scene.walls[2:], opened=scene.opened ^ {1})
            case 3:
                draft.change_creature(who, speeds={rng.choice(["fly", "swim"]): self.number % 100})
            case 4:
                draft.change_creature(who, picture=draft.keep_picture(rng.randbytes(200)))
        draft.say(f"step {self.number}")


class Chatter(Command, frozen=True):
    """Numbered entries for the log."""

    first: int
    count: int

    def run(self, draft):
        for entry in map(self.entry, range(self.first, self.first + self.count)):
            draft.say(entry.text, entry.why, secret=entry.secret)

    @staticmethod
    def entry(number):
        why = (f"Roll: 1d20+4 [{number % 20 + 1}].", f"Flanking, with Zoë {number % 97}:\n+2.")
        return LogEntry(f"Entry {number} hits, {number * 7919 % 31} against 14.", why, secret=number % 9 == 0)
