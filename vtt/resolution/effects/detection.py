"""Hiding, and being found."""

from vtt.combat.conditions.lifetime import lose
from vtt.combat.facts.situation import Situation
from vtt.combat.play import Play
from vtt.model.conditions import causes, held, rule_for
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.stats import number
from vtt.model.traits import traits
from vtt.resolution.effects.context import Doing
from vtt.rules.effects import Do
from vtt.tactics.cover.grades import cover
from vtt.tactics.distance import distance
from vtt.tactics.sight.sees import sees


def _could_see(game: Game, observer: Creature, hider: Creature) -> bool:
    return sees(game, observer, hider.but(detection={}))


def _has_clear_view(game: Game, observer: Creature, hider: Creature) -> bool:
    rules = game.rules.grid.cover
    slight = ("none", rules.lower) if rules.hides_behind == "higher" else ("none",)
    if rules.hides_if and Situation(game, observer, hider).holds(rules.hides_if):
        return False
    return _could_see(game, observer, hider) and cover(game, observer, hider).grade in slight


def hide(doing: Doing, effect: Do) -> None:
    """From each enemy that has no clear view of it. With `roll`, the check must reach that for each of them."""
    play, game, subject = doing.play, doing.play.game, doing.subject
    enemies = [c for c in game.scene.creatures if c.opposes(subject) and not traits(play.rules, c).gone]
    fooled = [c for c in enemies if c.id in subject.detection or not _has_clear_view(game, c, subject)]
    nobody = "nobody: the check is too low" if fooled else "nobody: all have a clear view"
    fooled = [c for c in fooled if doing.use.total >= number(play.rules, c, effect.roll) or not effect.roll]
    play.change(subject.id, detection={c.id: subject.detection.get(c.id, "unobserved") for c in fooled})
    play.say(f"{subject.name} is hidden from {', '.join(c.name for c in fooled) or nobody}.")


def sneak(doing: Doing, effect: Do) -> None:
    """Those from whom it was hidden lose track of it if its check reaches `roll`.

    They see it if they have a clear view, or if the check falls short by `level`.
    """
    play, game, subject = doing.play, doing.play.game, doing.subject
    watchers = play.present(subject.detection)
    margins = {c.id: doing.use.total - number(play.rules, c, effect.roll) for c in watchers}
    seeing = {c.id for c in watchers if _has_clear_view(game, c, subject)}
    seeing |= {c.id for c in watchers if margins[c.id] <= -doing.amount(effect.level) and _could_see(game, c, subject)}
    sneaked = play.change(
        subject.id, detection={id: "undetected" if n >= 0 else "unobserved" for id, n in margins.items()}
    )
    for watcher in watchers:
        verb = "sees" if watcher.id in seeing else "loses track of" if margins[watcher.id] >= 0 else "hears"
        play.say(f"{watcher.name} {verb} {subject.name}.", secret=True)
    _observed(play, sneaked, seeing)


def search(doing: Doing, effect: Do) -> None:
    play, subject, feet = doing.play, doing.subject, doing.amount(effect.level or "120", "Search")
    for other in play.game.scene.creatures:
        state = other.detection.get(subject.id)
        if not state or (effect.do == "notice" and state != "undetected") or distance(play.game, subject, other) > feet:
            continue
        if doing.use.total < max((c.dc for c, rule in causes(play.rules, other) if rule.hides), default=0):
            continue
        if doing.situation.at(other.but(detection={})).holds(effect.finds):
            play.say(f"{subject.name} {'finds' if effect.do == 'reveal' else 'senses'} {other.name}.")
            if effect.do == "reveal":
                _observed(play, other, {subject.id})
            else:
                play.change(other.id, detection={**other.detection, subject.id: "unobserved"})


def unhide(play: Play, who: int) -> Creature:
    """It comes onto the players' map."""
    if play.creature(who).hidden:
        play.say(f"{play.change(who, hidden=False).name} is no longer hidden.")
    return play.creature(who)


def give_away(play: Play, who: int, target: int | None) -> None:
    """An attack is noticed by its target, and by everyone who has a line of sight."""
    attacker = unhide(play, who)
    observers = play.present(attacker.detection)
    _observed(play, attacker, {c.id for c in observers if c.id == target or _could_see(play.game, c, attacker)})


def look_round(play: Play, who: int) -> None:
    """After a move, it sees the hiders that nothing conceals from it any longer."""
    mover = play.creature(who)
    for other in play.game.scene.creatures:
        hiding = who in other.detection and any(rule.hides for _, rule in held(play.rules, other))
        if hiding and _has_clear_view(play.game, mover, other):
            play.say(f"{mover.name} sees {other.name}.")
            _observed(play, other, {who})


def _observed(play: Play, hider: Creature, by: set[int]) -> None:
    if (
        by
        and not play.change(hider.id, detection={id: s for id, s in hider.detection.items() if id not in by}).detection
    ):
        lose(play, hider.id, lambda condition: rule_for(play.rules, condition).hides)
