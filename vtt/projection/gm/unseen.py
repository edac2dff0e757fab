"""Why a creature is missing from the players' map, for the GM."""

import math

from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.traits import traits
from vtt.projection.shading import whose_eyes
from vtt.tactics.sight.party import eyes_of, visible_ids, watchers
from vtt.tactics.sight.sees import in_line_of_sight, why_unseen


def why_not_shown(game: Game, creature: Creature) -> str:
    """Empty if the players see it."""
    only = whose_eyes(game)
    if creature.id in visible_ids(game, only):
        return ""
    return f"The players don't see it. {_reason(game, creature, watchers(game, only))}".strip()


def _reason(game: Game, creature: Creature, party: tuple[Creature, ...]) -> str:
    scene = game.scene
    if creature.hidden:
        return "You have hidden it."
    plain = not (creature.detection or traits(game.rules, creature).invisible)
    if plain and scene.fog.mode == "hand":
        return "You have not revealed its square."
    if not party:
        return "None of the party is here to look."
    # One who has a clear line has the reason that the map doesn't show.
    nearest = sorted(party, key=lambda each: math.dist(each.centre, creature.centre))
    viewer = next((each for each in nearest if in_line_of_sight(scene, eyes_of(each), creature)), nearest[0])
    return why_unseen(game, viewer, creature) or "It is lit only by a light that they don't know of."
