"""The party at a glance, and the rolls that a group can be asked for."""

from vtt.advice.choices import new_use
from vtt.combat.rolls.plans import Plan
from vtt.model.creature import Creature
from vtt.model.floors import beside, party_and_allies
from vtt.model.game import Game
from vtt.projection.turn.conditions import held_views
from vtt.projection.turn.defences import fields_in, figure, has_defence, own_saves, passive_fields, searching
from vtt.projection.turn.sheet import entry_of
from vtt.projection.turn.view import field_meters
from vtt.rules.harm import FieldRule
from vtt.rules.ruleset import Ruleset
from vtt.turns.limits import slots_left, uses_left
from vtt.view.sheet import Entry, Member, PartyView, Section

_MOST_COLUMNS = 3
_SCORE = 5  # a field that is this high for everyone is no bonus

Column = tuple[str, str, bool]  # its heading, its formula, and whether that is a bonus


def party_view(game: Game, most: int) -> PartyView:
    """The party, those of it who are on other floors too, and then its allies."""
    members = sorted(party_and_allies(game), key=lambda c: (c.side != "party", c.name))
    columns = _columns(game.rules, any(c.dr for c in members))
    shown = tuple(_member(game, c, columns) for c in members[:most])
    return PartyView(tuple(name for name, _, _ in columns), shown, len(members) - len(shown))


def checks(rules: Ruleset) -> list[str]:
    """The fields that could be added to a roll: not scores, counts, saves or things that run down."""
    saves = {save.label for save in rules.saves.values()}
    counts = [text for rule in rules.fields.values() for text in (rule.meter, rule.times)]
    counts += (pool.amount for pool in rules.pools.values())
    limits = {key for text in counts for key in fields_in(rules, text)}

    def is_bonus(rule: FieldRule) -> bool:
        worked_out = rule.derived or rule.best_of or rule.least_of or rule.by_field or rule.times
        small = isinstance(rule.default, int) and rule.default < _SCORE and not (rule.default and rule.help)
        plain = small or rule.default in rules.fields
        other = worked_out or rule.meter or rule.gear or rule.label in saves
        return rule.type == "number" and plain and not other

    others = {*limits, *fields_in(rules, rules.attack.against)}
    return [key for key, rule in rules.fields.items() if is_bonus(rule) and key not in others]


def _columns(rules: Ruleset, armoured: bool) -> list[Column]:
    """What a GM needs without asking: how hard each is to hurt, and how much it notices."""
    if has_defence(rules, "party"):
        found = [(rules.attack.defence_name, rules.attack.against, False)]
    else:
        found = [(name, roll, True) for name, roll in own_saves(rules, "party").items()]
    found += [(rules.damage.dr_name, "dr", False)] * armoured
    noticing = [(rules.fields[key].label, key, False) for key in passive_fields(rules)]
    return (found + (noticing or [(rules.fields[key].label, key, True) for key in searching(rules)]))[:_MOST_COLUMNS]


def _member(game: Game, creature: Creature, columns: list[Column]) -> Member:
    rules, there = game.rules, beside(game, creature.id)
    away = there.current != game.current
    slots = (
        f"{rules.tier_name[:1].upper()}{tier} {left}/{most}"
        for tier, (left, most) in enumerate(zip(slots_left(creature), creature.slots, strict=True), 1)
        if most
    )
    lists = {
        "Floor": there.scene.name if away else "",
        "Slots": " · ".join(slots),
        **{
            meter.name: f"{meter.left}/{meter.most}" if rules.fields[meter.key].meter else meter.text
            for meter in field_meters(rules, creature)
        },
        "Conditions": ", ".join(each.title for each in held_views(there, creature)),
    }
    sections = [Section("words", title, (Entry(text),), runs_on=True) for title, text in lists.items() if text]
    if not away and (spendable := _spendable(game, creature)):
        sections.append(Section("chips", "", spendable, runs_on=True))
    figures = tuple(figure(rules, creature, text, signed=signed) for _, text, signed in columns)
    return Member(creature.id, creature.name, creature.hp, creature.max_hp, creature.temp_hp, figures, tuple(sections))


def _spendable(game: Game, creature: Creature) -> tuple[Entry, ...]:
    """Everyone's own stock for a rest, such as Hit Dice."""
    keys = (k for k, a in game.rules.actions.items() if a.timing == "gm" and a.uses and creature.side in a.sides)
    plans = (Plan(game, new_use(game, creature, key, None)) for key in keys)
    return tuple(entry_of(p, f"{uses_left(p)} left") for p in plans if not p.situation.unmet(p.ability.shown_if))
