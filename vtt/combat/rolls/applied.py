"""One modifier on one roll. Most don't apply, so each works out its figures and its words only when asked."""

from functools import cached_property

from vtt.combat.facts.situation import Situation
from vtt.combat.rolls.bearing import Bearing
from vtt.dice.notation import Dice, nameless
from vtt.model.creature import Creature
from vtt.model.stats import NOBODY, names_of_cause, own_dice


class AppliedModifier:
    def __init__(self, situation: Situation, bearing: Bearing, switches: dict[str, bool]) -> None:
        self._situation, self._bearing, self.key, self.rule = situation, bearing, bearing.key, bearing.rule
        rule, self.label = bearing.rule, bearing.rule.label or bearing.label or bearing.key
        holds = bool(rule.when or bearing.label) and situation.holds(rule.when)
        self.called_for = holds and not (rule.once and rule.once in situation.fight.so_far(situation.who.id).used)
        self.on = switches.get(self.key, self.called_for)

    @cached_property
    def source(self) -> str:
        """Empty if the situation doesn't call for it."""
        return self._situation.reason(self.rule.when) if self.called_for else ""

    def _dice(self, text: str, of: Creature | None = None) -> Dice:
        if plain := nameless(text.strip() or "0"):
            return plain
        situation, cause = self._situation, self._bearing.cause
        names = situation.names | (names_of_cause(situation.game.rules, cause) if cause else {})
        owner = situation.target if self._bearing.of_target else self._bearing.owner
        return own_dice(situation.game.rules, of or owner or situation.who, text, names)

    @cached_property
    def _times(self) -> int:
        rule = self.rule
        times = max(1, self._situation.count(rule.times)) if rule.times and (self.called_for or self.on) else 1
        return min(times, rule.most or times)

    @cached_property
    def bonus(self) -> Dice:
        each = self._dice(self.rule.bonus)
        return Dice(each.terms, each.constant * self._times)

    @property
    def defence(self) -> int:
        return self._dice(self.rule.defence, self._situation.target or NOBODY).constant * self._times

    @property
    def damage(self) -> Dice:
        return self._dice(self.rule.damage)

    @property
    def dice(self) -> Dice:
        return self._dice(self.rule.dice)

    @property
    def gate(self) -> int:
        return self._dice(self.rule.gate).constant

    @property
    def parts(self) -> tuple[tuple[Dice, str], ...]:
        return tuple((self._dice(part.dice), part.type) for part in self.rule.parts if self._situation.holds(part.when))

    @cached_property
    def effect(self) -> str:
        rules, rule, bonus, defence = self._situation.game.rules, self.rule, self.bonus, self.defence
        damage, parts, gate, edges = self.damage, self.parts, self.gate, ("", *rules.attack.edge_names)
        effects = (
            edges[rule.edge],
            rule.bonus and ("" if str(bonus).startswith("-") else "+") + str(bonus),
            rule.defence and f"{defence:+} {rules.attack.defence_name}",
            rule.damage and f"{damage} damage",
            *(f"+{more} {types or 'damage'}" for more, types in parts),
            rule.dice and f"{self.dice} as its dice",
            rule.type and f"{rule.type} damage",
            *rule.tags,
            rule.potent and "half damage even if it fails",
            rule.damage_edge and f"{edges[rule.damage_edge]} on damage",
            rule.die_step and f"damage dice one size {'larger' if rule.die_step > 0 else 'smaller'}",
            rule.critical and "any hit is critical",
            rule.critical_from and f"critical on {rule.critical_from} and up",
            rule.fails and "fails",
            rule.succeeds and "succeeds",
            rule.evades and "half damage, or none on a success",
            gate and f"a roll against {gate} comes first",
            rule.trait_only and "no bonus but the trait",
        )
        return ", ".join(str(part) for part in effects if part)
