"""What a hit or a failed save does, read clause by clause. Reading stops at the first that isn't understood,
as whatever follows may hang on it."""

from collections.abc import Callable

from vtt.importers.creatures.prose.outcomes import Outcome
from vtt.importers.creatures.prose.words import (
    ABILITY,
    CLAUSE_END,
    CONDITION,
    COUNT,
    COUNTS,
    FEET,
    HARM,
    NATURE,
    OWNER,
    ROLL,
    SAVE,
    SIZE,
    STOP,
    THEIR,
    TYPE,
    VICTIM,
    Cursor,
    Match,
    N,
    Table,
    part,
    pattern,
    sentences,
    unread,
)

_CONDITIONS = rf"{CONDITION}(?:(?:,? and|,) (?:knocked )?{CONDITION})*"
_LASTING = (
    rf"(?: for (?P<span>{ROLL}|{N}|{COUNT}) (?P<unit>round|minute|hour|day)s?"
    rf"| until the (?P<edge>start|beginning|end) of (?:(?P<its>{THEIR}|the (?:target|creature)'s)|{OWNER}'s) next turn"
    r"|(?P<held> until (?:the|this) grapple ends))?"
)
_JOIN = rf"[,;]? ?(?:and |plus |\+ ?)?(?:then )?(?:{VICTIM} )?(?:also )?"
_FAILS = r"(?:on (?:a )?fail(?:ure|ed (?:save|saving throw))|if (?:it|the (?:target|creature|save|saving throw)) fails)"
_PASSES = (
    r"(?:(?:on|with) a (?:success(?:ful (?:one|save|saving throw))?|pass)"
    r"|if (?:it|they|the (?:target|creature|save|saving throw)) (?:succeeds?|is successful))"
)
_HALF = r"half(?: (?:as much|the|that|this))?(?: damage)?(?: only)?"
_SPARED = (
    r"(?:,? (?:and|but) (?:isn't|is not|aren't|are not) (?:pushed|knocked prone"
    rf"|{CONDITION})(?: (?:or|and) (?:knocked )?{CONDITION})?)?"
)
_SUCCESS = (
    rf"(?:Success: {_HALF}|{_PASSES},? {VICTIM} (?:only )?takes? (?:only )?{_HALF}{_SPARED}"
    rf"|a creature that succeeds(?: on the (?:save|saving throw))? takes {_HALF}{_SPARED}){STOP}"
)
# Within a sentence that says more, and so is left to the GM.
_HALVES = (
    rf"{_HALF} {_PASSES}"
    rf"|^(?:{_PASSES},? (?:then )?{VICTIM}|(?:an? |any )?(?:creatures?|targets?|those) (?:that|who) succeeds?"
    r"(?: on (?:the|its|their) (?:save|saving throw))?) (?:only )?(?:takes?|suffers?) (?:only )?half\b"
)
_AT_TURN_END = rf"at the end of (?:each of {THEIR} turns|{THEIR} turn)"
_REPEAT = (
    rf"(?:(?:{VICTIM}|(?:an?|the) (?:{CONDITION}|affected) (?:creature|target)) (?:can repeat|repeats?) (?:the|this) "
    rf"(?:saving throw|save) {_AT_TURN_END}|{_AT_TURN_END}, {VICTIM} (?:can repeat|repeats) the (?:saving throw|save))"
    rf",? ending the (?:effect|condition|poison|paralysis)(?: on (?:itself|themselves))?(?: early)? {_PASSES}{STOP}"
)
_ONLY_ONE = rf"{OWNER} can't (?:\w+|use (?:its|this) \w+ (?:on|against)) (?:another|a different) target"
_KIND = r"(?:an? )?(?!(?:it|the|he|she|they)\b)[a-z]{3,20}"
_EXCEPT = (
    r"if (?:(?:the )?(?:target|creature)|it) "
    r"(?:(?:is a creature (?:other than|that (?:isn't|is not))|is neither|(?:isn't|is not)(?= an? | undead)) "
    rf"|is a non-?)(?P<kinds>{_KIND}(?:(?:, {_KIND})*,? n?or {_KIND})?)(?: creature)?, "
)
COOLDOWN = rf"(?:Failure or Success: )?{OWNER} can't take this action again until the start of its next turn{STOP}"
MUST_SAVE = (
    r"(?:(?:must (?:then |also |each )?)?(?:succeeds? (?:on|at)|makes?|pass"
    r"(?:es)?|rolls?|attempts?) an? (?:successful )?)"
    rf"{SAVE}(?: against (?P<against>disease|poison|this magic)(?= or))?"
)


class EffectReader:
    """Reads into `table`, which is an attack's rider, or an ability whose own save has been read."""

    def __init__(self, table: Table, cursor: Cursor, name: str = "") -> None:
        self.table, self.cursor, self.outcome = table, cursor, Outcome(table, cursor, name)
        self._open = True  # a plain sentence would go on with the same outcome
        self._exceptions: list[tuple[int, str]] = []  # what is left of each, and where it ends in the text

    def read(self, *, mid_sentence: bool) -> str:
        """Gives what was not understood."""
        cursor = self.cursor
        going = self._clauses() if mid_sentence else True
        while going and cursor.rest:
            cursor.take(r"[. ]*")
            start, self.outcome.in_sentence = cursor.at, len(self.outcome.given)
            if not (going := self._sentence()) and self.outcome.applied_at <= start:
                cursor.at = start
        if self.outcome.save is not None and not self.outcome.save["outcomes"]["failure"]:
            self.table["on_hit"].remove(self.outcome.save)
            cursor.at, self.outcome.save = self.outcome.save_at, None
        rest = cursor.rest
        left = [*(words for end, words in self._exceptions if cursor.at > end), *self.outcome.left]
        return unread(*left, " ".join(each for each in sentences(rest) if not self._stands_alone(each, rest)))

    def _stands_alone(self, sentence: str, rest: str) -> bool:
        """These mean the same whatever came before, unless that was another save against damage."""
        if pattern(COOLDOWN).match(sentence):
            self.table["cooldown"] = True
            return True
        before = rest.partition(sentence)[0]
        if "DC" in sentence or (
            "DC" in before and (self.outcome.save or pattern(HARM).search(before.partition("DC")[2]))
        ):
            return False
        if pattern(_SUCCESS).match(sentence) and "DC" not in before:
            return self.outcome.halve()
        if pattern(_HALVES).search(sentence) and not self.outcome.save:
            self.outcome.halve()
        return False

    def _sentence(self) -> bool:
        take = self.cursor.take
        if take(COOLDOWN):
            self.table["cooldown"] = True
            return True
        for expected, reader in self._whole_sentences():
            if (found := self.cursor.peek(expected)) and reader(found):
                self.cursor.at = self.outcome.applied_at = found.end()
                return bool(self.cursor.peek(STOP))
        untold = (
            self.outcome.saving and not self.outcome.effects and (self.outcome.save or not self.table.get("damage"))
        )
        if untold and take(rf"(?:Failure:|{_FAILS},) ?"):
            self.outcome.labelled, self.outcome.when = self.cursor.text[: self.cursor.at].rstrip().endswith(":"), []
        elif not (self._open or self.outcome.labelled) or not self._proviso():
            return False
        return self._clauses()

    def _whole_sentences(self) -> tuple[tuple[str, Callable[[Match], bool]], ...]:
        during = (
            rf"(?:while (?:{VICTIM} is )?(?P<held>{CONDITION})(?: in this way"
            r"| this way)?|until (?:this|the) grapple ends)"
        )
        return (
            (_SUCCESS, lambda _: self.outcome.halve()),
            (_REPEAT, self.outcome.repeat),
            (rf"After 1 minute, it succeeds automatically{STOP}", self.outcome.at_most_a_minute),
            (
                rf"{during},? {VICTIM} (?:is (?:also )?(?P<also>{_CONDITIONS})"
                rf"|has the (?P<has>{_CONDITIONS}) conditions?"
                rf"|takes (?P<harm>{HARM}) at the start of (?:each of its turns|its turn)|can't regain hit points)"
                rf"(?P<one>,? and {_ONLY_ONE})?{CLAUSE_END}",
                self.outcome.meanwhile,
            ),
            (rf"until this grapple ends, {_ONLY_ONE}{STOP}", lambda _: self.outcome.holds(1)),
            (
                rf"{OWNER} has (?P<limbs>{COUNT}) \w+, each of which can grapple (?:only )?one target{STOP}",
                lambda found: self.outcome.holds(COUNTS[found["limbs"].lower()]),
            ),
            (
                rf"this effect ends for (?:a creature|the target) if {VICTIM} takes damage or "
                r"(?:someone|a creature within "
                rf"5 feet of it) (?:uses|takes) an action to wake it{STOP}",
                self.outcome.wakes,
            ),
            (
                r"(?:if (?:a|the) (?:creature|target)'s saving throw is successful"
                r"(?P<ends> or the effect ends for it)?, "
                rf"{VICTIM}|Success: The target|{_PASSES}, {VICTIM}) is immune to [\w' "
                rf"-]{{1,60}} for (?:the next )?24 hours{STOP}",
                self.outcome.inure,
            ),
            (
                rf"(?:this|the) reduction lasts until {VICTIM} finishes a long rest{STOP}",
                lambda _: any("drain" in each for each in self.outcome.effects),
            ),
        )

    def _proviso(self) -> bool:
        """Takes any "If the target is…" that opens a sentence. After one, a plain sentence may or may not share it."""
        if found := self.cursor.take(_EXCEPT):
            return self._except(found)
        found = self.cursor.take(
            rf"if (?:(?:the )?target|it) is (?:an? )?(?:(?P<size>{SIZE}) or smaller ?)?"
            rf"(?:creature|(?P<nature>{NATURE}))?"
            rf"(?: other than an? (?P<other>{NATURE}))?"
            rf"(?: and {OWNER} moved (?P<run>{N})\+ feet straight toward it immediately before the hit)?, "
        )
        if not found:
            return not self.outcome.when
        facts = {"size": "target.at_most:", "nature": "target.is:", "other": "not target.is:", "run": "charged>="}
        self.outcome.when = [fact + found[key].lower() for key, fact in facts.items() if found[key]]
        return True

    def _except(self, found: Match) -> bool:
        """A hero's type seldom names its people, so the GM is told of any exception that is no type of creature."""
        kinds = [pattern("^an? ").sub("", each) for each in pattern(",? n?or |, ").split(found["kinds"].lower())]
        self.outcome.when = [f"not target.is:{kind}" for kind in kinds]
        if peoples := [kind for kind in kinds if not pattern(NATURE).fullmatch(kind)]:
            words = f"Any {' or '.join(peoples)} is spared, which is played only where the target's type says so."
            self._exceptions.append((found.end(), words))
        return True

    def _clauses(self) -> bool:
        cursor = self.cursor
        while not cursor.peek(STOP):
            for expected, reader in self._kinds_of_clause():
                if (found := cursor.peek(expected)) and reader(found):
                    cursor.at = self.outcome.applied_at = found.end()
                    break
            else:
                return False
        self._open = not self.outcome.saving
        return True

    def _kinds_of_clause(self) -> tuple[tuple[str, Callable[[Match], bool]], ...]:
        tail = rf"(?:{CLAUSE_END}|(?= {_FAILS}|,? or {_HALF} {_PASSES}|,? or {HARM}))"
        be = r"(?:(?:is|are|be|being|becomes?|becoming|falls?) (?:also )?(?:magically )?)?"
        return (
            (
                rf"{_JOIN}{MUST_SAVE}(?:,? (?:and must pass )?or |:| against(?= \d)|(?=,| ?\.|$))",
                self.outcome.rider_save,
            ),
            (
                rf"{_JOIN}(?:is subjected to the following effect|must make the following saving throw)\. "
                rf"(?P<save>{ABILITY}) Saving Throw: DC (?P<dc>{N}){STOP}",
                self.outcome.rider_save,
            ),
            (
                rf"(?:,? plus|{_JOIN}takes) (?P<harm>{HARM}),? or half(?: as much)?(?: {TYPE})? damage "
                rf"with a successful {SAVE}{STOP}",
                lambda found: (
                    all(part(found["harm"]).values())
                    and self.outcome.rider_save(found)
                    and self.outcome.damage(found)
                    and self.outcome.halve()
                ),
            ),
            (
                rf"{_JOIN}(?:(?:takes?|taking|suffers?) )?(?:an (?:extra|additional) )?(?P<harm>{HARM})"
                rf"(?:(?P<edge> if the attack roll had advantage){CLAUSE_END}|{tail})",
                self.outcome.damage,
            ),
            (rf" {_FAILS}{tail}", lambda _: self.outcome.saving),
            (rf",? (?:or |and )?(?:takes? )?{_HALF} {_PASSES}{STOP}", lambda _: self.outcome.halve()),
            (
                rf"{_JOIN}(?:{be}(?:knocked )?(?P<names>{_CONDITIONS})|(?:has|have) the "
                rf"(?P<named>{_CONDITIONS}) conditions?)"
                rf"(?: \(escape DC ?(?P<escape>{N})\))?(?: from one of (?P<limbs>{COUNT}) \w+)?{_LASTING}"
                rf"(?: if it is an? (?P<size>{SIZE}) or smaller creature)?{tail}",
                self.outcome.conditions,
            ),
            (
                rf"{_JOIN}{be}(?P<way>pushed|pulled) (?:back )?(?:up to )?(?P<feet>{N}){FEET}(?: straight| directly)?"
                rf"(?: back| away| (?:away from|towards?) {OWNER})?{tail}",
                self.outcome.move,
            ),
            (
                rf"{_JOIN}(?:gains?|suffers?) (?:one|1|a) (?:level of exhaustion|exhaustion level){tail}",
                lambda _: self.outcome.happen({"add": "exhaustion"}),
            ),
            (
                rf"{_JOIN}{OWNER} (?P<way>pushes|pulls) the target (?:up to )?"
                rf"(?P<feet>{N}){FEET} straight (?:away from|toward) itself{tail}",
                self.outcome.move,
            ),
            (rf"{_JOIN}starts burning{tail}", lambda _: self.outcome.happen({"add": "burning"})),
            (
                rf"{_JOIN}(?:its|the target's) hit point maximum (?:is reduced|decreases) by an amount equal to the "
                rf"(?:(?P<type>{TYPE}) )?damage taken{tail}",
                self.outcome.drain,
            ),
            (rf"{_JOIN}(?:its|the target's) speed is (?P<slow>halved|0){_LASTING}{tail}", self.outcome.slow),
        )
