"""Areas that stay on the map: whom they hold, and when they act."""

from collections.abc import Iterable

from msgspec.structs import replace

from vtt.combat.conditions.lifetime import gain, is_immune, lose
from vtt.combat.facts.situation import Situation
from vtt.combat.play import Play
from vtt.combat.rolls.plans import Plan
from vtt.combat.rolls.victims import victims
from vtt.memo import memo
from vtt.model.abilities import as_origin
from vtt.model.creature import Condition, Creature
from vtt.model.fight import PlacedArea
from vtt.model.game import Game
from vtt.model.record import find, put
from vtt.model.tasks import Blow, Deal, Use
from vtt.model.traits import traits
from vtt.rules.abilities import Ability, ZoneMoment
from vtt.tactics.areas.catch import area_ruling


def areas_met(game: Game, creature: Creature, *moments: str) -> list[PlacedArea]:
    """The lingering areas that would act on it at one of these moments, where it is, and haven't in this turn."""
    live = [a for a in game.scene.areas if a.ability and creature.id not in a.struck and {*moments} & {*a.zone.on}]
    return _holding(game, creature, live)


def zones_round(game: Game, creature: Creature) -> list[PlacedArea]:
    """Those that it is in, of the areas that give a condition for as long as that is so."""
    return _holding(game, creature, [placed for placed in game.scene.areas if placed.zone.inside])


def _holding(game: Game, creature: Creature, areas: list[PlacedArea]) -> list[PlacedArea]:
    live = [a for a in areas if a.area.at is not None or a.area.caster != creature.id or a.zone.inside]
    if not live or traits(game.rules, creature).gone:
        return []
    there = game.with_creature(creature)
    return [placed for placed in live if creature.id in within(there, placed)]


@memo(32)
def within(game: Game, placed: PlacedArea) -> list[int]:
    """Those in it whom it doesn't pass by."""
    if placed.ability is None:
        return []
    found = [victim.id for victim in victims(Plan(game, _acting(game, placed, placed.ability)))]
    # An aura leaves its owner out, unless it says whom it is for and that includes the owner.
    owner = find(game.scene.creatures, placed.area.caster) if placed.area.at is None and placed.zone.inside else None
    if owner and placed.ability.affects and Situation(game, owner, owner).holds(placed.ability.affects):
        found.append(owner.id)
    return found


def _acting(game: Game, placed: PlacedArea, ability: Ability) -> Use:
    id = placed.owner or placed.area.caster or 0
    owner = game.anyone(id) if id and game.home_of(id) else None
    given = replace(ability, label=placed.name or "The area")
    return Use(
        owner.id if owner else 0, placed.by, area=placed.area, tier=placed.tier, variant=placed.variant, given=given
    )


def meet_areas(play: Play, creature: Creature, areas: Iterable[PlacedArea]) -> None:
    for placed in (found for each in areas if (found := find(play.game.scene.areas, each.id))):
        if placed.ability is None:
            continue
        if play.game.scene.fight and "step" not in placed.zone.on:
            play.draft.change_scene(areas=put(play.game.scene.areas, placed.but(struck=(*placed.struck, creature.id))))
        splashed = creature.id in area_ruling(play.game, placed.area).splashed
        play.then(Deal(_acting(play.game, placed, placed.ability), (Blow(creature.id, splashed=splashed),)))


def act_for_owner(play: Play, owner: int, moment: ZoneMoment) -> None:
    """On everyone in those of its areas that wait for this moment of its turn."""
    for placed in (each for _ in play.draft.each_floor() for each in play.game.scene.areas):
        if placed.ability and placed.owner == owner and moment in placed.zone.on:
            blows = tuple(Blow(id) for id in within(play.game, placed) if id != placed.area.caster or placed.area.at)
            play.then(*([Deal(_acting(play.game, placed, placed.ability), blows)] if blows else []))


def newly_reached(before: Game, after: Game, placed: PlacedArea) -> list[int]:
    """Those on whom an area acts by having moved over them."""
    old = find(before.scene.areas, placed.id)
    if old is None or "reached" not in placed.zone.on:
        return []
    return [id for id in within(after, placed) if id not in placed.struck and id not in within(before, old)]


def keep_zones(play: Play) -> None:
    """Gives each area's condition to those in it, and takes it from all others."""
    game = play.game
    inside = {
        (placed.id, id): placed for placed in game.scene.areas if placed.zone.inside for id in within(game, placed)
    }
    for creature in (c for c in game.scene.creatures if c.conditions):
        left = [c for c in creature.conditions if c.area is not None and (c.area, creature.id) not in inside]
        if left:
            lose(play, creature.id, left.__contains__)
    for (area, id), placed in inside.items():
        if placed.ability and all(c.area != area for c in play.creature(id).conditions):
            plan = Plan(game, _acting(game, placed, placed.ability))
            given = Condition(placed.zone.inside, source=plan.use.who or None, dc=plan.dc, tier=plan.tier, area=area)
            if not is_immune(play.rules, play.creature(id), given.name):
                gain(play, id, given.but(origin=as_origin(plan.ability)))


def rearm_areas(play: Play) -> None:
    areas = play.game.scene.areas
    if any(placed.struck for placed in areas):
        play.draft.change_scene(areas=tuple(placed.but(struck=()) for placed in areas))
