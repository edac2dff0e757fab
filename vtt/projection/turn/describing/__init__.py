"""An ability in words, made from what it does, so that the text can't disagree with what runs."""

from vtt.projection.turn.describing.abilities import condition_text, in_full
from vtt.projection.turn.describing.brief import damage_text, described, effect_words, headline, save_name, supposed

__all__ = [
    "condition_text",
    "damage_text",
    "described",
    "effect_words",
    "headline",
    "in_full",
    "save_name",
    "supposed",
]
