"""Carrying the party from scene to scene."""

from vtt.engine.checks import check_square
from vtt.engine.command import Command
from vtt.engine.creatures.roster import admit_group, dismiss
from vtt.errors import Refusal
from vtt.geometry.squares import Square
from vtt.model.creature import Creature
from vtt.model.draft import Draft
from vtt.model.game import Game
from vtt.model.scene import Scene


def travellers(game: Game, scene: Scene) -> list[Creature]:
    """Those of a scene's party who have no namesake in the current scene's, with whatever they ride or carry."""
    here = {creature.name for creature in game.scene.creatures if creature.side == "party"}
    party = [creature for creature in scene.creatures if creature.side == "party" and creature.name not in here]
    ids, mounts = {creature.id for creature in party}, {creature.carried_by for creature in party}
    friends = [c for c in scene.creatures if c.side == "npc" and (c.id in mounts or c.carried_by in ids)]
    return party + friends


def party_elsewhere(game: Game) -> list[Creature]:
    return [creature for scene in game.scenes if scene.id != game.current for creature in travellers(game, scene)]


class BringParty(Command, frozen=True):
    """The party leaves the other scenes and gathers round a square of this one, with its wounds and conditions."""

    at: Square
    source: int | None = None  # only from this scene

    def run(self, draft: Draft) -> None:
        check_square(draft.scene, self.at)
        here, brought = draft.game.current, False
        for scene in draft.game.scenes:
            group = travellers(draft.game, scene) if scene.id != here and self.source in (None, scene.id) else []
            if group:
                draft.go_to(scene.id)
                for creature in group:
                    dismiss(draft, creature.id)
                draft.go_to(here)
                admit_group(draft, [creature.but(at=self.at) for creature in group], (0, 0))
                brought = True
        if not brought:
            raise Refusal("None of the party is in another scene.")
