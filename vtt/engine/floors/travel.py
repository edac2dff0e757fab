"""Taking creatures through a link."""

import numpy as np

from vtt.advice.routes.finding import route
from vtt.advice.routes.provoking import zones
from vtt.combat.conditions.bonds import mount_of
from vtt.combat.play import Play
from vtt.engine.command import Command
from vtt.engine.floors.links import link_by_id
from vtt.engine.knowledge.explore import explore
from vtt.engine.play.move import Move, as_mover_knows, may_be_moved, may_move, past_any_free_move
from vtt.errors import Refusal
from vtt.geometry.squares import FEET_PER_SQUARE, Square, block
from vtt.geometry.walls import MOVEMENT
from vtt.model.creature import Creature
from vtt.model.draft import Draft, TrapNews, Walked
from vtt.model.game import Game
from vtt.model.links import Way, ways_from
from vtt.model.record import find
from vtt.model.stats import NOBODY
from vtt.model.tasks import Cross
from vtt.model.traits import traits
from vtt.resolution.movement.crossing import company, landed
from vtt.resolution.runner import need_quiet, playing, take_the_floor
from vtt.resolution.upkeep import keep_up
from vtt.tactics.barriers import barriers
from vtt.tactics.distance import apart
from vtt.tactics.ground import ground
from vtt.tactics.movement.space import free_square_near
from vtt.turns.fighters import in_fight
from vtt.turns.movement_cost import drag_cost, why_not_move
from vtt.turns.queries import spotlit


def gap_to(creature: Creature, way: Way) -> int:
    return apart(creature, NOBODY.but(at=way.here.at))


def is_beside(game: Game, creature: Creature, way: Way) -> bool:
    """Or on it, with no wall between."""
    if gap_to(creature, way) > 1:
        return False
    (x, y), near = way.here.at, [at for at in creature.squares if gap_to(NOBODY.but(at=at), way) <= 1]
    lines = np.array([(*at, x, y) for at in near]) + 0.5
    return way.here.at in near or not barriers(game.scene).blocked(lines, MOVEMENT).all()


def nearest_way(game: Game, creatures: list[Creature]) -> Way | None:
    """Of those that one of them stands on or beside. A secret one is taken only if there is no other as near."""
    movers = [mount_of(game, creature) or creature for creature in creatures]
    near = [(way, c) for way in ways_from(game.links, game.current) for c in movers if is_beside(game, c, way)]
    best = min(near, key=lambda each: (each[0].barred, gap_to(each[1], each[0]), each[0].link.secret), default=None)
    return best[0] if best else None


def party_here(game: Game) -> list[Creature]:
    """With what it has summoned, and without its dead."""
    alive = [c for c in game.scene.creatures if not traits(game.rules, c).gone]
    party = {c.id for c in alive if c.side == "party"}
    return [c for c in alive if c.id in party or c.summoner in party]


class Travel(Command, frozen=True):
    """Each pays for a square, and takes along what it carries. The GM follows, and so does the table after a hero."""

    who: tuple[int, ...]
    link: int | None = None  # by default the one that they stand on or beside
    back: bool = False  # from its far end
    walk: bool = False  # those who are further off walk up to it first
    dice: tuple[int, ...] = ()

    def run(self, draft: Draft) -> None:
        if not self.who:
            raise Refusal("None of the party is here.")
        floor, named = draft.game.current, [draft.creature(id) for id in self.who]
        need_quiet(draft)
        # An overruled question may have been holding some of them up on this very link.
        named = [now for each in named if (now := find(draft.game.scene_by_id(floor).creatures, each.id))]
        if not named:
            return
        draft.go_to(floor)
        way = self._way(draft, named)
        movers = _movers(draft.game, named, way)
        if self.walk and movers[1:] and in_fight(draft.game, movers[0].id):
            self._in_file(draft, movers, way)
            return
        if not take_the_floor(draft, movers[0].id):
            return
        for mover in movers:
            if self.walk:
                if not _walk_up(draft, draft.creature(mover.id), way):
                    return
            elif not is_beside(draft.game, mover, way):
                draft.against_rules(f"{mover.name} is not on or beside the {way.link.kind}.")
        draft.events[:] = [event for event in draft.events if not isinstance(event, Walked)]  # of a floor now left
        with playing(draft, self.dice) as play:
            play.then(*[_set_out(play, draft.creature(mover.id), way) for mover in movers])

    def _in_file(self, draft: Draft, movers: list[Creature], way: Way) -> None:
        """Each makes room for the next, as in a fight all must get right up to it."""
        for place, mover in enumerate(movers):
            before = draft.game = draft.game.at(way.here.scene)
            Travel((mover.id,), way.link.id, way.back, walk=True, dice=() if place else self.dice).run(draft)
            keep_up(draft, before.at(draft.game.current))
            if draft.scene.pending or draft.game.current != way.there.scene:
                return

    def _way(self, draft: Draft, named: list[Creature]) -> Way:
        game = draft.game
        way = nearest_way(game, named) if self.link is None else Way(link_by_id(game, self.link), self.back)
        if way is None or way.here.scene != game.current:
            who = "None of them is" if named[1:] else f"{named[0].name} is not"
            raise Refusal(f"{who} on or beside stairs, a ladder, a trapdoor or a portal.")
        if way.barred:
            draft.against_rules(f"There is no way back {way.words}.")
        goal = game.host_of(way.there.scene) or game.scene_by_id(way.there.scene)
        if goal.pending:
            raise Refusal(f"Answer this first, in {goal.name}: {goal.pending.prompt.text}")
        return way


def _movers(game: Game, named: list[Creature], way: Way) -> list[Creature]:
    """The nearest first. A rider's mount stands for it, and those whom another takes along are left out."""
    movers = {mover.id: mover for mover in (mount_of(game, each) or each for each in named)}
    brought = {each.id for mover in movers.values() for each in company(game, mover)[1:]}
    own = [mover for mover in movers.values() if mover.id not in brought] or [*movers.values()][:1]
    return sorted(own, key=lambda mover: gap_to(mover, way))


def _walk_up(draft: Draft, mover: Creature, way: Way) -> bool:
    """False if something has stopped it on the way."""
    before = draft.game
    if is_beside(before, mover, way):
        return True
    goal = _place_by(as_mover_knows(before, mover), mover, way)
    if goal is None:
        draft.against_rules(f"{mover.name} has no way to the {way.link.kind}.")
    if goal is None or goal == mover.at:
        return True
    told = len(draft.events)
    Move((mover.id,), (goal,)).run(draft)
    keep_up(draft, before)
    explore(draft, before)  # now, while it is still on this floor
    after = find(draft.scene.creatures, mover.id)
    halted = any(isinstance(event, TrapNews) or getattr(event, "cut_short", False) for event in draft.events[told:])
    return after is not None and after.at == goal and after.hp >= mover.hp and not (halted or draft.scene.pending)


def _place_by(game: Game, mover: Creature, way: Way) -> Square | None:
    """In a fight, the cheapest beside it. Otherwise as near as the others leave room for: they go through in file."""
    x, y = way.here.at
    if in_fight(game, mover.id):
        round_it = block((x - mover.span, y - mover.span), mover.span + 2)
        places = [at for at in round_it if game.scene.holds(at, mover.span) and is_beside(game, mover.but(at=at), way)]
    else:
        places = [at for at in [free_square_near(game, mover, (x, y))] if at is not None]
    if mover.at in places:
        return mover.at
    costs = [(found.feet, at) for at in places if (found := route(game, mover, (at,)))]
    return min(costs)[1] if costs else None


def _set_out(play: Play, mover: Creature, way: Way) -> Cross:
    game, provokes = play.game, list[int]()
    x, y = way.there.at
    if ground(game.scene_by_id(way.there.scene)).solid[y, x]:
        play.draft.against_rules(f"The other end of the {way.link.kind} is blocked.")
    if full := landed(game, company(game, mover), way.there) is None:
        why = f"There is no room for {mover.name} at the other end of the {way.link.kind}."
        if landed(game, company(game, mover), way.there, anywhere=True) is None:
            raise Refusal(why)
        play.draft.against_rules(why)
    feet = FEET_PER_SQUARE * drag_cost(game, mover)
    may_be_moved(play, mover)
    mover = past_any_free_move(play, mover, feet)
    if in_fight(game, mover.id):
        may_move(play, mover, why_not_move(play.game, mover, feet))
        provokes = [
            id for id, zone in zones(play.game, mover, (*mover.at, *mover.at)).items() if mover.at in zone.watched
        ]
    now = traits(play.rules, play.creature(mover.id))
    able = now.can_move, bool(now.speed), now.crawling
    return Cross(mover.id, way.link.id, way.back, mover.at, able, feet, tuple(provokes), anywhere=full)


class GoToCreature(Command, frozen=True):
    """The GM goes to its floor. So does the table's screen, for a hero whose turn it is."""

    id: int

    def run(self, draft: Draft) -> None:
        creature, home = draft.game.anyone(self.id), draft.game.home_of(self.id) or draft.scene
        draft.go_to(home.id)
        fight, is_hero = draft.scene.fight, creature.side == "party" and not creature.hidden
        if is_hero and fight and draft.game.shown in fight.floors and creature.id in spotlit(draft.game):
            draft.change_game(shown=home.id)

    @property
    def label(self) -> str:
        return "go to another floor"
