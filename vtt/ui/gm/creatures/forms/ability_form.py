"""One spell or special ability of a stat block."""

from collections.abc import Callable, Sequence
from typing import Any, get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout, QWidget

from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.model.abilities import of_its_kind
from vtt.rules.abilities import Ability, Part
from vtt.rules.effects import Happening
from vtt.ui.gm.creatures.forms import ability_edits as edits
from vtt.ui.gm.creatures.forms import provisos
from vtt.ui.gm.creatures.forms.area_rows import AreaRows
from vtt.ui.gm.creatures.forms.condition_form import ConditionForm
from vtt.ui.gm.creatures.forms.damage_parts import DamageParts
from vtt.ui.gm.creatures.forms.effect_list import EffectList
from vtt.ui.gm.creatures.forms.effect_row import arrange_effects, outcome_name, with_conditions
from vtt.ui.gm.creatures.forms.form import rows, set_feet, steady
from vtt.ui.gm.creatures.forms.pieces import Kit, kept
from vtt.ui.gm.creatures.forms.routines import Routines
from vtt.ui.widgets import column, combo_box, frame, label, narrowed, row

_TIMINGS = {
    "turn": "On its turn",
    "any": "On anyone's turn",
    "always": "Always, as a trait",
    "reaction": "As a reaction",
}
_TRIGGERS = {
    "hit": "When an attack hits it",
    "hitting": "When its attack hits",
    "failing": "When its own roll fails",
    "provoked": "When an enemy provokes it",
    "damaged": "When it takes damage",
    "turn_start": "As its turn starts",
    "turn_end": "As its turn ends",
    "dropped": "When it drops to 0 HP",
    "died": "When it dies",
}
_WHOSE = (("self", "its user"), ("ally", "an ally"), ("enemy", "an enemy"), ("other", "any other"))
_REFRESHES = (
    ("long", "after a long rest"),
    ("short", "after any rest"),
    ("short_one", "one for a short rest"),
    ("turn", "as its turn starts"),
)
_RECHARGES = ((0, "never"), (6, "on a 6"), *((face, f"on {face} to 6") for face in (5, 4, 3, 2)))
_SHARES = ((1, "all of the damage"), (0.5, "half of the damage"), (0, "no damage"))
_RESCUES = (("succeed", "It succeeds instead"), ("reroll", "It is rolled again"), ("add", "Dice are added"))
_PLAIN = (
    "cooldown",
    "at_tier",
    "tier",
    "upcast",
    "bonus",
    "half",
    "whose",
    "refresh",
    "recharge",
    "at_will",
    "sighted",
    "concentration",
)
_OF_ANSWERS = ("guard", "share", "rescue")
_WRITTEN = ("label", "text", "manual", "requires", "affects", "tags")
_OF_ANY = ("like", "timing", "trigger", "passive", "multiattack", *_WRITTEN[:3])
_OF_A_USE = (*_PLAIN, *_WRITTEN, "uses", "lasts", "cost", "target", "optional", "range", "targets", "darts", "area")
_OF_A_ROLL = ("attack", "save", "dc", "damage", "effects", "on_hit", "after_save")
_TARGETS = (
    ("none", "Its user"),
    ("creature", "A creature"),
    ("either", "Its user, or a creature"),
    ("area", "An area"),
    ("square", "A square"),
)
_ATTACKS = (("melee", "Melee attack"), ("ranged", "Ranged attack"), ("weapon", "Attack with a weapon"))
_SAVE = "save:"
_FIRST_RANGE = 30
_COSTS_ACROSS = 4
_HIGHEST_TIER = 20


class AbilityForm(QWidget):
    """`reshaped` gets an ability that needs other controls, and makes a new form for it.

    `strikes` names what a multiattack could be made of.
    """

    targets: tuple[tuple[str, str], ...] = _TARGETS
    attacks: tuple[tuple[str, str], ...] = _ATTACKS

    def __init__(
        self, kit: Kit, ability: Ability, strikes: Sequence[str], reshaped: Callable[[Ability], object]
    ) -> None:
        super().__init__()
        rules = self._rules = kit.rules
        self._kit, self._first, self._reshaped = kit, ability, reshaped
        self._kind, self._whole = edits.kind_of(rules, ability), kit.ability
        form, self._costs = kit.form(), kit.form()
        self._form = form
        self.name = form.line("label", "Ability name", ability.label)
        # A trait or a multiattack is never used, so it has no price, target or roll.
        self._used = not ability.multiattack and kit.ability.timing != "always"
        self._routines = Routines(kit, strikes, ability.multiattack) if ability.multiattack else None
        lines: list[tuple[str, QWidget | QLayout]] = [("Name", self._naming())]
        lines.append(("Attacks", self._routines) if self._routines else ("Used", self._timing()))
        if self._used:
            lines += self._of_a_use()
        if ability.passive or kit.ability.timing == "always":
            lines.append(("Trait", ConditionForm(kit, EffectList, ability.passive)))
        tip = "It is shown on the ability's card, and logged when that is used."
        lines.append(
            ("Left to you", form.line("manual", "Left to the GM", ability.manual, "any part that you rule on", tip))
        )
        lines.append(("Note", form.line("text", "Ability note", ability.text, "a few words of your own")))
        self._rows = rows(*lines)
        self.setLayout(column(*kept(ability, self._shown()), self._rows, None))
        self.arrange()

    @property
    def ability(self) -> Ability:
        changes = self._form.changes
        ability = replace(self._first, **{key: changes[key] for key in _WRITTEN if key in changes})
        if self._routines:
            ability = replace(ability, multiattack=self._routines.routines)
        return with_conditions(self, self._first, self._as_used(ability) if self._used else ability)

    def arrange(self) -> None:
        """Show only what this sort of ability uses."""
        arrange_effects(self)
        if not self._used:
            return
        now = self._form.values
        saves, aimed = now["roll"].startswith(_SAVE), now["aim"] in ("creature", "either")
        self._reached.setText(f"Each target is one who {'fails the save' if saves else 'is hit'}.")
        self._reached.setVisible(bool(now["roll"] and self._effects.lines))
        self._area.arrange(self._rows, now["aim"] == "area", now["tier"] > 0)
        lines: tuple[tuple[Any, bool], ...] = (
            (self._harm, now["roll"] != "weapon"),
            (self._several, aimed or bool(now["many"])),
            (self._affects, now["aim"] == "area" or bool(now["affects"])),
            *((each, saves or bool(each.lines)) for each in self._after_save.values()),
        )
        for line, shown in lines:
            self._rows.setRowVisible(line, shown)
        for widgets, shown in (
            (self._ranging, now["aim"] != "none" and now["roll"] != "weapon"),
            (self._saving, saves),
            (self._hitting, now["roll"] in ("melee", "ranged")),
            (self._upcasting, now["tier"] > 0 and now["roll"] != "weapon"),
            (self._refreshing, bool(now["uses"] or self._kind.uses)),
            (self._willing, self._whole.slot and now["tier"] > 0),
        ):
            for widget in widgets:
                widget.setVisible(shown)
        written = "" if self._whole.range.isdecimal() else self._whole.range
        nothing = written or {"area": "from its user", "square": "anywhere in view"}.get(now["aim"], "its reach")
        self._range.setSpecialValueText("" if self._range.minimum() else nothing)

    def _shown(self) -> list[str]:
        first, shown = self._first, [*_OF_ANY, *self._form.values]
        if self._used:
            shown += [
                *_OF_A_USE,
                *_OF_A_ROLL,
                *["stays"] * bool(first.area),
                *["outcomes"] * (first.outcomes.keys() <= {"success"}),
            ]
            shown = [key for key in shown if key != "roll"] + ["roll"] * ("rescue" in self._form.values)
        return shown + ["conditions", "follow_ups"] * (first.conditions.keys() <= self._kit.shown)

    def _of_a_use(self) -> list[tuple[str, QWidget | QLayout]]:
        kit, form, first, whole = self._kit, self._form, self._first, self._whole
        placed = edits.placed_effects(first)
        self._effects = EffectList(kit, tuple(effect for _, effect in placed))
        self._places = {line: place for line, (place, _) in zip(self._effects.lines, placed, strict=True)}
        self._after_save = {
            degree: EffectList(kit, first.after_save.get(degree, ()), f"{outcome_name(degree)}, add")
            for degree in dict.fromkeys((*first.after_save, "success"))
        }
        self._area, self._reached = AreaRows(kit), label(look="small")
        anyone = provisos.of_targets(kit.rules, "everyone in it")
        self._affects = row(
            provisos.proviso_box(kit, form, "affects", "Whom the area affects", anyone, first.affects, 380), None
        )
        anyone = provisos.of_targets(kit.rules, "nothing")
        requires = provisos.proviso_box(kit, form, "requires", "Proviso", anyone, first.requires, 380)
        self._upcasting = (
            label(f"Each higher {kit.rules.tier_name} adds"),
            form.formula("upcast", f"Each higher {kit.rules.tier_name}", whole.upcast, "dice", 90),
        )
        self._harm = DamageParts(kit, "Ability's damage", whole.damage, *self._upcasting)
        tags = form.words(
            "tags", "Tags", first.tags, ", ".join(self._kind.tags) or "none", known=[*kit.rules.attack.tags]
        )
        return [
            *self._answering(),
            ("Uses", self._limiting()),
            ("Cost", self._costing()),
            ("Lasts", self._lasting()),
            ("Target", self._aiming()),
            ("How many", self._counting()),
            *self._area.rows,
            ("Affects", self._affects),
            ("Roll", self._rolling()),
            ("Damage", self._harm),
            ("Effects", column(self._reached, self._effects, spacing=2)),
            *((outcome_name(degree), each) for degree, each in self._after_save.items()),
            ("Proviso", row(requires, None)),
            ("Tags", tags),
        ]

    def _as_used(self, ability: Ability) -> Ability:
        changes, now = self._form.changes, self._form.values
        values: dict[str, Any] = {key: changes[key] for key in (*_PLAIN, *_OF_ANSWERS, "lasts") if key in changes}
        if "uses" in changes:
            values["uses"] = int(now["uses"] or 0) if (now["uses"] or "0").isdecimal() else now["uses"]
        if "dc" in changes:  # a plain 10 is what stands for the kind's own
            values["dc"] = "10 + 0" if changes["dc"] == "10" != self._kind.dc else changes["dc"] or "10"
        if "range" in changes:
            values["range"] = str(changes["range"] or "")
        if "added" in changes:
            values["roll"] = changes["added"]
        if changes.keys() & {"many", "manner"}:
            values |= {"targets": "", "darts": "", now["manner"]: now["many"]}
        if "aim" in changes:
            values |= self._aim(now["aim"])
        if now["aim"] == "area":
            values |= self._area.changes("aim" in changes)
        if "roll" in changes:
            values |= self._roll(now["roll"])
        if "roll" in changes or self._harm.changed:
            values["damage"] = self._damage(now["roll"])
        ability = edits.with_values(self._rules, ability, **values)
        if self._costs.changes:
            cost = ability.cost | {key: int(n) if n.isdecimal() else n for key, n in self._costs.changes.items()}
            ability = replace(ability, cost={key: n for key, n in cost.items() if n != ""})
        lists = {degree: each.effects for degree, each in self._after_save.items()}
        after_save = {key: each for key, each in lists.items() if each or ability.after_save.get(key) == ()}
        return self._with_effects(replace(ability, after_save=after_save), bool(ability.attack or self._kind.attack))

    def _with_effects(self, ability: Ability, is_attack: bool) -> Ability:
        """One that was put somewhere unusual stays there, unless it is now for someone else."""
        placed: list[edits.Placed] = []
        for line in self._effects.lines:
            effect, usual = line.effect, edits.place_for(line.first, bool(self._whole.attack))
            place = self._places.get(line, usual)
            moves = effect.to != line.first.to or place == usual
            placed.append((edits.place_for(effect, is_attack) if moves else place, effect))
        return edits.with_effects(ability, placed)

    def _naming(self) -> QLayout:
        rules, like = self._rules, self._first.like
        if self._routines or not (rules.kinds or like):
            return row(self.name)
        kinds = {key: kind.label for key, kind in rules.kinds.items()} | {"": "No kind"}
        kinds.setdefault(like, self._kind.label or f"{like} (of other rules)")
        box = steady(combo_box("Kind", list(kinds.items()), like, self._choose_kind))
        box.setMaxVisibleItems(len(kinds))
        brings = [label(f"{self._kind.label}: {self._kind.text}", "small", wrap=True)] if self._kind.text else []
        return column(row(self.name, label("Kind"), box), *brings, spacing=2)

    def _timing(self) -> QLayout:
        form, whole = self._form, self._whole
        now = ("turn", whole.trigger) if whole.trigger else (whole.timing, None)
        moments: dict[tuple[str, str | None], str] = {(key, None): text for key, text in _TIMINGS.items()}
        moments |= {("turn", key): text for key, text in _TRIGGERS.items()}
        moments.setdefault(now, f"On: {(now[1] or now[0]).replace('_', ' ')}")
        when = steady(combo_box("When it is used", list(moments.items()), now, self._choose_moment))
        when.setMaxVisibleItems(len(moments))
        if not self._used:
            return row(when, None)
        whose = []
        if whole.trigger in get_args(Happening):
            whose = [label("“It” is"), form.choice("whose", "Whose event", _WHOSE, whole.whose)]
        # A kind's value can be changed but not taken away, as a blank stands for the kind's own.
        word = self._rules.tier_name.capitalize()
        tier = form.number(
            "tier",
            f"{word} of the ability",
            whole.tier,
            min(1, self._kind.tier),
            max(whole.tier, whole.most or _HIGHEST_TIER),
        )
        tier.setSpecialValueText("" if tier.minimum() else "none")
        self._willing = (form.flag("at_will", "At will", whole.at_will, "It takes no slot."),)
        fixed = []
        if whole.at_tier:
            fixed = [
                label("always used at"),
                form.number("at_tier", f"Fixed {word.lower()}", whole.at_tier, 0, _HIGHEST_TIER),
            ]
        return row(when, *whose, label(word), tier, *fixed, *self._willing, None)

    def _answering(self) -> list[tuple[str, QLayout]]:
        form, whole = self._form, self._whole
        if whole.trigger == "hit":
            guard = form.formula("guard", "Guard", whole.guard, "0", 90, "Added to the number that the attack needed.")
            share = form.choice("share", "Damage that it takes", _SHARES, whole.share)
            defence = label(f"to its {self._rules.attack.defence_name} against that hit, and takes")
            return [("Guard", row(label("Adds"), guard, defence, share, None))]
        if whole.trigger == "failing":
            added = form.formula("added", "Added to the roll", whole.roll, "nothing", 110)
            return [
                ("The roll", row(form.choice("rescue", "Rescue", _RESCUES, whole.rescue), label("adding"), added, None))
            ]
        return []

    def _limiting(self) -> QLayout:
        form, whole, tip = self._form, self._whole, "A number, or a formula that names its stats."
        uses = form.formula("uses", "Uses", str(self._first.uses or ""), str(self._kind.uses or "no limit"), 130, tip)
        refreshes = [(key, text) for key, text in _REFRESHES if key != "long" or self._kind.refresh == key]
        self._refreshing = (label("back"), form.choice("refresh", "When uses come back", refreshes, whole.refresh))
        once = form.flag("cooldown", "Once a round", whole.cooldown, "Not again until its next turn starts.")
        recharge = form.choice("recharge", "Recharge", _RECHARGES, whole.recharge)
        return row(uses, *self._refreshing, label("Recharges"), recharge, once, None)

    def _counting(self) -> QLayout:
        form, whole = self._form, self._whole
        tip = f"A number, or a formula such as 3 + upcast: one more for each higher {self._rules.tier_name}."
        many = form.formula("many", "How many targets", whole.darts or whole.targets, "1", 130, tip)
        manners = (("targets", "different creatures"), ("darts", "darts or rays, each on its own"))
        manner = form.choice("manner", "Targets or darts", manners, "darts" if whole.darts else "targets")
        self._several = row(many, manner, None)
        return self._several

    def _lasting(self) -> QLayout:
        form, whole, tip = self._form, self._whole, "For what it leaves: its conditions, its area and its summons."
        lasts = form.formula("lasts", "Rounds that it lasts", whole.lasts, "no end", 70, tip)
        minute = label(f"rounds ({self._rules.turns.rounds_a_minute} to a minute)")
        if not (self._rules.turns.concentration or whole.concentration):
            return row(lasts, minute, None)
        return row(lasts, minute, form.flag("concentration", "Concentration", whole.concentration), None, spacing=10)

    def _costing(self) -> QLayout:
        rules, own, usual = self._rules, self._first.cost, self._kind.cost
        usual = {} if own and self._first.like not in rules.kinds else usual
        names = {key: pool.label for key, pool in rules.pools.items() if not (pool.shared and pool.pays_for)}
        numbers = {key: rule.label for key, rule in rules.fields.items() if rule.type == "number" and not rule.derived}
        names |= {key: name for key, name in numbers.items() if rules.fields[key].meter or key in own | usual}
        tip = "A number, or a formula such as tier. Left empty, it is the grey figure that its kind gives."
        cells: list[QWidget] = []
        for key, name in names.items():
            grey = str(usual.get(key, 0))
            grey = grey if grey.isdecimal() or grey == "tier" else "varies"
            box = self._costs.formula(key, f"Cost in {name}", str(own.get(key, "")), grey, 56, tip)
            cells.append(frame(row(label(name), box, spacing=4)))
        if others := [(key, name) for key, name in numbers.items() if key not in names]:
            cells.append(narrowed(steady(combo_box("Another cost", [("", "Other…"), *others], "", self._add_cost)), 90))
        across = _COSTS_ACROSS + (len(cells) == _COSTS_ACROSS + 1)
        return column(*(row(*cells[n : n + across], None, spacing=10) for n in range(0, len(cells), across)))

    def _aiming(self) -> QLayout:
        form, whole, kind = self._form, self._whole, self._kind
        aimed = whole.target == "creature" or whole.attack
        aim = "area" if whole.area else ("either" if whole.optional else "creature") if aimed else whole.target
        barred = {"none": kind.target != "none" or kind.attack, "creature": kind.optional}
        targets = [(key, text) for key, text in self.targets if key == "area" or not (barred.get(key) or kind.area)]
        self._aim_box = form.choice("aim", "Target", targets, aim)
        self._range = form.length("range", "Ability range", int(whole.range) if whole.range.isdecimal() else 0)
        if kind.range.isdecimal():
            self._range.setMinimum(self._range.singleStep() * min(1, int(whole.range or 0) // FEET_PER_SQUARE))
        self._range.setMinimumWidth(130)
        self._ranging = (label("Range"), self._range, form.flag("sighted", "Must see it", whole.sighted))
        return row(self._aim_box, *self._ranging, None)

    def _rolling(self) -> QLayout:
        form, whole, kind = self._form, self._whole, self._kind
        roll = f"{_SAVE}{whole.save}" if whole.save else "weapon" if whole.needs_weapon else whole.attack or ""
        nothing = [] if kind.attack or kind.save else [("", "Only its kind's check" if kind.roll else "No roll")]
        saves = [(f"{_SAVE}{key}", f"Target rolls {save.label}") for key, save in self._rules.saves.items()]
        box = form.choice("roll", "Roll", [*nothing, *self.attacks, *saves], roll)
        box.activated.connect(lambda _: self._roll_chosen())
        tip = f"The roll is {self._rules.attack.roll}."
        self._hitting = (label("To hit"), form.formula("bonus", "Ability's bonus", whole.bonus, "0", 110, tip))
        self._saving = (
            label("DC"),
            form.formula("dc", "Ability's DC", whole.dc, "10", 110, "A number, or a formula that names its stats."),
            form.flag("half", "Half on a save", whole.half, "Otherwise a save cancels the damage."),
        )
        return row(box, *self._hitting, *self._saving, None)

    def _aim(self, aim: str) -> dict[str, Any]:
        alone = (
            {} if aim in ("creature", "either") else {"darts": ""} if aim == "area" else {"targets": "", "darts": ""}
        )
        if aim == "area":
            return alone | {"target": "none", "optional": False}
        either = aim == "either"
        return alone | {"area": None, "stays": None, "target": "creature" if either else aim, "optional": either}

    def _roll(self, roll: str) -> dict[str, Any]:
        if roll.startswith(_SAVE):
            return {"attack": None, "save": roll.removeprefix(_SAVE)}
        return {"attack": "any" if roll == "weapon" else roll or None, "save": ""}

    def _damage(self, roll: str) -> tuple[Part, ...]:
        """An attack with no damage at all is made with a weapon, so a harmless one has an empty part."""
        attacks = roll in ("melee", "ranged") or self._kind.attack
        given = self._harm.parts or ((Part(""),) if attacks else ())
        return () if roll == "weapon" else given

    def _roll_chosen(self) -> None:
        """A roll needs someone to be rolled at, and a shot needs a range."""
        now = self._form.values
        if now["roll"] and now["aim"] == "none":
            self._aim_box.setCurrentIndex(max(0, self._aim_box.findText(dict(_TARGETS)["creature"])))
        if now["roll"] == "ranged" and not (self._range.feet or self._whole.range or now["aim"] == "area"):
            set_feet(self._range, _FIRST_RANGE)
        self._form.edited()

    def _choose_kind(self, like: str) -> None:
        ability = edits.with_kind(self._rules, self.ability, like)
        attacks = bool(of_its_kind(self._rules, ability).attack)
        if not ability.attack and not any(part.dice for part in ability.damage):
            ability = replace(ability, damage=(Part(""),) if attacks else ())
        self._reshaped(self._with_effects(ability, attacks) if self._used else ability)

    def _choose_moment(self, moment: tuple[str, str | None]) -> None:
        self._reshaped(edits.with_moment(self._rules, self.ability, *moment))

    def _add_cost(self, key: str) -> None:
        if key:
            self._reshaped(replace(self.ability, cost=self.ability.cost | {key: 1}))
