"""Moving: free out of a fight, and paid for in one."""

from itertools import pairwise

from vtt import limits
from vtt.advice.allowed import why_busy
from vtt.advice.routes.finding import fearless, paying, route, why_no_way
from vtt.advice.routes.formation import group_routes
from vtt.advice.routes.provoking import provoked_between
from vtt.advice.routes.step_costs import feared_by
from vtt.combat.conditions.bonds import mount_of
from vtt.combat.conditions.lifetime import lose
from vtt.combat.play import Play
from vtt.engine.command import Command
from vtt.engine.play.marching import stopped_by_traps
from vtt.engine.play.unseen_blockers import queued, with_strangers
from vtt.errors import Refusal
from vtt.geometry.squares import Square
from vtt.model.conditions import rule_for
from vtt.model.creature import Creature
from vtt.model.draft import Draft
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.tasks import Pace, Walk
from vtt.model.traits import free_move, traits
from vtt.resolution.acting import give_opening
from vtt.resolution.movement.forced import vertical
from vtt.resolution.runner import need_quiet, playing, take_the_floor
from vtt.tactics.distance import distance
from vtt.tactics.ground import ground
from vtt.tactics.movement.space import crowding
from vtt.tactics.movement.steps import steps
from vtt.tactics.rulings import Route, Step
from vtt.tactics.sight.party import as_party_knows, knowing_only, visible_ids
from vtt.turns.fighters import in_fight
from vtt.turns.movement_cost import close_move, drag_cost, why_not_move, with_move_closed
from vtt.turns.swimming import why_not_go
from vtt.turns.underway import interrupt


def as_mover_knows(game: Game, mover: Creature) -> Game:
    """The party moves by what it knows. A preview must too, or it would not show the move that is made."""
    if mover.side != "party":
        return game
    known = as_party_knows(game)
    return known if find(known.scene.creatures, mover.id) else knowing_only(game, visible_ids(game) | {mover.id})


class Move(Command, frozen=True):
    """The first creature goes through the waypoints, and the others keep their places round it."""

    who: tuple[int, ...]
    waypoints: tuple[Square, ...]
    safest: bool = False
    new_action: bool = False  # where each move is an action of its own, don't go on with the last one
    dice: tuple[int, ...] = ()

    def run(self, draft: Draft) -> None:
        if not self.who or not self.waypoints:
            raise Refusal("A move needs a creature and a square.")
        if not all(map(draft.scene.holds, self.waypoints)):
            raise Refusal("That is off the map.")
        need_quiet(draft)
        ids = list(dict.fromkeys((mount_of(draft.game, c) or c).id for c in map(draft.creature, self.who)))
        if not take_the_floor(draft, ids[0]):
            return
        with playing(draft, self.dice) as play:
            movers, afresh = map(draft.creature, ids), self.new_action and draft.rules.movement.lasts == "move"
            ways = self._routes(draft, [with_move_closed(mover) if afresh else mover for mover in movers])
            walks = [self._set_out(play, draft.creature(id), way) for id, way in ways.items() if way.steps]
            play.then(*stopped_by_traps(play.game, queued(play.game, walks)))

    def _routes(self, draft: Draft, movers: list[Creature]) -> dict[int, Route]:
        game = as_mover_knows(draft.game, movers[0])
        if len(movers) > 1:
            ways = {id: way for id, way in group_routes(game, movers, self.waypoints).items() if way}
            if not ways:
                raise Refusal(why_no_way(game, movers[0], self.waypoints))
            for mover in movers:
                if mover.id not in ways and mover.carried_by is None:
                    draft.say(f"{mover.name} has no way there.", secret=mover.hidden)
            return ways
        way = route(game, movers[0], self.waypoints, safest=self.safest)
        if way is None:
            why = why_no_way(game, movers[0], self.waypoints)
            way = route(game, fearless(game, movers[0]), self.waypoints, safest=self.safest, share=True)
            way = way or _straight_there(game, movers[0], self.waypoints[-1])
            if way is None:
                raise Refusal(why)
            draft.against_rules(why)
        return {movers[0].id: way}

    def _set_out(self, play: Play, mover: Creature, way: Route) -> Walk:
        fighting, overruled = in_fight(play.game, mover.id), may_be_moved(play, mover)
        if way.forfeits:
            mover = _without_free_move(play, mover, way.feet, why_not_go(play.game, paying(play.game, mover), way))
        paces = [Pace(s.to, s.cost, s.diagonal, squeezing=s.squeezing) for s in way.steps]
        if fighting:
            # A square that the GM lets it stop in takes no check.
            shared = {other.id for other in crowding(play.game, mover.but(at=way.path[-1])) if play.draft.forced}
            paces = [
                pace.but(provokes=step.provokes, forces=None if step.forces in shared else step.forces)
                for pace, step in zip(paces, way.steps, strict=True)
            ]
            forcing = any(pace.forces is not None for pace in paces)
            if play.rules.movement.lasts == "move" and (self.new_action or forcing):
                close_move(play, mover.id)
            overruled = may_move(play, mover, why_not_go(play.game, play.creature(mover.id), way))
        known = with_strangers(play.game, mover, paces, fighting) if mover.side == "party" else paces
        return _walk(play.game, mover, known).but(bumps=len(known) < len(paces), overruled=overruled)


def past_any_free_move(play: Play, mover: Creature, feet: float) -> Creature:
    """A longer move is an ordinary one."""
    if not 0 < free_move(play.rules, mover) < feet:
        return mover
    return _without_free_move(play, mover, feet, why_not_move(play.game, paying(play.game, mover), feet))


def _without_free_move(play: Play, mover: Creature, feet: float, why_not_paid: str) -> Creature:
    free, length = free_move(play.rules, mover), play.rules.grid.length
    if why_not_paid:
        too_far = f"That takes {length(feet)}, and {mover.name}'s free move is {length(free)}."
        play.draft.against_rules(too_far if feet > free else f"{mover.name}'s free move doesn't take it there.")
    lose(play, mover.id, lambda condition: rule_for(play.rules, condition).free_move, quiet=True, hooks=False)
    return play.creature(mover.id)


def _walk(game: Game, mover: Creature, paces: list[Pace]) -> Walk:
    now = traits(game.rules, mover)
    return Walk(mover.id, tuple(paces), mover.at, (now.can_move, bool(now.speed), now.crawling), mover.at)


def _straight_there(game: Game, mover: Creature, to: Square) -> Route | None:
    """For the GM who overrules walls and enemies. It must still fit where it lands."""
    there = mover.but(at=to, squeezing=False)
    if not steps(game.scene, there.span).fits(to):
        return None
    feet = distance(game, Creature(0, "", mover.at), Creature(0, "", to))
    return Route(mover.at, (Step(to, feet, feet),), forfeits=0 < free_move(game.rules, mover) < feet)


def may_be_moved(play: Play, mover: Creature) -> bool:
    """Whether the GM had to overrule."""
    if bodiless := traits(play.rules, mover).bodiless:
        play.draft.against_rules(f"{mover.name} has no body, and can't be moved.")
    return bodiless


def may_move(play: Play, mover: Creature, why_not: str) -> bool:
    """Whether the GM had to overrule."""
    if why := why_busy(play.game, mover) or why_not:
        play.draft.against_rules(why)
    interrupt(play, mover.id, "moves")
    give_opening(play, mover.id)
    return bool(why)


class Elevate(Command, frozen=True):
    """To this height above the ground. In a fight it is paid for, twice over by one who has no speed for it."""

    who: int
    feet: int

    def run(self, draft: Draft) -> None:
        if abs(self.feet) > limits.FEET:
            raise Refusal(f"A height is at most {limits.FEET} ft.")
        need_quiet(draft)
        id = (mount_of(draft.game, draft.creature(self.who)) or draft.creature(self.who)).id
        if draft.creature(id).elevation == self.feet or not take_the_floor(draft, id):
            return
        with playing(draft) as play:
            mover = draft.creature(id)
            self._check(play, mover)
            mover = past_any_free_move(play, mover, sum(pace.feet for pace in self._paces(draft.game, mover)))
            paces = self._paces(draft.game, mover)
            if in_fight(draft.game, id):
                away = mover.but(elevation=max(mover.elevation, self.feet, key=abs))  # at its speed off the ground
                may_move(play, mover, why_not_move(draft.game, away, sum(pace.feet for pace in paces)))
                levels = [mover, *(mover.but(elevation=pace.elevation) for pace in paces)]
                foes = [provoked_between(draft.game, *step) for step in pairwise(levels)]
                paces = [pace.but(provokes=provokes) for pace, provokes in zip(paces, foes, strict=True)]
            play.then(_walk(draft.game, mover, paces).but(overruled=True))

    def _paces(self, game: Game, mover: Creature) -> list[Pace]:
        now, upward = traits(game.rules, mover), game.rules.movement.climb_cost
        slow = 1 if now.flies or now.climbs or now.swims or "burrow" in mover.speeds else 2
        slow = max(slow, upward if now.flies and self.feet > mover.elevation else 1)
        return [pace.but(feet=pace.feet * slow * drag_cost(game, mover)) for pace in vertical(mover, self.feet)]

    def _check(self, play: Play, mover: Creature) -> None:
        game, there, (x, y) = play.game, mover.but(elevation=self.feet), mover.at
        may_be_moved(play, mover)
        dives = traits(play.rules, mover).swimming or ground(game.scene).water[y, x]
        if self.feet < min(0, mover.elevation) and not (dives or mover.speeds.get("burrow")):
            play.draft.against_rules(f"{mover.name} can't burrow.")
        if others := crowding(game, there):
            play.draft.against_rules(f"{others[0].name} is in the way.")
        for condition, source in feared_by(game, mover):
            if distance(game, there, source) < distance(game, mover, source):
                play.draft.against_rules(f"{mover.name} is {condition} and can't go closer to {source.name}.")
