"""The same gestures on two games that differ only in their secrets give one live screen and one players' copy."""

import random
import time
import zlib

import pytest

from tests.ui.driver import SHIFT
from tests.ui.gm.table.ambushes import HALL, HIDING_PLACES, ROWS, SECRETS, ambush
from tests.ui.gm.table.fields import open_screen
from vtt.combat import play
from vtt.dice.rolling import from_faces
from vtt.projection.turn.view import offers
from vtt.rulesets.loading import bundled_names
from vtt.turns.fighters import phase_of
from vtt.ui.gm.fight.targeting import take_offer
from vtt.ui.gm.shell import toasts
from vtt.ui.sharing import share

MOMENTS = (1 / 8, 1 / 4, 1 / 2, 1 / 2, 4, 4)  # seconds between frames: a blow's flight, its landing, its figures, rest


@pytest.fixture
def loaded_dice(monkeypatch):
    """Every die shows one short of its top, as a secret may change how many are rolled."""

    def roll(dice, seed, rolled):
        return from_faces(dice, [max(1, term.faces - 1) for term in dice.terms for _ in range(term.count)])

    monkeypatch.setattr(play, "roll", roll)


@pytest.fixture(autouse=True)
def no_notices(gm, monkeypatch):
    """They come and go by the clock, and would take the pointer off the map."""
    monkeypatch.setattr(gm.desk.toasts, "show", lambda *args, **kwargs: None)
    monkeypatch.setattr(toasts, "_JOB_DELAY_MS", 10**6)


@pytest.fixture
def film(gm, monkeypatch):
    """Stops the clock. It moves only here, so both games are seen at the same moments of whatever is playing."""
    now = [float(int(time.monotonic()))]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    gm.window.setUpdatesEnabled(False)  # nobody looks at it, and painting it is slow

    def frames(tv):
        tv.renderer.blocking = True
        for seconds in MOMENTS:
            for step in (0, seconds):
                now[0] += step
                for canvas in (gm.canvas, tv):
                    canvas.renderer.walks.step()
                    canvas.renderer.effects.step()
            picture = tv.grab().toImage()
            yield zlib.crc32(picture.constBits())
            if not tv.moving:
                return
        raise AssertionError("the screen never comes to rest")

    return frames


def somewhere(choice):
    return choice.choice([*HIDING_PLACES, (choice.randrange(HALL), choice.randrange(ROWS))])


def look_round(gm, choice):
    gm.click(choice.choice(["Ansa", "Bo"]))
    gm.key(choice.choice(["T", "C", "V"]))
    for place in ("Orc", somewhere(choice), somewhere(choice)):
        gm.point(place)
        yield f"pointing at {place}"


def plan_a_move(gm, choice):
    gm.press(choice.choice(["Ansa", "Bo", "Orc"]))
    gm.point(place := somewhere(choice))
    yield f"a route to {place}"
    gm.key("Esc")
    gm.release(place)


def aim_an_area(gm, choice):
    gm.click(caster := choice.choice(["Ansa", "Ansa", "Orc"]))
    gm.key("A")
    gm.desk.tools.active.retemplate(type(gm.desk.tools.active.template)("blast", 20))
    gm.point((choice.randrange(HALL), 6))
    yield "a blast by the gallery"
    gm.key("[", "[")
    for key in ("Tab", "Tab", "Left"):
        gm.key(key)
        yield f"{caster}'s best placement, then {key}"


def measure(gm, choice):
    gm.key("R")
    for ends in (("Ansa", somewhere(choice)), (somewhere(choice), "Ansa")):
        gm.drag(*ends)
        yield f"a ruler along {ends}"
        gm.drag(*ends, modifiers=SHIFT)
        yield f"a ruler along {ends}, shown"


def attack(gm, choice, who, weapon):
    actor = gm.who(who).id
    take_offer(gm.desk, actor, next(offer for offer in offers(gm.game, actor) if offer.label == weapon))
    yield f"{who} takes up the {weapon}"
    gm.key("Tab")
    yield "the next target"
    for place in ("Orc", somewhere(choice)) if weapon != "Flask" else ():
        gm.point(place)
        yield f"aiming at {place}"
    gm.click("Orc" if weapon != "Flask" else (6, 2))
    if gm.desk.can_overrule:
        gm.key("!")
    while pending := gm.game.scene.pending:
        if pending.prompt.who == actor:
            yield f"{who} is asked"
        gm.key("Space")
    yield f"the blow of {who}'s {weapon}"


def shoot(gm, choice):
    yield from attack(gm, choice, "Ansa", "Bow")


def strike(gm, choice):
    yield from attack(gm, choice, "Bo", "Sword")


def throw(gm, choice):
    yield from attack(gm, choice, "Bo", "Flask")


def walk_and_undo(gm, choice):
    gm.line(f"place Bo {choice.randrange(HALL)},6")
    yield "Bo elsewhere"
    gm.key("Ctrl+Z")
    yield "an undo"


def change_rules(gm, choice):
    gm.line(f"rules {choice.choice([name for name in bundled_names() if name != gm.game.rules.name])}")
    yield "other rules"
    gm.key("Ctrl+Z")


GESTURES = (look_round, plan_a_move, aim_an_area, measure, shoot, strike, throw, walk_and_undo, change_rules)


def evening(gm, presenter, film, game, seed, folder):
    """What the players are shown after each gesture, and at last the file that they are given."""
    choice, shown = random.Random(seed), []
    gm.open(game)
    tv = presenter.displays.window or open_screen(gm, presenter)
    presenter.set_blackout(False)
    while (phase := phase_of(gm.game)) and not (phase.turns and "party" in phase.sides):  # or no blow would land
        gm.line("next")
    gm.point((3, 6))
    gm.desk.explaining = False
    gm.desk.tools.active.show_layer("reach")
    for gesture in choice.sample(GESTURES, len(GESTURES)):
        gm.key("Esc", "Esc", "Esc", "V")
        if choice.random() < 0.5:
            gm.key("E")
        for step in gesture(gm, choice):
            gm.wait()
            shown.append((step, tuple(film(tv))))
    share(gm.game, folder / "copy.vttmap", "players")
    return shown, (folder / "copy.vttmap").read_bytes()


def leaks(gm, presenter, film, rules, seed, secrets, folder):
    (one, copy), (other, other_copy) = (
        evening(gm, presenter, film, ambush(rules, seed, kinds), seed, folder) for kinds in ((), secrets)
    )
    assert len({frames[-1] for _, frames in one}) > len(GESTURES)  # the screen was live
    assert any(len(set(frames)) > 3 for _, frames in one)  # and was caught in motion
    steps = [step for (step, a), (_, b) in zip(one, other, strict=False) if a != b]
    return steps + ["the number of steps"] * (len(one) != len(other)) + ["the copy"] * (copy != other_copy)


@pytest.mark.parametrize(("seed", "rules"), [*enumerate(bundled_names()), (13, "skirmish")])
def test_a_secret_changes_nothing_on_the_live_screen_or_in_the_copy(
    gm, presenter, film, loaded_dice, tmp_path, seed, rules
):
    assert leaks(gm, presenter, film, rules, seed, SECRETS, tmp_path) == []
