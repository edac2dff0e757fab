"""Lines about traps and room notes."""

from vtt.console.parsing.fight_words import typed_dice
from vtt.console.parsing.verb import Answer, Verb
from vtt.console.parsing.words import Words
from vtt.engine.command import Command
from vtt.engine.play.areas import RemoveArea
from vtt.engine.play.traps import ArmTrap, RevealArea, SetTrap, SpringTrap, TryToDisarm, trap_by_id
from vtt.geometry.squares import parse_label, square_at, square_label
from vtt.projection.gm.notes import found_notes, note_title
from vtt.projection.marks.notes import trap_lines
from vtt.rulesets.ready_traps import ready_trap


def _trap(words: Words) -> Command:
    if not words.peek().isdecimal():
        return _new(words)
    id = trap_by_id(words.game.scene, words.number("a trap's number"))[0].id
    what = words.one_of(("reveal", "hide", "disarm", "reset", "spring", "remove"))
    dice = typed_dice(words) if what in ("spring", "disarm") else ()
    if what == "spring":
        return SpringTrap(id, dice)
    if what == "disarm" and (words or dice):
        who = words.who().id
        return TryToDisarm(id, who, words.word("a skill") if words.take("with") else "", dice)
    return {
        "reveal": RevealArea(id),
        "hide": RevealArea(id, shown=False),
        "disarm": ArmTrap(id, "disarmed"),
        "reset": ArmTrap(id),
        "remove": RemoveArea(id),
    }[what]


def _new(words: Words) -> Command:
    kind = [words.word("a kind of trap, such as pit")]
    while words and "," not in words.peek() and not parse_label(words.peek()):
        kind.append(words.word("a square"))
    name, trap, ability = ready_trap(words.game.rules, " ".join(kind))
    return SetTrap(words.waypoints(), name, trap, ability)


def _traps(words: Words) -> Answer:
    traps = [(placed, placed.trap) for placed in words.game.scene.areas if placed.trap]
    lines = [
        f"{placed.id}: {placed.name}, at {square_label(placed.area.painted[0])}. "
        + " ".join(trap_lines(words.game, placed))
        for placed, _ in traps
    ]
    data = [
        {"id": p.id, "name": p.name, "state": trap.state, "hidden": p.hidden, "squares": [*map(list, p.area.painted)]}
        for p, trap in traps
    ]
    return Answer("\n".join(lines) or "No trap is on this map.", {"traps": data})


def _notes(words: Words) -> Answer:
    found = found_notes(words.game, words.rest())
    lines = [f"{note_title(n)} ({scene.name}, {square_label(square_at(n.at))}): {n.text}" for scene, n in found]
    data = [{"scene": scene.name, "title": n.title, "text": n.text, "at": list(n.at)} for scene, n in found]
    return Answer("\n".join(lines) or "No note was found.", {"notes": data})


VERBS = (
    Verb(
        "trap KIND X,Y ... | N reveal|hide|reset|spring|remove | N disarm [WHO [with SKILL] [dice N]]",
        "Lay a ready-made trap, or act on one. With WHO, disarming is rolled.",
        _trap,
    ),
    Verb("traps", "List this map's traps and triggers.", _traps),
    Verb("notes [WORDS]", "The notes of every scene that have these words.", _notes),
)
