"""The game as a creature knows it, and as it would be once a step is paid for. No die has a say in it."""

from vtt.advice.routes.paid_for import suppose_walk
from vtt.combat.play import Play
from vtt.combat.rolls.plans import Plan
from vtt.combat.triggers import emit
from vtt.geometry.squares import Square
from vtt.model.creature import Creature
from vtt.model.draft import Draft
from vtt.model.events import Attacked
from vtt.model.game import Game
from vtt.model.record import find, without
from vtt.model.traits import hostile, is_down, lingers, traits
from vtt.resolution.acting import charge
from vtt.resolution.runner import run
from vtt.tactics.rulings import Route
from vtt.tactics.sight.sees import sees
from vtt.turns.fighters import fighters, fighters_here
from vtt.turns.order import as_if_begun, may_begin


def as_known(game: Game, who: Creature) -> Game:
    """Without the enemies that it has lost track of or can't see for magic. One round a corner, it has heard."""
    unknown = [c.id for c in game.scene.creatures if c.opposes(who) and not _is_known(game, who, c)]
    scene = game.scene
    areas = tuple(a for a in scene.areas if a.area.caster not in unknown and (who.side == "foe" or not a.hidden))
    if unknown or len(areas) < len(scene.areas):
        left = (c.but(carried_by=None) if c.carried_by in unknown else c for c in without(scene.creatures, unknown))
        fight = scene.fight and scene.fight.but(
            order=without(scene.fight.order, unknown),
            acting=tuple(id for id in scene.fight.acting if id not in unknown),
            declared=tuple(use for use in scene.fight.declared if use.who not in unknown),
        )
        game = game.with_scene(scene.but(creatures=tuple(left), areas=areas, fight=fight))
    if game.scene.fight and may_begin(game, who.id):
        game = game.with_creature(as_if_begun(game, who))
        fight = game.scene.fight
        game = game.with_scene(game.scene.but(fight=fight and fight.but(acting=(*fight.acting, who.id))))
    return game


def _is_known(game: Game, who: Creature, other: Creature) -> bool:
    if other.hidden or who.id in other.detection:
        return False
    return not traits(game.rules, other).invisible or sees(game, who, other)


def enemies_of(game: Game, who: Creature) -> list[Creature]:
    """Those of the fight who still stand or, if there are none, who will get up again by themselves."""
    present = [c for c in fighters_here(game) if hostile(game.rules, who, c) and _is_there(game, c)]
    return [c for c in present if c.hp > 0] or [c for c in present if lingers(game.rules, c)]


def enemies_elsewhere(game: Game, who: Creature) -> dict[int, Creature]:
    """For each other floor of the fight, one that it knows to be standing there."""
    enemies = (c for c in fighters(game) if hostile(game.rules, who, c) and not is_down(game.rules, c))
    known = (c for c in enemies if not (c.hidden or who.id in c.detection))
    return {home.id: c for c in known if (home := game.home_of(c.id)) and home.id != game.current}


def allies_of(game: Game, who: Creature) -> list[Creature]:
    """With itself."""
    return [c for c in game.scene.creatures if not c.opposes(who) and _is_there(game, c)]


def _is_there(game: Game, creature: Creature) -> bool:
    now = traits(game.rules, creature)
    return not (now.gone or now.away)


def after_walking(game: Game, who: Creature, to: Square, feet: float, way: Route | None = None) -> Game:
    play = Play(Draft(game))
    suppose_walk(play, who.id, to, feet, way)
    return _with_what_follows(play, who.id) if who.conditions else play.game  # one may let it move or act, not both


def after_attacking(plan: Plan) -> Game:
    """With what any such attack brings about, whether or not it hits, such as an empty gun."""
    play = Play(Draft(after_paying(plan)))
    play.change(plan.who.id, so_far=play.creature(plan.who.id).so_far.but(run=()))
    emit(play, Attacked(plan.who.id, plan.label, plan.use.target), plan.use)
    return _with_what_follows(play, plan.who.id)


def _with_what_follows(play: Play, who: int) -> Game:
    before = play.game
    if play.following:
        play.unattended = True
        run(play)
    return play.game if play.game.dice_rolled == before.dice_rolled and find(play.game.scene.creatures, who) else before


def after_paying(plan: Plan) -> Game:
    play = Play(Draft(plan.game))
    charge(play, plan)
    if plan.use.weapon is not None:
        play.change(plan.who.id, last_weapon=plan.use.weapon)
    return play.game
