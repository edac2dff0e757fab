"""Random games in which one seed settles all that the players can know, and another all that they can't."""

import random

from hypothesis import settings
from hypothesis import strategies as st

from vtt.engine.apply import apply
from vtt.engine.knowledge.fog import FogRoom
from vtt.engine.play.actions import TakeOffer
from vtt.geometry.walls import Wall
from vtt.model.abilities import hazard
from vtt.model.area import Area, painted_area
from vtt.model.creature import Attack, Condition, Creature
from vtt.model.features import Label, Light, Note, Prop, Stroke
from vtt.model.fight import PlacedArea, Trap
from vtt.model.fog import Fog
from vtt.model.game import new_game
from vtt.model.links import End, Link
from vtt.model.log import LogEntry
from vtt.model.scene import Scene
from vtt.projection.previews import Aiming, Checking, Measuring, Moving, Outlook
from vtt.rulesets.loading import bundled_names, load_ruleset

HALL, COLUMNS, ROWS = 12, 20, 10  # a sealed vault lies to the east of the hall
SECRET = "Xyzzy"  # is in every secret text
SEEDS = st.integers(0, 2**32)
FEWER = settings(max_examples=settings().max_examples // 3)  # for properties that play a game out


def dungeon(public_seed, secret_seed, fog=None):
    public, secret = random.Random(public_seed), random.Random(secret_seed)
    fog = fog or public.choice(["sight", "sight", "hand", "off"])
    vault = secret if fog != "off" else public
    hall = [[public.choice("............#~=") for _ in range(HALL - 1)] + ["."] for _ in range(ROWS)]
    terrain = tuple("".join(row + [vault.choice("......#~%") for _ in range(HALL, COLUMNS)]) for row in hall)
    free = [(x, y) for y in range(ROWS) for x in range(HALL) if terrain[y][x] == "."]
    public.shuffle(free)
    creatures = _creatures(public, secret, free, in_vault=fog != "off")
    walls, opened = _walls(public, secret, vault)
    hidden = [c for c in creatures if c.hidden]
    scene = Scene(
        1,
        f"{SECRET} {secret.random()}",
        terrain,
        heights=((HALL + 2, vault.randrange(ROWS), vault.choice([5, 10])),),
        walls=walls,
        tracing=(Wall(1, (0, secret_seed % ROWS), (HALL, 2)),),
        opened=opened,
        props=(Prop(secret.randrange(1, 9), (HALL + 4, vault.randrange(ROWS)), "chest"),),
        ambient=public.choice(["bright", "dim", "dark"]),
        lights=(Light(secret.randrange(1, 9), _in_vault(vault), colour="#ff0000"), Light(9, _in_hall(public), 10, 20)),
        strokes=(Stroke(1, (_in_hall(secret), _in_hall(secret)), secret=True), Stroke(2, (_in_hall(public), (3, 3)))),
        labels=(Label(1, _in_hall(secret), SECRET, secret=True), Label(2, _in_vault(vault), "Vault")),
        notes=(Note(1, _in_hall(secret), SECRET, SECRET),),
        creatures=creatures,
        areas=(
            *(PlacedArea(id, Area("burst", 10, caster=c.id), SECRET) for id, c in enumerate(hidden, 3)),
            PlacedArea(1, Area("blast", 10, _in_hall(secret)), SECRET, hidden=True),
            PlacedArea(2, Area("blast", 5, (free[-1][0] + 0.5, free[-1][1] + 0.5)), "Web"),
            *_traps(secret_seed, free),
        ),
        fog=Fog(fog),
    )
    game = new_game(load_ruleset(public.choice(bundled_names())), scene, {SECRET: SECRET.encode()})
    lair = Scene(2, SECRET, ("." * secret.randrange(2, 9),), creatures=(Creature(999, SECRET),))
    game = game.but(scenes=(scene, lair), seed=secret.randrange(999), log=(LogEntry(SECRET),))
    ways = random.Random(secret_seed)
    hatch = Link(1, End(1, ways.choice(free)), End(2, (0, 0)), "trapdoor", secret=True)
    chute = Link(2, End(2, (1, 0)), End(1, ways.choice(free)), one_way=True)
    stairs = Link(3, End(1, (HALL + 3, ways.randrange(ROWS))), End(2, (1, 0)), secret=fog == "off")
    game = game.but(links=(hatch, chute, stairs))
    if fog == "hand":
        game = apply(game, FogRoom(scene.creatures[creatures.index(game.who("Ansa"))].centre)).game
    return game


def previews(game, seed):
    """What the GM might be doing. Those about hidden creatures differ from game to game."""
    choice = random.Random(seed)
    ansa, foe = game.who("Ansa").id, game.who("f").id
    square, point = (choice.randrange(COLUMNS), choice.randrange(ROWS)), _in_hall(choice)
    yield from (Outlook(ansa, layer, foe) for layer in ("reach", "threat", "cover"))
    yield from (Moving((who,), (square,)) for who in (ansa, foe))
    yield Moving((ansa, game.who("Borin").id), ((choice.randrange(HALL), choice.randrange(ROWS)),))
    yield Checking(ansa, foe, (f"{SECRET} {game.seed}",))
    attack = next(key for key, action in game.rules.actions.items() if action.attack)
    for who, target in ((ansa, foe), (foe, ansa)):
        yield Checking(who, target, attempt=TakeOffer(who, attack, target))
    yield Aiming(Area("blast", 20, (square[0] + 0.5, square[1] + 0.5)))
    yield Aiming(Area("cone", 30, caster=ansa, toward=point))
    yield Measuring((game.who("Ansa").centre, point), private=False)


def _creatures(public, secret, free, in_vault):
    seen = [
        Creature(0, "Ansa", free.pop(), "party", light=public.choice([None, (20, 40)]), notes=SECRET),
        Creature(0, "Borin", free.pop(), "party", darkvision=public.choice([0, 30])),
        Creature(0, f"{SECRET} {secret.randrange(9)}", free.pop(), key="f", public_name="Old man", notes=SECRET),
    ]
    stats = {key: secret.randrange(1, 20) for key in ("ac", "dex", "dex_mod", "str_mod", "reflex")}
    weak = {kind: secret.choice([(), ("bludgeoning", "blunt")]) for kind in ("resist", "vulnerable", "immune")}
    seen[-1] = seen[-1].but(
        **weak, darkvision=secret.choice([0, 60]), fields=stats, attacks=(Attack(SECRET, str(secret.randrange(9))),)
    )
    numbers = sorted(secret.sample(range(1, 30), 10))
    for _ in range(public.randrange(4)):
        most = secret.randrange(10, 99)
        hp = secret.randint(most // 2 + 1, most * 3 // 4)
        seen.append(Creature(0, f"Goblin {numbers.pop()}", free.pop(), hp=hp, max_hp=most, temp_hp=secret.randrange(5)))
    for _ in range(secret.randrange(4)):
        at = secret.choice(free[:-1])
        lurker = Creature(0, f"Goblin {numbers.pop()}", at, hidden=True, light=(20, 40), notes=SECRET)
        seen.insert(secret.randrange(len(seen) + 1), lurker.but(side=secret.choice(["foe", "npc", "party"])))
    for _ in range(secret.randrange(3) if in_vault else 0):
        at = secret.randrange(HALL, COLUMNS), secret.randrange(ROWS)
        sleeper = Creature(0, f"Goblin {numbers.pop()}", at, light=(20, 40), conditions=(Condition(SECRET),))
        seen.insert(secret.randrange(len(seen) + 1), sleeper)
    ids = sorted(secret.sample(range(1, 99), len(seen)))
    return tuple(creature.but(id=id) for id, creature in zip(ids, seen, strict=True))


def _traps(seed, free):
    """A known one, and hidden ones all over the hall. No hero sets one off, which would give it away by the rules."""
    secret = random.Random(seed)

    def trap(id, squares, name, sides, hidden):
        rules = Trap(SECRET, secret.randrange(20), secret.randrange(20), resets=secret.random() < 0.5, sides=sides)
        harm = hazard(f"{secret.randrange(1, 9)}d6")
        return PlacedArea(id, painted_area(squares), name, hidden, harm, trap=rules)

    hidden = (
        trap(id, secret.sample(free, 6), SECRET, ("foe", "npc"), True) for id in range(secret.randint(11, 13), 14)
    )
    return (*hidden, trap(20, free[:2], "Pit", secret.choice([("foe",), ("npc",)]), False))


def _walls(public, secret, vault):
    """The wall between the hall and the vault has a secret door somewhere, or none."""
    cut, ids = secret.randrange(1, ROWS - 1), iter(secret.sample(range(1, 99), 20))
    sealing = [
        Wall(next(ids), (HALL, 0), (HALL, cut)),
        Wall(next(ids), (HALL, cut + 1), (HALL, cut), secret.choice(["wall", "secret"]), locked=secret.random() < 0.5),
        Wall(next(ids), (HALL, cut + 1), (HALL, ROWS)),
    ]
    walls, opened = [], set()
    for source, place in [(public, _in_hall)] * 5 + [(vault, _in_vault)] * 4:
        a, b = place(source), place(source)
        kind = source.choice(["wall", "door", "window", "bars", "curtain", "railing"])
        wall = Wall(next(ids), a, ((a[0] * 2 + b[0]) / 3, (a[1] * 2 + b[1]) / 3), kind, locked=secret.random() < 0.5)
        walls.append(wall)
        if kind == "door" and source.random() < 0.5:
            opened.add(wall.id)
    at = secret.randrange(len(walls))
    return (*walls[:at], *sealing, *walls[at:]), frozenset(opened)


def _in_hall(source):
    return source.uniform(0.5, HALL - 1), source.uniform(0.5, ROWS - 0.5)


def _in_vault(source):
    """Often hard against the wall."""
    return source.uniform(HALL + 0.01, source.choice([HALL + 0.3, COLUMNS - 0.5])), source.uniform(0.5, ROWS - 0.5)
