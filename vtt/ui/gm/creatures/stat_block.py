"""A library creature's stat block, to read."""

from collections.abc import Iterator
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTextBrowser

from vtt.errors import VttError
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.stats import field_value
from vtt.model.traits import walking_speed
from vtt.rules.ruleset import Ruleset
from vtt.storage.values import check_values
from vtt.ui.gm.creatures.editing.body_page import SENSES
from vtt.ui.gm.creatures.forms.ability_edits import kind_of
from vtt.ui.gm.creatures.forms.defence_rows import DEFENCES
from vtt.ui.gm.creatures.forms.wording import ability_words, attack_words
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.theme import theme

_MOST_DESCRIBED = 40
_NOTES_LETTERS = 4000
_STYLE = """
p {{ margin: 0; font-size: 12px }}
span {{ color: {0.muted} }}
.name {{ font-size: 15px; font-weight: 600 }}
.heading {{ margin-top: 7px; font-size: 11px; font-weight: 600; color: {0.accent} }}
.entry {{ margin-top: 2px }}
"""


class StatBlock(QTextBrowser):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._shown: tuple[object, ...] = ()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName("The creature's figures")

    def show_creature(self, creature: Creature | None) -> None:
        game = self._desk.game
        if (creature, game.rules, theme()) == self._shown:
            return
        self._shown = creature, game.rules, theme()
        self.document().setDefaultStyleSheet(_STYLE.format(theme()))
        try:
            self.setHtml("".join(_paragraphs(game, creature)) if creature else "")
        except VttError as error:
            self.setPlainText(f"This entry is damaged: {error}")


def _paragraphs(game: Game, creature: Creature) -> Iterator[str]:
    check_values(creature)
    yield f"<p class='name'>{escape(creature.name)}</p>"
    yield f"<p><span>{escape(_nature(game.rules, creature))}</span></p>"
    for line in (list(_vitals(game.rules, creature)), *([pair] for pair in _figures(game.rules, creature) if pair[1])):
        yield f"<p>{' &nbsp;'.join(f'<span>{escape(name)}</span> {escape(text)}' for name, text in line)}</p>"
    attacks = creature.attacks[:_MOST_DESCRIBED]
    sections: dict[str, list[tuple[str, str]]] = {"Attacks": []}
    abilities = list(creature.abilities.values())
    for ability in abilities[:_MOST_DESCRIBED]:
        heading = "Attacks" if ability.multiattack else kind_of(game.rules, ability).label or "Abilities"
        sections.setdefault(heading, []).append((ability.label, ability_words(game, creature, ability)))
    sections["Attacks"] += [(attack.name, attack_words(game, creature, attack)) for attack in attacks]
    rest = [each.name for each in creature.attacks[_MOST_DESCRIBED:]] + [a.label for a in abilities[_MOST_DESCRIBED:]]
    sections["And also"] = [("", ", ".join(rest))] if rest else []
    sections["Notes"] = [("", line) for line in creature.notes[:_NOTES_LETTERS].splitlines() if line]
    for heading, entries in sections.items():
        if entries:
            yield f"<p class='heading'>{escape(heading.upper())}</p>"
        for name, text in entries:
            yield f"<p class='entry'><b>{escape(name and f'{name}.')}</b> {escape(text)}</p>"


def _nature(rules: Ruleset, creature: Creature) -> str:
    own = ((rule, creature.fields.get(key)) for key, rule in rules.fields.items() if rule.type == "text")
    texts = (str(text) if rule.choices else f"{rule.label.lower()} {text}" for rule, text in own if text)
    return ", ".join((creature.size.title(), *texts))


def _vitals(rules: Ruleset, creature: Creature) -> Iterator[tuple[str, str]]:
    length, defence = rules.grid.length, rules.attack.against
    if defence in rules.fields:
        yield rules.fields[defence].label, str(field_value(rules, creature, defence))
    yield "HP", f"{creature.max_hp} ({creature.hit_dice})" if creature.hit_dice else str(creature.max_hp)
    speed = length(walking_speed(rules, creature))
    yield "Speed", ", ".join((speed, *(f"{mode} {length(feet)}" for mode, feet in creature.speeds.items())))


def _stats(rules: Ruleset, creature: Creature, group: str) -> Iterator[str]:
    """Its own figures. A last word that the whole group shares, such as "save", is left out."""
    fields = {key: rule for key, rule in rules.fields.items() if rule.group == group and not rule.derived}
    alike = len({rule.label.rpartition(" ")[2] for rule in fields.values()}) == 1 < len(fields)
    for key, rule in fields.items():
        if rule.type == "text" or key == rules.attack.against:
            continue
        if key in creature.fields or (alike and rule.default == 0):
            value, name = field_value(rules, creature, key), rule.label.rsplit(" ", alike)[0]
            is_bonus = rule.default in rules.fields or (group and rule.default == 0)
            if value is not False:
                yield name if value is True else f"{name}\u00a0{value:{'+' if is_bonus else ''}}"


def _figures(rules: Ruleset, creature: Creature) -> Iterator[tuple[str, str]]:
    length = rules.grid.length
    for group in dict.fromkeys(rule.group for rule in rules.fields.values()):
        yield group or "Stats", ", ".join(_stats(rules, creature, group))
    yield rules.damage.dr_name, str(creature.dr or "")
    yield from ((name, ", ".join(getattr(creature, key))) for key, name in DEFENCES.items())
    senses = {"Darkvision": creature.darkvision} | {SENSES[key]: feet for key, feet in creature.senses.items()}
    yield "Senses", ", ".join(f"{name.lower()} {length(feet)}" for name, feet in senses.items() if feet)
    yield "Spell slots", "/".join(map(str, creature.slots))
