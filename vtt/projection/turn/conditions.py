"""A creature's conditions in words: what each does, where it comes from, and when it ends."""

from vtt.combat.wording import shown_in
from vtt.memo import memo
from vtt.model.abilities import abilities_of
from vtt.model.conditions import listed, own_rule, rule_for
from vtt.model.creature import Condition, Creature, Until
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.standing import standing
from vtt.projection.turn.describing import condition_text
from vtt.rules.ruleset import Ruleset
from vtt.tactics import wording
from vtt.view.board import ConditionView
from vtt.view.sheet import HeldView

_PLAIN_ICON = "mdi6.tag-outline"

_told = memo(512)(condition_text)


def condition_views(rules: Ruleset, creature: Creature, public: bool = False) -> tuple[ConditionView, ...]:
    """For the players, without secret conditions, notes or an ability's own words, which tell of a stat block."""
    views = []
    for condition in listed(rules, creature):
        rule = rule_for(rules, condition)
        if public:
            text = rule_for(rules, Condition(condition.name)).text
        else:
            details = (_details(cause) for cause in _causes(creature, condition))
            text = _joined(_told(rules, standing(creature), condition), *details)
        if not (public and rule.secret):
            views.append(ConditionView(shown_in(rules, condition), _icon(rules, condition), text))
    return tuple(views)


def held_views(game: Game, creature: Creature) -> tuple[HeldView, ...]:
    """For the GM, with the names of those that they come from."""
    rules, views = game.rules, []
    for condition in listed(rules, creature):
        shown, causes = shown_in(rules, condition), _causes(creature, condition)
        title, remove = f"{shown[:1].upper()}{shown[1:]}", f"Remove {shown}"
        if condition.name == rules.turns.concentration and (kept := abilities_of(rules, creature).get(condition.by)):
            title, remove = f"{title} on {kept.label}", f"End {kept.label}"
            text = _joined(_kept_up(game, creature, condition.by), ending(game, condition.until))
        else:
            told = _told(rules, standing(creature), condition)
            told = told.removesuffix(f"From {condition.origin.label}.").strip() if condition.origin else told
            text = _joined(told, *(part for cause in causes for part in _story(game, creature, cause, told)))
        views.append(HeldView(condition.name, title, _icon(rules, condition), text, remove))
    return tuple(views)


def ending(game: Game, until: Until | None) -> str:
    whose = find(game.scene.creatures, until.who) if until else None
    if until is None or whose is None or until.point or until.count > 1:
        return _timed(until)
    return f"Ends {'as' if until.moment == 'turn_start' else 'when'} {whose.name}'s turn {_edge(until.moment)}."


def _edge(moment: str) -> str:
    return "starts" if moment == "turn_start" else "is over"


def _icon(rules: Ruleset, condition: Condition) -> str:
    return rule_for(rules, condition).icon or _PLAIN_ICON


def _causes(creature: Creature, condition: Condition) -> list[Condition]:
    return [cause for cause in creature.conditions if cause.name == condition.name]


def _joined(*parts: str) -> str:
    return " ".join(filter(None, dict.fromkeys(parts)))


def _note(condition: Condition) -> str:
    return f"{condition.note.rstrip('.')}." if condition.note else ""


def _details(condition: Condition) -> str:
    return _joined(_note(condition), _timed(condition.until))


def _timed(until: Until | None) -> str:
    if until is None:
        return ""
    soon = "Ends with the round." if until.moment == "round_end" else "Ends within a round."
    return soon if until.count == 1 else f"Ends within {until.count} rounds."


def _story(game: Game, bearer: Creature, cause: Condition, told: str) -> tuple[str, ...]:
    home = game.home_of(cause.source or cause.maker)
    source = find(home.creatures, cause.source or cause.maker) if home else None
    name = source.name if source and source.id != bearer.id else ""
    ability = cause.origin.label if cause.origin else ""
    whose = f"{name}'s {ability}" if name and ability else name or ability
    dc = f", DC {cause.dc}" if cause.dc and _has_dc(game.rules, cause) and str(cause.dc) not in told else ""
    origin = f"From {whose}{dc}." if whose and whose not in told else f"DC {cause.dc}." * bool(dc)
    end = "Ends on leaving the area." if cause.area is not None else ending(game, cause.until)
    return _note(cause), origin, end


def _has_dc(rules: Ruleset, cause: Condition) -> bool:
    """Every condition of an ability's own remembers one, but few have a use for it."""
    rule = rule_for(rules, cause)
    follows = cause.origin.follow_ups.get(cause.name, ()) if cause.origin else ()
    return bool(rule.repeat or rule.dc or own_rule(cause) is None or any(each.against == "dc" for each in follows))


def _kept_up(game: Game, maker: Creature, key: str) -> str:
    scene, name = game.scene, game.rules.turns.concentration
    bearers: dict[str, dict[str, None]] = {}
    for other in scene.creatures:
        for held in other.conditions:
            if held.maker == maker.id and held.by == key and held.name != name:
                bearers.setdefault(held.name, {})[other.name] = None
    parts = [f"{held} ({', '.join(names)})" for held, names in bearers.items()]
    parts += ["its area"] * any(area.owner == maker.id and area.by == key for area in scene.areas)
    return f"It keeps up {wording.listed(parts)}." if parts else ""
