"""Asks what an aimed area does, and whether it stays."""

from vtt.engine.play.areas import PlaceArea, ResolveArea
from vtt.model.abilities import hazard
from vtt.model.area import Area
from vtt.rules.abilities import Ability
from vtt.tactics.areas.catch import area_ruling
from vtt.ui.gm.play.harm import split_damage
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.popup import Popup
from vtt.ui.widgets import button, check_box, combo_box, label, row, spin_box

_NAMED = 8


class AreaForm(Popup):
    def __init__(self, desk: Desk, area: Area) -> None:
        game = desk.game
        super().__init__(desk, f"{game.rules.grid.length(area.feet)} {area.shape}")
        ruling = area_ruling(game, area)
        names = [game.scene.creature(id).name for id in (*ruling.caught, *ruling.splashed)]
        more = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
        self._area = area
        self._save = next(iter(game.rules.saves), "")
        self._condition = ""
        self._damage = self.line("Damage", "Damage, such as 8d6 fire or 24")
        self._damage.returnPressed.connect(lambda: self._resolve() if self._damage.text().strip() else self._place())
        self._dc = spin_box("Difficulty", 13, 0, 99)
        self._dc.setPrefix("DC ")
        self._half = check_box("for half", True, lambda _: None, "A save halves the damage; otherwise it cancels it")
        self._name = self.line("Name", "Name, if it stays")
        self._rounds = spin_box("Rounds", 0, 0, 1000)
        self._rounds.setSpecialValueText("No end")
        self._rounds.setSuffix(" rounds")
        self._hidden = check_box("Secret", False, lambda _: None, "Keep it off the players' screen")
        saves = [*((key, save.label) for key, save in game.rules.saves.items()), ("", "No save")]
        conditions = [("", "No condition"), *((name, name.capitalize()) for name in sorted(game.rules.conditions))]
        self.open(
            label(f"Catches {', '.join(names[:_NAMED])}{more}." if names else "Catches nobody.", "muted", wrap=True),
            self._damage,
            row(combo_box("Save", saves, self._save, self._choose_save), self._dc, self._half),
            combo_box("Condition", conditions, "", self._choose_condition),
            button("Apply to all caught", self._resolve, look="primary"),
            label("OR LEAVE IT ON THE MAP", "heading"),
            row(self._name, self._rounds),
            row(self._hidden, None, button("Leave it", self._place, icon="mdi6.pin-outline")),
            beside=ruling.origin,
            clear=max((abs(x + 0.5 - ruling.origin[0]) + 0.5 for x, _ in ruling.squares | ruling.splash), default=1),
        )
        self._choose_save(self._save)

    def _choose_save(self, key: str) -> None:
        self._save = key
        self._dc.setEnabled(bool(key))
        self._half.setEnabled(bool(key))

    def _choose_condition(self, name: str) -> None:
        self._condition = name

    def _hazard(self) -> Ability | None:
        amount, kind = split_damage(self._damage.text())
        if not amount and not self._condition:
            return None
        return hazard(amount, kind, self._save, self._dc.value(), self._half.isChecked(), self._condition)

    def _resolve(self) -> None:
        if hazard := self._hazard():
            self.do(ResolveArea(self._area, hazard, self._name.text().strip()))
        else:
            self.complain("Type the damage, or pick a condition.")

    def _place(self) -> None:
        name, hidden, rounds = self._name.text().strip(), self._hidden.isChecked(), self._rounds.value()
        self.do(PlaceArea(self._area, name, self._hazard(), hidden, rounds, self._area.caster))
