"""What Next does."""

from vtt.combat.play import Play
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.tasks import Moment
from vtt.tactics.space import crowding
from vtt.turns.cycle import begin_turns, end_turns
from vtt.turns.order import eligible, followers, in_fight, on_the_floor, on_turn, phase_of, sits_out, waiting


def pass_turn(play: Play, who: int | None) -> None:
    game, fight = play.game, play.fight
    if not fight.order:
        play.say("Nobody is in the fight.")
        return
    if who is not None:
        name, who = play.creature(who).name, followers(game).get(who, who)
        if not in_fight(game, who):
            play.draft.against_rules(f"{name} is not in the fight.")
            who = None
    if phase_of(game):
        _pass_in_phase(play, who)
        return
    _check_spaces(play, fight.acting)
    able = on_turn(game)
    if not fight.acting and able and who is None:
        begin_turns(play, able[:1], quiet=len(able) == 1)
        if len(able) == 1:
            play.then(*(Moment("turn_end", id) for id in play.fight.acting), Moment("advance"))
        return
    if who is not None and (why := why_not_next(game, who)):
        play.draft.against_rules(why)
    end_turns(play, fight.acting)
    if who is not None and who in fight.done + fight.acting:
        if any(not sits_out(game, c) for c in play.present(slot.id for slot in waiting(game))):
            play.then(Moment("reopen", who))
        else:
            play.then(*(Moment("idle_turn", slot.id) for slot in waiting(game)))
    play.then(Moment("advance", who if why_not_next(game, who) or game.rules.turns.scheduler == "free" else None))


def why_not_next(game: Game, who: int | None) -> str:
    """Why this creature can't have the next turn of a list or of a free order."""
    fight = game.scene.fight
    if fight is None or who is None:
        return ""
    name = game.scene.creature(who).name
    if sits_out(game, game.scene.creature(who)):
        return f"{name} can't take a turn now."
    idle = tuple(slot.id for slot in fight.order if (c := find(game.scene.creatures, slot.id)) and sits_out(game, c))
    over = fight.but(acting=(), done=fight.done + fight.acting + idle)
    after = game.with_scene(game.scene.but(fight=over))
    if not waiting(after):
        if game.rules.turns.scheduler == "free":
            return ""
        after = game.with_scene(game.scene.but(fight=over.but(done=idle)))
    elif who in fight.done + fight.acting:
        return f"{name} has had a turn this round."
    choices = eligible(after)
    return "" if who in choices or not choices else f"{game.scene.creature(choices[0]).name} comes before {name}."


def _pass_in_phase(play: Play, who: int | None) -> None:
    fight, phase = play.fight, phase_of(play.game)
    if phase and phase.one_by_one:
        others = [c.id for c in play.present(fight.acting) if c.id != fight.picked and not sits_out(play.game, c)]
        if who in others or (fight.picked is not None and others and who is None):
            for creature in play.present(id for id in on_the_floor(play.game) if id != who):
                play.say(f"{creature.name}'s turn ends.")
                end_turns(play, [creature.id])
                play.change_fight(opening_given=True)
            play.then(Moment("pick", who))
            return
        if who is not None and who in (*fight.done, fight.picked) and others:
            play.draft.against_rules(f"{play.creature(who).name} has had a turn in this phase.")
    elif phase and phase.turns and who in fight.acting:
        play.say(f"{play.creature(who).name} may act now: this phase has no order.")
        return
    _check_spaces(play, fight.acting)
    end_turns(play, fight.acting)
    play.then(Moment("next_phase"), Moment("pick", who))


def _check_spaces(play: Play, ids: tuple[int, ...]) -> None:
    for creature in play.present(ids) if play.rules.grid.passing.end_turn_only else ():
        if creature.so_far.moved and (others := crowding(play.game, creature)):
            play.draft.against_rules(f"{creature.name} can't end a turn in {others[0].name}'s space.")
