"""The entries of `when` and `requires`. A fact has a count; `not FACT` and `FACT>=N` test it too."""

import re
from functools import lru_cache
from typing import NamedTuple

from vtt.combat.facts.declared import FACTS
from vtt.combat.facts.fact import Fact
from vtt.errors import BadLine
from vtt.rules.ruleset import Ruleset


class Question(NamedTuple):
    key: str
    fact: Fact
    about: str
    least: int
    negated: bool

    def clause(self, rules: Ruleset) -> str:
        about, field = self.about.replace("_", " "), rules.fields.get(self.about)
        if self.fact.names == "field" and field and field.gear:
            about = f"{'an' if about[0] in 'aeiou' else 'a'} {about}"
        if self.fact.names == "cover":
            about = about.removesuffix("cover")  # the wording has that word, and a grade may be just "cover"
        text = " ".join(self.fact.wording.format(about).split())
        if self.least > 1 and self.fact.many:
            return self.fact.many.format(n=self.least)
        return f"{text} ({self.least} or more)" if self.least > 1 else text


@lru_cache(2048)
def alternatives(text: str) -> tuple[tuple[Question, ...], ...]:
    """`a or b and c` holds if a does, or if both b and c do. Raises `BadLine`, which a checked ruleset never causes."""
    return tuple(tuple(map(_question, either.split(" and "))) for either in text.split(" or "))


@lru_cache(2048)
def questions(*texts: str) -> tuple[Question, ...]:
    return tuple(question for text in texts if text for some in alternatives(text) for question in some)


@lru_cache(2048)
def needs_target(text: str) -> bool:
    return any(question.fact.needs_target for question in questions(text))


def _question(text: str) -> Question:
    match = re.fullmatch(r"(not )?([a-z_.]+)(?::([^>]+))?(?:>=([0-9]{1,4}))?", text)
    if match is None or match[2] not in FACTS or bool(FACTS[match[2]].names) != bool(match[3]):
        raise BadLine(f'"{text}" is not a fact that rules can ask about.')
    return Question(match[2], FACTS[match[2]], match[3] or "", int(match[4] or 1), bool(match[1]))
