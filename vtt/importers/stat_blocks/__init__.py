"""Stat blocks in text: as printed, in Homebrewery's or Fantasy Statblocks' markup, or in Fight Club's XML."""

import re

_VITALS = (r"(?i)\b(?:armou?r.?class|ac)(?![a-z])", r"(?i)\b(?:hit.?points|hp)(?![a-z])")


def may_hold_creatures(text: str) -> bool:
    """A quick look, which loads none of the readers."""
    return "```statblock" in text or is_fight_club(text) or all(re.search(word, text) for word in _VITALS)


def is_worth_reading(text: str) -> bool:
    """JSON and web pages have readers and messages of their own. Homebrewery and Obsidian double their brackets."""
    other = re.match(r"(?i)\{(?!\{)|\[\s*[{\"]|<!doctype html|<html", text[:2000].lstrip())
    return not other and may_hold_creatures(text)


def is_fight_club(text: str) -> bool:
    start = text[:5000].lstrip()
    return bool(re.match(r"(?s)(?:<[?!].*?>\s*)?<(?:compendium|campaign|monster)[\s>]", start))
