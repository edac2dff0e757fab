"""Lists of the facts that a GM commonly asks for. Any other that an ability has is offered in words, and so kept."""

from PySide6.QtWidgets import QComboBox

from vtt.errors import BadLine
from vtt.projection.turn.describing.facts import provided
from vtt.projection.turn.describing.voice import Voice
from vtt.rules.grid import SIZES
from vtt.rules.ruleset import Ruleset
from vtt.ui.gm.creatures.forms.form import Form
from vtt.ui.gm.creatures.forms.pieces import Kit
from vtt.ui.widgets import describe, narrowed

Facts = tuple[str, ...]
Provisos = list[tuple[Facts, str]]


def of_targets(rules: Ruleset, anyone: str) -> Provisos:
    nature = rules.fields.get(rules.damage.nature_field)
    return [
        ((), anyone),
        (("not ally",), "only enemies"),
        (("ally",), "only allies"),
        (("other",), "only others"),
        (("target.bloodied",), "only the bloodied"),
        *(((f"target.at_most:{size}",), f"only {size.title()} or smaller") for size in SIZES[1:-1]),
        *(((f"target.is:{kind}",), f"only the type {kind}") for kind in (nature.choices if nature else ()) if kind),
    ]


def of_rolls(rules: Ruleset) -> Provisos:
    return [
        ((), "always"),
        (("melee",), "in melee"),
        (("ranged",), "at range"),
        (("ally_beside",), "if an ally is beside the target"),
        (("bloodied",), "while it is bloodied"),
        (("target.bloodied",), "if the target is bloodied"),
        *(((f"action:{key}",), f"if it is a {save.label}") for key, save in rules.saves.items()),
        *(((f"tag:{tag}",), f"if it is tagged {tag}") for tag in rules.attack.tags),
    ]


def _in_words(kit: Kit, facts: Facts) -> str:
    try:
        return provided(Voice(kit.rules, kit.ability, None, {}), facts)
    except BadLine:  # it asks about a condition that has just been given an impossible name
        return ", ".join(facts)


def proviso_box(kit: Kit, form: Form, key: str, name: str, usual: Provisos, facts: Facts, width: int) -> QComboBox:
    known = any(facts == each for each, _ in usual)
    own = [] if known else [(facts, _in_words(kit, facts))]
    box = narrowed(form.choice(key, name, [*usual[:1], *own, *usual[1:]], facts), width)
    describe(box, name, own[0][1] if own else "")
    return box
