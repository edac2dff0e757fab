"""What a creature resists or is immune to: kinds of damage, some with a proviso, and conditions."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from vtt.model.creature import Creature
from vtt.rules.ruleset import Ruleset
from vtt.tactics.wording import listed
from vtt.ui.gm.creatures.forms.form import Form
from vtt.ui.gm.creatures.forms.pieces import Lines
from vtt.ui.widgets import column, label, row

DEFENCES = {"resist": "Resists", "vulnerable": "Vulnerable to", "immune": "Immune to", "absorb": "Absorbs"}
_UNLESS = " unless "


class _Proviso(QWidget):
    def __init__(self, rules: Ruleset, edited: Callable[[], object], how: str, kinds: list[str], tags: str) -> None:
        super().__init__()
        form = self.form = Form(rules.grid, edited)
        which = form.choice("how", "Defence with a proviso", [*DEFENCES.items()], how)
        what = form.words("kinds", "Damage under the proviso", kinds, "kinds of damage", known=[*rules.damage.types])
        tip = "Tags of an attack. Any one of them gets past the defence."
        unless = form.words("tags", "Unless it is", tags.split(" or "), "such as magical", tip, [*rules.attack.tags])
        self.setLayout(column(row(which, what), row(label("unless it is"), unless), spacing=4))

    def entries(self, how: str) -> list[str]:
        now = self.form.values
        tags = _UNLESS + " or ".join(now["tags"]) if now["tags"] else ""
        return [kind + tags for kind in now["kinds"] if now["how"] == how]


class DefenceRows:
    def __init__(self, rules: Ruleset, creature: Creature, edited: Callable[[], object]) -> None:
        self._rules, self._creature = rules, creature
        form = self._form = Form(rules.grid, edited)
        make = partial(_Proviso, rules, edited)
        makers = [(partial(make, how, [], ""), f"{DEFENCES[how]} … unless …") for how in ("resist", "immune")]
        self._provisos = Lines("Add a defence with a proviso", "defence", [*makers], edited)
        self.rows: list[tuple[str, QWidget]] = []
        conditions = [each for each in creature.immune if each in rules.conditions and each not in rules.damage.types]
        for how, name in DEFENCES.items():
            grouped: dict[str, list[str]] = {}
            for kind, _, tags in (entry.partition(_UNLESS) for entry in getattr(creature, how)):
                grouped.setdefault(tags, []).append(kind)
            plain = [kind for kind in grouped.pop("", []) if how != "immune" or kind not in conditions]
            tip = "Kinds of damage, parted by commas."
            self.rows.append((name, form.words(how, name, plain, "nothing", tip, [*rules.damage.types])))
            for tags, kinds in grouped.items():
                self._provisos.add(make(how, kinds, tags))
        tip = "It is immune to these conditions."
        immune = form.words(
            "conditions", "Immune to conditions", conditions, "no condition", tip, sorted(rules.conditions)
        )
        self._doubt = label(look="danger", wrap=True)
        self.rows += [("Can't be", immune), ("", self._provisos), ("", self._doubt)]
        self._first = self._lists()

    @property
    def changes(self) -> dict[str, tuple[str, ...]]:
        return {how: entries for how, entries in self._lists().items() if entries != self._first[how]}

    def reflect(self) -> None:
        """A word that these rules don't know may be one of the GM's own, so it is only pointed out."""
        rules = self._rules
        known = {"all", *rules.conditions, *rules.damage.types, *(each.group for each in rules.damage.types.values())}
        new = [e for how, entries in self.changes.items() for e in entries if e not in getattr(self._creature, how)]
        names = (entry.partition(_UNLESS)[0].rstrip("0123456789 ") for entry in new if rules.damage.types)
        strange = listed(f'"{name}"' for name in names if name not in known)
        self._doubt.setText(strange and f"These rules have no damage or condition called {strange}.")

    def _lists(self) -> dict[str, tuple[str, ...]]:
        now = self._form.values
        now["immune"] += now["conditions"]
        return {
            how: tuple(dict.fromkeys((*now[how], *(e for line in self._provisos.lines for e in line.entries(how)))))
            for how in DEFENCES
        }
