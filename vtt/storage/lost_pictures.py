"""Playing on without a picture that was damaged."""

from vtt.model.game import Game
from vtt.model.record import find, without


def without_pictures(game: Game) -> tuple[Game, tuple[str, ...]]:
    """The game with no mention of pictures that it doesn't hold, and a warning for each loss."""
    warnings = []
    for scene in game.scenes:
        mended = scene
        if scene.backdrop and scene.backdrop.picture not in game.pictures:
            mended = mended.but(backdrop=None)
            warnings.append(f"The map picture of {scene.name} is damaged and was left out. All else is there.")
        bare = {c.id: c for c in scene.creatures if c.picture and c.picture not in game.pictures}
        if bare:
            mended = mended.but(creatures=tuple(c.but(picture="") if c.id in bare else c for c in scene.creatures))
            warnings += [f"The picture of {c.name} is damaged and was left out." for c in bare.values()]
        if mended is not scene:
            game = game.with_scene(mended)
    if lost := [handout for handout in game.table.handouts if handout.picture not in game.pictures]:
        kept = without(game.table.handouts, (handout.id for handout in lost))
        shown = game.table.handout if find(kept, game.table.handout) else None
        game = game.but(table=game.table.but(handouts=kept, handout=shown))
        warnings += [f"The handout {handout.name} is damaged and was left out." for handout in lost]
    return game, tuple(warnings)
