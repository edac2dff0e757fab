"""Playing on from an open question with the same answers, in the first release and in this one."""

import re
import zlib

from vtt.console.lines import run_line
from vtt.session.session import Session


def line_for(prompt, accepts):
    if prompt.options:
        return f"answer {prompt.options[0 if accepts else -1].key}"
    dice = [int(faces) for count, faces in re.findall(r"(\d+)d(\d+)", prompt.dice) for _ in range(int(count))]
    # Below the top face, which may explode for ever.
    faces = (zlib.crc32(f"{prompt.who} {accepts} {n}".encode()) % max(1, most - 1) + 1 for n, most in enumerate(dice))
    return f"answer {' '.join(map(str, faces))}"


def played_on(game, accepts):
    """Each creature's hit points and place once nothing waits, and the round."""
    session = Session(game.but(rolls=game.rolls.but(players_roll=True, gm_rolls=True)))
    while pending := session.game.scene.pending:
        run_line(session, line_for(pending.prompt, accepts))
    scene = session.game.scene
    return {"round": scene.fight and scene.fight.round} | {c.name: [c.hp, *c.at] for c in scene.creatures}
