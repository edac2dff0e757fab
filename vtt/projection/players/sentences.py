"""The story's beats in plain words, such as "Troll hits Tam: 9"."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from vtt.model.story import Beat
from vtt.tactics.wording import listed
from vtt.view.story import StoryLine, Tone

MOST_LINES = 8
_MOST_NAMED = 4
_UNSEEN = "Something"
_OF_SEVERAL = {
    "takes": "take",
    "saves": "save",
    "falls": "fall",
    "is": "are",
    "has": "have",
    "fails": "fail",
    "heals": "heal",
    "loses": "lose",
    "gets": "get",
    "dies": "die",
    "turns": "turn",
    "keeps": "keep",
    "refuses": "refuse",
    "fails:": "fail:",
    "succeeds:": "succeed:",
}


class _Line(Struct):
    """One that later beats may still add to."""

    beat: Beat
    subjects: list[str]
    words: str
    tone: Tone = "plain"
    amount: int | None = None  # of damage
    targets: tuple[str, ...] = ()  # these end the sentence

    @property
    def is_deed(self) -> bool:
        return self.beat.kind in ("attack", "use", "begin", "check")

    @property
    def rest(self) -> str:
        if self.amount is None:
            return f"{self.words} {listed(self.targets)}".strip()
        if self.beat.kind == "attack":
            return f"{self.words}: {self.amount or 'no damage'}"
        return f"{'saves and ' * self.beat.success}takes {self.amount or 'no damage'}"

    def told(self) -> StoryLine:
        names, rest = self.subjects, self.rest
        if names[1:]:
            rest = " ".join(_OF_SEVERAL.get(word, word) if n in (0, 2) else word for n, word in enumerate(rest.split()))
        if len(names) > _MOST_NAMED:
            names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} others"]
        return StoryLine(f"{listed(names)} {rest}".strip() if names else rest, self.tone)


def story_lines(beats: Sequence[Beat], names: Mapping[int, str]) -> tuple[StoryLine, ...]:
    """No more than the screen can hold: those who fare alike share a line, and then the oldest lines go."""
    teller = _Teller(names)
    for beat in beats:
        teller.add(beat)
    lines = teller.lines if len(teller.lines) <= MOST_LINES else _gathered(teller.lines)
    if len(lines) > MOST_LINES:
        deed = [line for line in lines if line.is_deed][-1:]
        kept = lines[-MOST_LINES:]
        lines = kept if not deed or any(line is deed[0] for line in kept) else deed + kept[1:]
    return tuple(line.told() for line in lines)


def _gathered(lines: list[_Line]) -> list[_Line]:
    kept: list[_Line] = []
    alike: dict[str, _Line] = {}
    for line in lines:
        if line.is_deed or not line.subjects:
            alike.clear()
        elif (first := alike.setdefault(line.rest, line)) is not line:
            first.subjects += [name for name in line.subjects if name not in first.subjects]
            continue
        kept.append(line)
    return kept


def _doing(beat: Beat) -> str:
    """Up to the names of its targets."""
    on = " on" if beat.target else ""
    if beat.kind == "begin":
        return "goes for" if on and not beat.label else f"begins {beat.label or 'something'}{on}"
    if beat.label:
        return f"uses {beat.label}{on}"
    if beat.shape:
        return f"unleashes a {beat.shape}{f' of {listed(beat.types)}' if beat.types else ''}"
    return "attacks" if beat.reach or beat.types else "turns a power on"


def _trap(beat: Beat) -> str:
    """The word makes one thing of a name such as Darts."""
    return beat.label if "trap" in beat.label.lower() else f"{beat.label or 'A'} trap"


class _Teller:
    def __init__(self, names: Mapping[int, str]) -> None:
        self._names = names
        self.lines: list[_Line] = []

    def add(self, beat: Beat) -> None:
        match beat.kind:
            case "attack":
                self._attack(beat)
            case "use" | "begin":
                self._use(beat)
            case "check":
                on = f" on {self._name(beat.target)}" if beat.target else ""
                verdict = "succeeds" if beat.success else "fails"
                self._say(beat, beat.who, f"{verdict}: {beat.label}{on}", "plain" if beat.success else "miss")
            case "save":
                self._save(beat)
            case "concentration":
                self._say(beat, beat.target, f"{'keeps' if beat.success else 'loses'} concentration")
            case "endure":
                self._say(beat, beat.target, "refuses to fall", "heal")
            case "defence" if not beat.success:
                self._say(beat, beat.target, f"fails: {beat.label}" if beat.label else "fails to defend", "miss")
            case "foiled":
                self._foiled(beat)
            case "damage":
                self._damage(beat)
            case "heal":
                self._say(beat, beat.target, f"heals {beat.amount or ''}".strip(), "heal")
            case "wound":
                self._say(beat, beat.target, f"loses one of their {beat.label}", "fall")
            case "down":
                self._say(beat, beat.target, "falls", "fall")
            case "death":
                self._say(beat, beat.target, "dies" if beat.was_down else "falls", "fall")
            case "rise":
                self._say(beat, beat.target, "gets back in the fight", "heal")
            case "condition":
                self._condition(beat)

    def _name(self, id: int | None) -> str:
        return _UNSEEN if id is None else self._names[id]

    def _say(self, beat: Beat, subject: int | None, words: str, tone: Tone = "plain") -> _Line:
        self.lines.append(_Line(beat, [self._name(subject)], words, tone))
        return self.lines[-1]

    def _latest(self, target: int | None, *kinds: str) -> _Line | None:
        return next((n for n in reversed(self.lines) if n.beat.target == target and n.beat.kind in kinds), None)

    def _forget(self, line: _Line | None) -> None:
        self.lines = [other for other in self.lines if other is not line]

    def _attack(self, beat: Beat) -> None:
        announced = (n for n in self.lines if n.beat.kind == "begin" and n.beat.who == beat.who)
        self._forget(next(announced, None))
        if beat.target is None:
            self._say(beat, beat.who, "attacks something unseen")
            return
        self._cheer(beat)
        words = f"{'strays and ' * beat.astray}{'hits' if beat.success else 'misses'} {self._name(beat.target)}"
        line = self._say(beat, beat.who, words, "plain" if beat.success else "miss")
        if beat.trap:
            line.subjects = [_trap(beat)]
        elif beat.label or beat.astray:
            line.subjects[0] += f"'s {beat.label or 'shot'}"

    def _cheer(self, beat: Beat) -> None:
        if beat.critical:
            self.lines.append(_Line(beat.but(kind="use", target=None), [], "Critical!", "critical"))

    def _use(self, beat: Beat) -> None:
        last, target = self.lines[-1] if self.lines else None, self._name(beat.target) if beat.target else ""
        if last and target and last.beat.target and last.beat.but(target=beat.target, at=beat.at) == beat:
            last.targets += (target,)
        elif beat.trap:
            self.lines.append(_Line(beat, [_trap(beat)], "goes off"))
        elif beat.astray:
            self._say(beat, beat.who, "goes wide", "miss").subjects[0] += f"'s {beat.label or beat.shape}"
        else:
            self._cheer(beat)
            self._say(beat, beat.who, _doing(beat)).targets = (target,) if target else ()

    def _save(self, beat: Beat) -> None:
        last = self.lines[-1] if self.lines else None
        attack = last.beat if last and last.beat.kind == "attack" and last.amount is None else None
        if attack and attack.target == beat.target and attack.success != beat.success:
            return  # it was the roll to avoid that attack
        if beat.label and not any(line.is_deed for line in self.lines):  # nothing else says what it is for
            self._say(beat, beat.target, f"{'succeeds' if beat.success else 'fails'}: {beat.label}")
        else:
            self._say(beat, beat.target, "saves" if beat.success else "fails to save")

    def _foiled(self, beat: Beat) -> None:
        hit = self._latest(beat.target, "attack")
        if hit and hit.amount is None and hit.beat.who == beat.who:
            hit.words, hit.beat = f"attacks {self._name(beat.target)}", hit.beat.but(success=False)
        self._say(beat, beat.target, "turns it aside", "heal")

    def _damage(self, beat: Beat) -> None:
        line = self._latest(beat.target, "attack", "save", "damage")
        if line and line.beat.kind == "attack" and line.beat.success and line.beat.who == beat.who:
            line.amount = (line.amount or 0) + beat.amount
            if self.lines[-1].beat.kind == "defence":  # the blow lands after it
                self._forget(line)
                self.lines.append(line)
        elif line and line is self.lines[-1] and line.beat.kind == "save" and line.amount is None:
            line.amount = beat.amount
        else:
            self._say(beat, beat.target, "").amount = beat.amount

    def _condition(self, beat: Beat) -> None:
        fall = self._latest(beat.target, "down", "death", "rise")
        if fall is None or fall.beat.kind == "rise":  # "falls" says all that comes with falling
            self._say(beat, beat.target, f"{'has' if beat.noun else 'is'} {beat.label}")
