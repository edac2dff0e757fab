"""The game as the party believes it to be. What the players are shown of a ruling or a roll rests on this."""

from msgspec.structs import replace

from vtt import limits
from vtt.geometry.sight_mask import Mask
from vtt.geometry.walls import Wall
from vtt.memo import memo
from vtt.model.conditions import rule_for
from vtt.model.creature import Attack, Condition, Creature
from vtt.model.features import Light
from vtt.model.fight import Fight
from vtt.model.game import Game
from vtt.model.scene import Scene
from vtt.rules.abilities import Ability, Part
from vtt.rules.ruleset import Ruleset
from vtt.tactics.knowledge import map as known
from vtt.tactics.knowledge.ground import UNEXPLORED
from vtt.tactics.sight.light import placed_source
from vtt.tactics.sight.party import knowing_only, lit_in
from vtt.tactics.sight.regions import Optics, optics

HEALTH_STEPS = 4


@memo(4)
def believed(game: Game, seen: frozenset[int]) -> Game:
    """With only the creatures in `seen`, and only the explored part of the map."""
    scene = knowing_only(game, seen).scene
    return game.with_scene(
        _as_explored(game, scene).but(
            opened=known.believed_open(game),
            creatures=tuple(_as_seen(game.rules, c, seen) for c in scene.creatures),
            fight=_among(scene.fight, seen) if scene.fight else None,
            pending=None,
            tracing=(),
        )
    )


def public_conditions(rules: Ruleset, creature: Creature) -> tuple[Condition, ...]:
    return tuple(c for c in creature.conditions if not rule_for(rules, c).secret)


def health_step(creature: Creature) -> int:
    """How hurt it looks, from 0 to `HEALTH_STEPS`."""
    return min(HEALTH_STEPS, max(0, -(-creature.hp * HEALTH_STEPS // max(1, creature.max_hp))))


def _as_explored(game: Game, scene: Scene) -> Scene:
    floor = known.known_ground(game)
    if floor is None:
        return scene
    return scene.but(
        terrain=known.known_terrain(game, UNEXPLORED),
        heights=known.known_heights(game),
        props=known.known_props(game),
        walls=_all_walls(known.known_doors(game), known.known_walls(game)),
        lights=() if scene.ambient == "bright" else _falling_on(optics(game.scene), scene.lights, floor),
        fog=scene.fog.but(confines=True, remembered=None),
    )


@memo(4)
def _all_walls(doors: tuple[Wall, ...], fixed: tuple[Wall, ...]) -> tuple[Wall, ...]:
    """Nobody can tell by looking that a door is locked."""
    return (*(replace(door, locked=False) if door.locked else door for door in doors), *fixed)


@memo(4)
def _falling_on(lens: Optics, lights: tuple[Light, ...], floor: Mask) -> tuple[Light, ...]:
    """The others would shine through the unexplored walls, which are left out."""
    shining = {source: light for light in lights if (source := placed_source(light))}
    return tuple(shining[source] for source, _ in lit_in(lens, shining, floor))


def _as_seen(rules: Ruleset, creature: Creature, seen: frozenset[int]) -> Creature:
    plain = creature if creature.side == "party" else _without_stat_block(creature)
    if not creature.conditions and creature.summoner is None:
        return plain
    return plain.but(
        conditions=tuple(c if c.source in seen else c.but(source=None) for c in public_conditions(rules, creature)),
        summoner=creature.summoner if creature.summoner in seen else None,
    )


@memo(1024)
def _without_stat_block(creature: Creature) -> Creature:
    """What shows is kept: its size, how fast it moves, how far its weapons carry, and how hurt it looks."""
    return creature.but(
        hp=health_step(creature),
        max_hp=HEALTH_STEPS,
        temp_hp=0,
        dr=0,
        resist=(),
        vulnerable=(),
        immune=(),
        absorb=(),
        fields={},
        darkvision=limits.FEET,  # so that the party never counts on the dark
        true_form=None,
        forms={},
        spent={},
        slots=(),
        senses={},
        drained={},
        abilities={key: _outwardly(ability) for key, ability in creature.abilities.items()},
        attacks=tuple(
            Attack("", reach=a.reach, range=a.range, long_range=a.long_range, tags=a.tags, shape=a.shape, feet=a.feet)
            for a in creature.attacks
        ),
    )


def _outwardly(ability: Ability) -> Ability:
    damage = (Part("1d6"),) if ability.damage else ()
    return Ability(
        "",
        like=ability.like,
        tags=ability.tags,
        range=ability.range,
        area=ability.area,
        attack=ability.attack,
        damage=damage,
    )


def _among(fight: Fight, seen: frozenset[int]) -> Fight:
    return fight.but(
        order=tuple(slot for slot in fight.order if slot.id in seen),
        acting=tuple(id for id in fight.acting if id in seen),
        done=tuple(id for id in fight.done if id in seen),
        picked=fight.picked if fight.picked in seen else None,
        early=tuple(id for id in fight.early if id in seen),
        left_out=(),
        floors=(),
        declared=tuple(use for use in fight.declared if use.who in seen),
        underway=tuple(each for each in fight.underway if each.use.who in seen),
    )
