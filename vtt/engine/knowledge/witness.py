"""A command's events as the party saw them. What they could not see leaves no beat, and no gap."""

from collections.abc import Iterator

from vtt.combat.wording import shown_in
from vtt.model import events
from vtt.model.area import Area
from vtt.model.conditions import rule_for
from vtt.model.creature import Creature
from vtt.model.draft import Draft, Walked
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.story import Beat, BeatKind
from vtt.model.tasks import Down
from vtt.tactics.areas.catch import area_ruling
from vtt.tactics.knowledge.game import believed
from vtt.tactics.knowledge.ground import charted
from vtt.tactics.knowledge.map import known_squares
from vtt.tactics.sight.party import in_view, visible_ids

_PLAIN: dict[type, BeatKind] = {events.Dropped: "down", events.Revived: "rise"}


def witnessed(draft: Draft, before: Game) -> tuple[Beat, ...]:
    happened = [event for event in draft.events if isinstance(event, events.Happened)]
    if len(draft.game.scenes) > 1:
        happened = [event for event in happened if draft.as_it_was(event).current == draft.game.current]
    if not happened:
        return ()
    witness = _Witness(draft, before)
    return tuple(beat for event in happened for beat in witness.beats(event, draft.as_it_was(event)))


class _Witness:
    def __init__(self, draft: Draft, before: Game) -> None:
        self._before, self._after, self._then = before, draft.game, before
        self._walked = any(isinstance(event, Walked) for event in draft.events)
        waiting = before.scene.pending.stack if before.scene.pending else ()
        self._falling = {each.task.use.who for each in waiting if isinstance(each.task, Down)}

    def beats(self, event: events.Happened, then: Game) -> Iterator[Beat]:
        self._then = then
        if isinstance(event, events.BroughtDown):
            self._falling.add(event.who)
        elif event.who in self._falling and isinstance(event, events.Tested | events.Healed | events.Revived):
            yield from self._last_stand(event)
        else:
            yield from self._told(event)
        if isinstance(event, events.Dropped | events.Died | events.Revived):
            self._falling.discard(event.who)

    def _last_stand(self, event: events.Happened) -> Iterator[Beat]:
        """Whatever may keep it on its feet shows only if it does."""
        if isinstance(event, events.Revived) and (target := self._seen(event.who)):
            yield _beat("endure", None, target)

    def _told(self, event: events.Happened) -> Iterator[Beat]:
        then = self._then
        match event:
            case events.Shot():
                yield from self._attack(event)
            case events.Used(area=Area() as area, begun=False):
                yield from self._area(event, area)
            case events.Used():
                yield from self._use(event)
            case events.Tested():
                yield from self._test(event)
            case events.Foiled() if target := self._seen(event.who):
                yield _beat("foiled", self._seen(event.attacker), target)
            case events.Interrupted() if target := self._seen(event.who):
                yield _beat("condition", None, target).but(label="interrupted")
            case events.Harmed() if (target := self._seen(event.who)) and not target.has(then.rules.dying.dead):
                # What a foe's defences take off is part of its stat block.
                amount = event.lost if target.side == "party" else event.dealt
                yield _beat("damage", self._seen(event.source), target).but(amount=amount, types=event.types)
            case events.Healed() if event.amount and (target := self._seen(event.who)):
                yield _beat("heal", None, target).but(amount=event.amount if target.side == "party" else 0)
            case events.Wounded() if (target := self._seen(event.who)) and target.side == "party":
                field = then.rules.fields.get(then.rules.dying.wounds)
                yield _beat("wound", None, target).but(label=field.label if field else "wounds")
            case events.Died() if target := self._seen(event.who):
                earlier = find(self._before.scene.creatures, target.id)
                was_down = earlier is not None and earlier.hp <= 0 and target.id not in self._falling
                yield _beat("death", None, target).but(was_down=was_down)
            case events.ConditionGained(condition=condition) if target := self._seen(event.who):
                rule = rule_for(then.rules, condition)
                is_tally = rule.noun and condition.name in then.rules.dying.conditions
                if not (rule.secret or is_tally or condition.name == then.rules.dying.dead):
                    yield _beat("condition", None, target).but(label=shown_in(then.rules, condition), noun=rule.noun)
            case _ if type(event) in _PLAIN and (target := self._seen(event.who)):
                yield _beat(_PLAIN[type(event)], None, target)

    def _seen(self, id: int | None) -> Creature | None:
        """As it was then. Sight is worked out for that moment only where the command may have changed it."""
        creature, now = find(self._then.scene.creatures, id), find(self._after.scene.creatures, id)
        if creature is None or (now or creature).hidden:
            return None
        first, last = id in visible_ids(self._before), id in visible_ids(self._after)
        if creature.side == "party" or (first == last and not self._walked):
            return creature if first or last else None
        # One that gives itself away by what it does is seen to do it.
        stays = last and now is not None and now.at == creature.at
        return creature if stays or id in visible_ids(self._then) else None

    def _label(self, doer: Creature | None, deed: events.Deed) -> str:
        """The names in a foe's stat block are its own, unless its rolls are made in the open."""
        is_open = doer is not None and (deed.common or doer.side == "party" or self._then.rolls.open_rolls)
        return deed.label if is_open or deed.trap else ""

    def _attack(self, event: events.Shot) -> Iterator[Beat]:
        doer, target, deed = self._seen(event.who), self._seen(event.target), event.deed
        lurker = find(self._after.scene.creatures, event.who)
        if target is None and (doer is None or doer.side != "party"):
            return
        if lurker and lurker.hidden and not event.hit:
            return
        beat = _beat("attack", doer, target).but(reach=deed.reach if doer else "", types=deed.types if doer else ())
        beat = beat.but(look=deed.look if doer else "", trap=deed.trap)
        beat = beat.but(label="" if deed.weapon or deed.common else self._label(doer, deed))
        critical = event.hit and event.critical
        yield beat.but(success=event.hit, critical=critical, astray=event.astray) if target else beat

    def _use(self, event: events.Used) -> Iterator[Beat]:
        if (doer := self._seen(event.who)) is None:
            return
        label = self._label(doer, event.deed)
        targets = [seen for id in dict.fromkeys(event.targets) if id != doer.id and (seen := self._seen(id))]
        aimed: list[Creature | None] = [*targets] if targets or not (label or event.begun) else [None]
        for target in aimed:
            beat = _beat("begin" if event.begun else "use", doer, target)
            yield beat.but(label=label, reach=event.deed.reach, types=event.deed.types, look=event.deed.look)

    def _area(self, event: events.Used, area: Area) -> Iterator[Beat]:
        """It spreads as it would on the map that they know, and shows where they are looking."""
        game, doer = self._then, self._seen(event.who)
        seen, scene = visible_ids(game), game.scene
        if area.caster is not None and area.caster not in seen:
            if area.at is None:
                return
            area = area.but(caster=None)
        chart = charted(scene, in_view(game)) if scene.fog.mode == "sight" else known_squares(game)
        ruling = area_ruling(believed(game, seen), area)
        squares = sorted(s for s in ruling.squares | ruling.splash if chart is None or chart[s[1], s[0]])
        lurker = find(self._after.scene.creatures, event.who)
        if not squares or (doer is None and lurker and lurker.hidden):
            return
        middle = sum(x for x, _ in squares) / len(squares) + 0.5, sum(y for _, y in squares) / len(squares) + 0.5
        whole = len(squares) == len(ruling.squares | ruling.splash)
        yield _beat("use", doer, None).but(
            at=area.at if area.at and whole else middle,
            squares=tuple(squares),
            shape=area.shape,
            look=event.deed.look,
            types=event.deed.types,
            reach=event.deed.reach if doer else "",
            label=self._label(doer, event.deed),
            critical=event.critical and all(map(self._seen, event.targets)),
            astray=event.astray,
            trap=event.deed.trap,
        )

    def _test(self, event: events.Tested) -> Iterator[Beat]:
        roller = self._seen(event.who)
        if roller is None or event.kind == "attack":
            return
        label = self._label(roller, events.Deed(event.label, common=event.common))
        if event.cause and event.cause == self._then.rules.turns.concentration:
            yield _beat("concentration", None, roller).but(success=event.success)
            return
        if event.kind in ("save", "defence"):
            kind: BeatKind = "save" if event.kind == "save" else "defence"
            yield _beat(kind, None, roller).but(label=label, success=event.success)
            return
        target = self._seen(event.target)
        # A search that names an unseen creature, or a foe's roll to keep out of sight, would tell of it.
        if label and (target or event.target is None):
            other = None if target is None or target.id == roller.id else target
            yield _beat("check", roller, other).but(label=label, success=event.success)


def _beat(kind: BeatKind, doer: Creature | None, target: Creature | None) -> Beat:
    return Beat(
        kind,
        who=doer.id if doer else None,
        target=target.id if target else None,
        source=doer.centre if doer else None,
        at=target.centre if target else None,
    )
