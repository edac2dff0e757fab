"""One spell or special ability of a stat block."""

from collections.abc import Callable
from typing import Any, get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QCompleter, QLayout, QWidget

from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.model.abilities import of_its_kind
from vtt.projection.turn.describing import MOMENTS
from vtt.rules.abilities import Ability, Part, Shape, Template
from vtt.rules.effects import AnyEffect
from vtt.rules.ruleset import Ruleset
from vtt.ui.gm.creatures import ability_edits as edits
from vtt.ui.gm.creatures.effect_list import EffectList
from vtt.ui.gm.creatures.effect_row import PickForm
from vtt.ui.gm.creatures.form import Form, rows, set_feet
from vtt.ui.widgets import column, combo_box, frame, icon_button, label, narrowed, row

_TARGETS = (
    ("none", "Its user"),
    ("creature", "A creature"),
    ("either", "Its user, or a creature"),
    ("area", "An area"),
    ("square", "A square"),
)
_ATTACKS = (("melee", "Melee attack"), ("ranged", "Ranged attack"), ("weapon", "Attack with a weapon"))
_SAVE = "save:"
_FIRST_RANGE, _FIRST_AREA = 30, 15
_COSTS_ACROSS = 4
_HIGHEST_TIER = 20


class AbilityForm(QWidget):
    """`reshaped` gets an ability that needs other controls, and makes a new form for it."""

    def __init__(
        self,
        rules: Ruleset,
        ability: Ability,
        words: Callable[[AnyEffect], str],
        pick_form: PickForm,
        edited: Callable[[], object],
        reshaped: Callable[[Ability], object],
    ) -> None:
        super().__init__()
        self._rules, self._first, self._reshaped = rules, ability, reshaped
        self._kind, whole = edits.kind_of(rules, ability), of_its_kind(rules, ability)
        self._whole = whole
        form = self._form = Form(rules.grid, edited)
        self._costs, self._parts = Form(rules.grid, edited), Form(rules.grid, edited)
        self.name = form.line("label", "Ability name", ability.label)
        self._effects = EffectList(rules, edits.placed_effects(ability), bool(whole.attack), words, pick_form, edited)
        self._rows = rows(
            ("Name", self._naming()),
            ("Used", self._timing()),
            ("Cost", self._costing()),
            ("Target", self._aiming()),
            ("Area", self._shaping()),
            ("Roll", self._rolling()),
            ("Damage", self._harming()),
            ("Effects", self._effects),
            ("Note", form.line("text", "Ability note", ability.text, "whatever is left to your judgement")),
        )
        self.setLayout(column(self._rows, None))
        self.arrange()

    @property
    def ability(self) -> Ability:
        changes, now = self._form.changes, self._form.values
        values: dict[str, Any] = {
            key: changes[key] for key in ("uses", "tier", "upcast", "bonus", "half") if key in changes
        }
        if "dc" in changes:
            values["dc"] = changes["dc"] or "10"
        if "range" in changes:
            values["range"] = str(changes["range"] or "")
        if changes.keys() & {"aim", "shape", "feet", "splash"}:
            values |= self._aim(now)
        if "roll" in changes:
            values |= self._roll(now["roll"])
        if "roll" in changes or self._parts.changes:
            values["damage"] = self._damage(now["roll"])
        ability = edits.with_values(self._rules, self._first, **values)
        ability = replace(ability, **{key: changes[key] for key in ("label", "text") if key in changes})
        if self._costs.changes:
            cost = ability.cost | {key: int(n) if n.isdecimal() else n for key, n in self._costs.changes.items()}
            ability = replace(ability, cost={key: n for key, n in cost.items() if n != ""})
        return edits.with_effects(ability, self._effects.placed(bool(ability.attack or self._kind.attack)))

    def arrange(self) -> None:
        """Show only what this sort of ability uses."""
        now = self._form.values
        self._rows.setRowVisible(self._area, now["aim"] == "area")
        self._rows.setRowVisible(self._harm, now["roll"] != "weapon")
        saves = now["roll"].startswith(_SAVE)
        for widgets, shown in (
            (self._ranging, now["aim"] != "none" and now["roll"] != "weapon"),
            (self._saving, saves),
            (self._hitting, now["roll"] in ("melee", "ranged")),
            (self._upcasting, now["tier"] > 0 and now["roll"] != "weapon"),
        ):
            for widget in widgets:
                widget.setVisible(shown)
        written = "" if self._whole.range.isdecimal() else self._whole.range
        nothing = written or {"area": "from its user", "square": "anywhere in view"}.get(now["aim"], "its reach")
        self._range.setSpecialValueText("" if self._range.minimum() else nothing)
        self._effects.arrange()

    def _naming(self) -> QLayout:
        rules, like = self._rules, self._first.like
        if not (rules.kinds or like):
            return row(self.name)
        kinds = {key: kind.label for key, kind in rules.kinds.items()} | {"": "No kind"}
        kinds.setdefault(like, f"{like} (of other rules)")
        box = combo_box("Kind", list(kinds.items()), like, self._choose_kind)
        brings = [label(f"{self._kind.label}: {self._kind.text}", "small", wrap=True)] if self._kind.text else []
        return column(row(self.name, label("Kind"), box), *brings, spacing=2)

    def _timing(self) -> QLayout:
        form, whole = self._form, self._whole
        now = ("turn", whole.trigger) if whole.trigger else (whole.timing, None)
        moments = {
            (key, None) if key in ("turn", "any", "reaction") else ("turn", key): text for key, text in MOMENTS.items()
        }
        moments.setdefault(now, (now[1] or now[0]).replace("_", " ").capitalize())
        when = combo_box("When it is used", list(moments.items()), now, self._choose_moment)
        when.setMaxVisibleItems(len(moments))
        # A kind's value can be changed but not taken away, as a blank stands for the kind's own.
        uses = form.number(
            "uses", "Uses", whole.uses if isinstance(whole.uses, int) else 0, int(bool(self._kind.uses)), 1000
        )
        tier = form.number("tier", "Tier", whole.tier, min(1, self._kind.tier), whole.most or _HIGHEST_TIER)
        uses.setSpecialValueText("" if uses.minimum() else "no limit")
        tier.setSpecialValueText("" if tier.minimum() else "none")
        return row(when, label("Uses"), uses, label("Tier"), tier, None)

    def _costing(self) -> QLayout:
        rules, own, usual = self._rules, self._first.cost, self._kind.cost
        names = {key: pool.label for key, pool in rules.pools.items() if not (pool.shared and pool.pays_for)}
        numbers = {key: rule.label for key, rule in rules.fields.items() if rule.type == "number"}
        names |= {key: name for key, name in numbers.items() if rules.fields[key].meter or key in own | usual}
        tip = "A number, or a formula such as tier. Left empty, it is the grey figure that its kind gives."
        cells: list[QWidget] = []
        for key, name in names.items():
            grey = str(usual.get(key, 0))
            grey = grey if grey.isdecimal() or grey == "tier" else "varies"
            box = self._costs.formula(key, f"Cost in {name}", str(own.get(key, "")), grey, 56, tip)
            cells.append(frame(row(label(name), box, spacing=4)))
        if others := [(key, name) for key, name in numbers.items() if key not in names]:
            cells.append(narrowed(combo_box("Another cost", [("", "Other…"), *others], "", self._add_cost), 90))
        across = _COSTS_ACROSS + (len(cells) == _COSTS_ACROSS + 1)
        return column(*(row(*cells[n : n + across], None, spacing=10) for n in range(0, len(cells), across)))

    def _aiming(self) -> QLayout:
        form, whole, kind = self._form, self._whole, self._kind
        aimed = whole.target == "creature" or whole.attack
        aim = "area" if whole.area else ("either" if whole.optional else "creature") if aimed else whole.target
        barred = {"none": kind.target != "none" or kind.attack, "creature": kind.optional}
        targets = [(key, text) for key, text in _TARGETS if key == "area" or not (barred.get(key) or kind.area)]
        self._aim_box = form.choice("aim", "Target", targets, aim)
        self._range = form.length("range", "Ability range", int(whole.range) if whole.range.isdecimal() else 0)
        if kind.range.isdecimal():
            self._range.setMinimum(self._range.singleStep() * min(1, int(whole.range or 0) // FEET_PER_SQUARE))
        self._range.setMinimumWidth(130)
        self._ranging = (label("Range"), self._range)
        return row(self._aim_box, *self._ranging, None)

    def _shaping(self) -> QLayout:
        form, area = self._form, self._whole.area or Template("blast", _FIRST_AREA)
        shape = form.choice("shape", "Shape", [(shape, shape.title()) for shape in get_args(Shape)], area.shape)
        size, splash = form.length("feet", "Size of the area", area.feet), form.length("splash", "Splash", area.splash)
        splash.setSpecialValueText("none")
        self._area = row(shape, size, label("Splash"), splash, None)
        return self._area

    def _rolling(self) -> QLayout:
        form, whole, kind = self._form, self._whole, self._kind
        roll = f"{_SAVE}{whole.save}" if whole.save else "weapon" if whole.needs_weapon else whole.attack or ""
        nothing = [] if kind.attack or kind.save else [("", "Only its kind's check" if kind.roll else "No roll")]
        saves = [(f"{_SAVE}{key}", f"Target rolls {save.label}") for key, save in self._rules.saves.items()]
        box = form.choice("roll", "Roll", [*nothing, *_ATTACKS, *saves], roll)
        box.activated.connect(lambda _: self._roll_chosen())
        tip = f"The roll is {self._rules.attack.roll}."
        self._hitting = (label("To hit"), form.formula("bonus", "Ability's bonus", whole.bonus, "0", 110, tip))
        self._saving = (
            label("DC"),
            form.formula("dc", "Ability's DC", whole.dc, "10", 110, "A number, or a formula that names its stats."),
            form.flag("half", "Half on a save", whole.half, "Otherwise a save cancels the damage."),
        )
        return row(box, *self._hitting, *self._saving, None)

    def _harming(self) -> QLayout:
        self._count = max(1, len(self._whole.damage))
        self._harm = column(spacing=4)
        for index, part in enumerate(self._whole.damage or (Part(""),)):
            name = f"Damage {index + 1}" if index else "Ability's damage"
            dice = self._parts.formula(f"dice {index}", name, part.dice, "such as 2d6+3", 130)
            kind = self._parts.formula(f"type {index}", f"Type of {name.lower()}", part.type, "type", 100)
            kind.setCompleter(QCompleter(list(self._rules.damage.types), kind))
            self._harm.addLayout(line := row(dice, kind))
            if not index:
                line.addWidget(icon_button("mdi6.plus", "Add damage of another type", self._add_part))
                more = self._form.formula("upcast", "Each higher tier", self._whole.upcast, "dice", 90)
                self._upcasting = (label("Each higher tier adds"), more)
                for widget in self._upcasting:
                    line.addWidget(widget)
            line.addStretch()
        return self._harm

    def _aim(self, now: dict[str, Any]) -> dict[str, Any]:
        if now["aim"] == "area":
            return {"area": Template(now["shape"], now["feet"], now["splash"]), "target": "none", "optional": False}
        either = now["aim"] == "either"
        return {"area": None, "target": "creature" if either else now["aim"], "optional": either}

    def _roll(self, roll: str) -> dict[str, Any]:
        if roll.startswith(_SAVE):
            return {"attack": None, "save": roll.removeprefix(_SAVE)}
        return {"attack": "any" if roll == "weapon" else roll or None, "save": ""}

    def _damage(self, roll: str) -> tuple[Part, ...]:
        """An attack with no damage at all is made with a weapon, so a harmless one has an empty part."""
        now = self._parts.values
        parts = (Part(now[f"dice {n}"], now[f"type {n}"].lower()) for n in range(self._count))
        attacks = roll in ("melee", "ranged") or self._kind.attack
        given = tuple(part for part in parts if part.dice) or ((Part(""),) if attacks else ())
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
        self._reshaped(edits.with_effects(ability, self._effects.placed(attacks)))

    def _choose_moment(self, moment: tuple[str, str | None]) -> None:
        self._reshaped(edits.with_moment(self._rules, self.ability, *moment))

    def _add_cost(self, key: str) -> None:
        if key:
            self._reshaped(replace(self.ability, cost=self.ability.cost | {key: 1}))

    def _add_part(self) -> None:
        parts = tuple(part for part in of_its_kind(self._rules, self.ability).damage if part.dice)
        self._reshaped(replace(self.ability, damage=(*parts, Part("1d6"))))
