"""The controls for an offer's tier, variant and weapon, wherever it is being set up."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from vtt.ui.gm.fight.attempt import Attempt
from vtt.ui.widgets import Segments, combo_box, describe, label, narrowed, plain_tip, row

_MOST_WITH_COUNTS = 5  # tiers whose buttons have room for the slots left


def tier_chooser(attempt: Attempt) -> QWidget:
    """A button for each tier that has a slot left, or else a list with the price of each."""
    word, slots = attempt.desk.game.rules.tier_name.capitalize(), attempt.offer.slots
    if not slots:
        return narrowed(combo_box(word, attempt.tiers(), 0, lambda tier: attempt.change(tier=tier)))
    roomy = len(slots) <= _MOST_WITH_COUNTS
    choices = [(tier, f"{tier} {'•' * min(left, 4) * roomy}".strip(), "") for tier, left in slots]
    buttons = Segments(choices, slots[0][0], lambda tier: attempt.change(tier=tier))
    for (tier, left), each in zip(slots, buttons.findChildren(QWidget), strict=True):
        describe(each, f"{word} {tier}", f"A slot of {word.lower()} {tier}: {left} left. [ and ] step through them.")
    chooser = _Following(attempt, buttons)
    chooser.setLayout(row(label(word, "muted"), buttons, None))
    return chooser


class _Following(QWidget):
    """Keeps the buttons in step with the keys."""

    def __init__(self, attempt: Attempt, buttons: Segments[int]) -> None:
        super().__init__()
        self._attempt, self._buttons = attempt, buttons
        attempt.changed.connect(self._follow)

    def _follow(self) -> None:
        self._buttons.set_value(self._attempt.command.tier or self._attempt.offer.slots[0][0])


def variant_chooser(attempt: Attempt) -> QWidget:
    offer = attempt.offer
    choices = [(each.key, each.label) for each in offer.variants]
    if not offer.choose:
        others = f"{choices[0][1]}{f', or {len(choices) - 1} more' * (len(choices) > 1)}"
        choices.insert(0, ("", f"Plain (or {others})"))
    box = combo_box("Variant", choices, attempt.command.variant, lambda key: attempt.change(variant=key))
    # The card explains the one that is chosen; a sentence in the box would be cut off.
    for index, each in enumerate(offer.variants, 0 if offer.choose else 1):
        box.setItemData(index, each.text and plain_tip(each.text), Qt.ItemDataRole.ToolTipRole)
    return narrowed(box)


def weapon_chooser(attempt: Attempt) -> QWidget:
    return narrowed(
        combo_box("Weapon", attempt.offer.weapons, attempt.command.key, lambda key: attempt.change(key=key))
    )
