"""Commands that put creatures on the map, change them and take them off."""

from collections.abc import Iterable, Sequence

from vtt import dice, limits
from vtt.engine.checks import check_count, check_name, check_range, check_square
from vtt.engine.command import Command
from vtt.engine.creatures.arrivals import Arrivals, room_for
from vtt.engine.creatures.id_remapping import retied
from vtt.engine.creatures.naming import TakenNames, split_number, unused_name
from vtt.errors import Refusal
from vtt.geometry.squares import Square, square_label
from vtt.model.creature import Creature, Gear
from vtt.model.draft import Draft
from vtt.model.record import without
from vtt.model.scene import Scene
from vtt.resolution import joining
from vtt.resolution.runner import ask_again
from vtt.tactics.ground import ground

MOST_HIT_POINTS = 1_000_000


def admit(draft: Draft, group: Sequence[tuple[Creature, Square]]) -> list[Creature]:
    """Put each near its square, under a new id and a name of its own. They do not join the fight yet."""
    creatures = list(draft.scene.creatures)
    check_count("creatures on a map", len(creatures) + len(group), limits.CREATURES)
    first, arrivals, names = len(creatures), Arrivals(draft.game), TakenNames(c.name for c in creatures)
    for id, (creature, near) in enumerate(group, draft.game.next_creature_id()):
        name = names.unused(check_name(creature.name, "A creature"))
        names.take(name)
        stem, number = split_number(name)
        for index, other in enumerate(creatures if number == 2 else ()):
            if other.name == stem and other.side != "party":
                creatures[index] = other.but(name=f"{stem} 1")
                names.take(f"{stem} 1")
        newcomer = retied(creature, {}).but(id=id, name=name, key="", public_number=0)
        _check_block(draft, newcomer)
        creatures.append(arrivals.set_down(newcomer.but(squeezing=False), near))
    if group:
        draft.change_scene(creatures=tuple(creatures))
    return creatures[first:]


def admit_group(draft: Draft, group: list[Creature], by: Square) -> None:
    """Newcomers from elsewhere, shifted `by` whole squares. They keep their ties to each other, and no others."""
    mounts = {creature.id for creature in group}
    in_turn = sorted(group, key=lambda c: c.carried_by in mounts)
    admitted = admit(draft, [(c, (c.at[0] + by[0], c.at[1] + by[1])) for c in in_turn])
    ids: dict[int | None, int] = {old.id: new.id for old, new in zip(in_turn, admitted, strict=True)}
    for creature in group:
        tied = retied(creature, ids)
        kept = {name: getattr(tied, name) for name in ("carried_by", "summoner", "detection", "conditions")}
        draft.change_creature(ids[creature.id], **kept)
    _bring_all_riders(draft, ids.values())
    for id in ids.values():
        _announce(draft, draft.creature(id))


def make_way(draft: Draft, before: Scene) -> None:
    """Creatures step out of squares that have turned solid since `before`."""
    scene = draft.scene
    if not scene.creatures or (scene.terrain is before.terrain and scene.props is before.props):
        return
    filled_in = ground(scene).solid & ~ground(before).solid
    for creature in scene.creatures:
        (x, y), span = creature.at, creature.span
        if creature.carried_by is None and filled_in[y : y + span, x : x + span].any():
            at = room_for(draft.game, creature, creature.at)
            bring_riders(draft, draft.change_creature(creature.id, at=at))
            draft.say(f"{creature.name} makes way, to {square_label(at)}.", secret=_is_secret(creature))


def dismiss(draft: Draft, id: int) -> None:
    """Take a creature off the map, and with it every mention of it."""
    draft.creature(id)
    joining.leave(draft, id)
    draft.change_scene(creatures=without(draft.scene.creatures, (id,)))


def _check_block(draft: Draft, creature: Creature) -> None:
    check_range("The most hit points", creature.max_hp, 1, MOST_HIT_POINTS)
    check_range("Hit points", creature.hp, -MOST_HIT_POINTS, MOST_HIT_POINTS)
    check_range("Temporary hit points", creature.temp_hp, 0, MOST_HIT_POINTS)
    check_range("Elevation", creature.elevation, -limits.FEET)
    check_range("The width in squares", creature.wide, 0, limits.MAP_SIDE)
    for what, feet in (("Speed", creature.speed), ("Reach", creature.reach), ("Darkvision", creature.darkvision)):
        check_range(what, feet or 0)
    for feet in creature.speeds.values():
        check_range("Speed", feet)
    for feet in creature.light or ():
        check_range("A light's radius", feet)
    if creature.picture and creature.picture not in draft.game.pictures:
        raise Refusal(f"The picture of {creature.name} is not in this game.")


def afresh(creature: Creature) -> Creature:
    """As it was before any fight."""
    put_away = {key: Gear("stowed") for key, gear in creature.gear.items() if gear.place == "stowed"}
    return creature.but(hp=creature.max_hp, temp_hp=0, conditions=(), pools={}, known=False, gear=put_away, spent={})


def _with_rolled_hit_points(draft: Draft, creature: Creature) -> Creature:
    hit_dice, game = dice.parse(creature.hit_dice), draft.game
    points = max(1, dice.roll(hit_dice, game.seed, game.dice_rolled).total)
    draft.change_game(dice_rolled=game.dice_rolled + hit_dice.count)
    return creature.but(hp=points, max_hp=points)


def _is_secret(creature: Creature) -> bool:
    """The players learn of anyone else only by seeing them."""
    return creature.side != "party" or creature.hidden


def _announce(draft: Draft, creature: Creature) -> None:
    draft.say(f"{creature.name} is placed at {square_label(creature.at)}.", secret=_is_secret(creature))
    joining.join(draft, creature.id)


class AddCreature(Command, frozen=True):
    """The newcomers are the last of `Scene.creatures`. A lone Goblin becomes Goblin 1 when Goblin 2 arrives."""

    creature: Creature
    at: Square
    picture: bytes | None = None
    count: int = 1
    rolled: bool = False  # hit points come from its hit dice, if it has any

    def run(self, draft: Draft) -> None:
        check_square(draft.scene, self.at)
        check_range("The number of creatures", self.count, 1, limits.CREATURES)
        creature = self.creature.but(picture=draft.keep_picture(self.picture)) if self.picture else self.creature
        rolled = self.rolled and creature.hit_dice
        group = [(_with_rolled_hit_points(draft, creature) if rolled else creature, self.at) for _ in range(self.count)]
        for newcomer in admit(draft, group):
            _announce(draft, newcomer)

    @property
    def label(self) -> str:
        return f"add {self.creature.name}"


class EditCreature(Command, frozen=True):
    """Replaces the creature that has this id. One that has grown moves to where it fits."""

    creature: Creature
    picture: bytes | None = None

    def run(self, draft: Draft) -> None:
        old = draft.creature(self.creature.id)
        new = self.creature.but(name=check_name(self.creature.name, "A creature"))
        if self.picture:
            new = new.but(picture=draft.keep_picture(self.picture))
        _check_block(draft, new)
        if new.name != old.name and any(other.name == new.name for other in draft.scene.creatures):
            new = new.but(name=unused_name(new.name, (c.name for c in draft.scene.creatures if c.id != old.id)))
        if new.at != old.at or new.span > old.span:
            new = new.but(at=room_for(draft.game, new, new.at))
        if new != old:
            draft.game = draft.game.with_creature(new)
            bring_riders(draft, new)
            ask_again(draft)

    @property
    def label(self) -> str:
        return f"edit {self.creature.name}"


class DuplicateCreatures(Command, frozen=True):
    """Each copy is unhurt, and stands beside its original."""

    ids: tuple[int, ...]

    def run(self, draft: Draft) -> None:
        for copy in admit(draft, [(afresh(original), original.at) for original in map(draft.creature, self.ids)]):
            _announce(draft, copy)


class RemoveCreatures(Command, frozen=True):
    ids: tuple[int, ...]

    def run(self, draft: Draft) -> None:
        for id in dict.fromkeys(self.ids):
            creature = draft.creature(id)
            draft.say(f"{creature.name} is removed.", secret=_is_secret(creature))
            dismiss(draft, id)


class PlaceCreatures(Command, frozen=True):
    """Lift creatures and set them down, with no route and no cost.

    The first goes to `to` and the others keep their places round it. Each takes the nearest free space, unless forced.
    """

    ids: tuple[int, ...]
    to: Square

    def run(self, draft: Draft) -> None:
        check_square(draft.scene, self.to)
        group = [draft.creature(id) for id in dict.fromkeys(self.ids)]
        if not group:
            return
        dx, dy = self.to[0] - group[0].at[0], self.to[1] - group[0].at[1]
        everyone, ids = draft.scene.creatures, set(self.ids)
        lifted = [creature for creature in group if creature.carried_by not in ids]
        riders = [c.id for c in everyone if c.carried_by in ids]
        draft.change_scene(creatures=without(everyone, (*self.ids, *riders)))
        placed, arrivals = {}, Arrivals(draft.game)
        for creature in lifted:
            creature = creature.but(carried_by=None, squeezing=False)
            at = creature.at[0] + dx, creature.at[1] + dy
            exact = draft.forced and draft.scene.holds(at, creature.span)
            placed[creature.id] = arrivals.put(creature.but(at=at)) if exact else arrivals.set_down(creature, at)
        draft.change_scene(creatures=tuple(placed.get(creature.id, creature) for creature in everyone))
        _bring_all_riders(draft, placed)
        for creature in placed.values():
            draft.say(f"{creature.name} is placed at {square_label(creature.at)}.", secret=_is_secret(creature))
        ask_again(draft)


def _bring_all_riders(draft: Draft, mounts: Iterable[int]) -> None:
    ridden = {creature.carried_by for creature in draft.scene.creatures}
    for id in mounts:
        if id in ridden:
            bring_riders(draft, draft.creature(id))


def bring_riders(draft: Draft, mount: Creature) -> None:
    scene = draft.scene
    for rider in scene.creatures:
        if rider.carried_by == mount.id and rider.at not in mount.squares:
            at = min(mount.at[0], scene.columns - rider.span), min(mount.at[1], scene.rows - rider.span)
            draft.change_creature(rider.id, at=at)


class SetHidden(Command, frozen=True):
    """A hidden creature that is `known` keeps its place in the players' turn list."""

    ids: tuple[int, ...]
    hidden: bool
    known: bool = False

    def run(self, draft: Draft) -> None:
        for id in self.ids:
            creature = draft.creature(id)
            known = self.known if self.hidden else self.known or creature.known
            if (creature.hidden, creature.known) != (self.hidden, known):
                draft.change_creature(id, hidden=self.hidden, known=known)
                state = "no longer hidden" if not self.hidden else "unseen, but known" if known else "hidden"
                draft.say(f"{creature.name} is {state}.", secret=True)

    @property
    def label(self) -> str:
        return "hide" if self.hidden else "reveal"
