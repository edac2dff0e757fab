"""Playing on without a picture that was damaged."""

from vtt.model.creature import Creature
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
        bare = {c.id: mend for c in scene.creatures if (mend := _mended(game, c)) is not c}
        if bare:
            mended = mended.but(creatures=tuple(bare.get(c.id, c) for c in scene.creatures))
            warnings += [f"The picture of {c.name} is damaged and was left out." for c in bare.values()]
        if mended is not scene:
            game = game.with_scene(mended)
    if lost := [handout for handout in game.table.handouts if handout.picture not in game.pictures]:
        kept = without(game.table.handouts, (handout.id for handout in lost))
        shown = game.table.handout if find(kept, game.table.handout) else None
        game = game.but(table=game.table.but(handouts=kept, handout=shown))
        warnings += [f"The handout {handout.name} is damaged and was left out." for handout in lost]
    return game, tuple(warnings)


def _mended(game: Game, creature: Creature) -> Creature:
    if creature.true_form and (form := _mended(game, creature.true_form)) is not creature.true_form:
        creature = creature.but(true_form=form)
    if creature.forms and (forms := {key: _mended(game, f) for key, f in creature.forms.items()}) != creature.forms:
        creature = creature.but(forms=forms)
    return creature.but(picture="") if creature.picture and creature.picture not in game.pictures else creature
