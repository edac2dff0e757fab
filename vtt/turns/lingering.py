"""Areas that stay on the map act on each creature once a turn."""

from msgspec.structs import replace

from vtt.combat.play import Play
from vtt.model.creature import Creature
from vtt.model.fight import PlacedArea
from vtt.model.game import Game
from vtt.model.record import put
from vtt.model.tasks import Blow, Deal, Use
from vtt.model.traits import traits
from vtt.tactics.areas.catch import area_ruling


def areas_met(game: Game, creature: Creature) -> list[PlacedArea]:
    """The lingering areas that would act on it where it is, and haven't in this turn."""
    live = [a for a in game.scene.areas if a.ability and creature.id not in a.struck]
    live = [a for a in live if a.area.at is not None or a.area.caster != creature.id]
    if not live or traits(game.rules, creature).gone:
        return []
    there = game.with_creature(creature)
    rulings = ((placed, area_ruling(there, placed.area)) for placed in live)
    return [placed for placed, ruling in rulings if creature.id in ruling.caught + ruling.splashed]


def meet_areas(play: Play, creature: Creature, areas: list[PlacedArea] | None = None) -> None:
    for placed in areas_met(play.game, creature) if areas is None else areas:
        if placed.ability is None:
            continue
        if play.game.scene.fight:
            play.draft.change_scene(areas=put(play.game.scene.areas, placed.but(struck=(*placed.struck, creature.id))))
        splashed = creature.id not in area_ruling(play.game, placed.area).caught
        owner = next((c.id for c in play.present([placed.owner or placed.area.caster])), 0)
        ability = replace(placed.ability, label=placed.name or "The area")
        use = Use(owner, placed.by, area=placed.area, tier=placed.tier, given=ability)
        play.then(Deal(use, (Blow(creature.id, splashed=splashed),)))


def rearm_areas(play: Play) -> None:
    areas = play.game.scene.areas
    if any(placed.struck for placed in areas):
        play.draft.change_scene(areas=tuple(placed.but(struck=()) for placed in areas))
