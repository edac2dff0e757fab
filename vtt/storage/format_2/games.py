"""A whole `game.json`: its rules, its areas and its fights."""

from typing import Any

from vtt.errors import FileProblem
from vtt.memo import memo
from vtt.rules.ruleset import Ruleset
from vtt.rulesets.loading import corrected_ruleset
from vtt.rulesets.tables import Tables
from vtt.storage.format_2.creatures import upgraded_creature
from vtt.storage.format_2.tasks import Tasks, hazard_ability
from vtt.storage.stored_rules import stored_rules


def upgraded_game(game: Tables) -> Tables:
    old = game["rules"]
    rules = _rules(old)
    return game | {"rules": stored_rules(rules), "scenes": [_scene(scene, old, rules) for scene in game["scenes"]]}


@memo(4)
def _rules(old: Tables) -> Ruleset:
    try:
        return corrected_ruleset(old)
    except FileProblem as error:
        raise FileProblem(f"rules: {str(error)[:300]}") from error


def _scene(scene: Tables, old: Tables, rules: Ruleset) -> Tables:
    fight, pending = scene.get("fight"), scene.get("pending")
    creatures = {creature["id"]: creature for creature in scene.get("creatures", ())}
    tasks = Tasks(old, rules, creatures)
    return scene | {
        "creatures": [upgraded_creature(creature, old, rules) for creature in scene.get("creatures", ())],
        "areas": [_area(area) for area in scene.get("areas", ())],
        "fight": fight and _fight(fight, rules, tasks) | _turns_not_taken(scene, rules, creatures),
        "pending": pending and tasks.pending(pending),
        "story": {"rolls": fight["rolls"]} if fight and "rolls" in fight else {},
    }


def _area(area: Tables) -> Tables:
    rest = {key: value for key, value in area.items() if key != "hazard"}
    return rest | {"ability": hazard_ability(area["hazard"]) if area.get("hazard") else None}


def _fight(fight: Tables, rules: Ruleset, tasks: Tasks) -> Tables:
    underway = [
        {"use": tasks.use(under["deed"]), "unit": under["unit"], "left": under["left"]}
        for under in fight.get("underway", ())
    ]
    return fight | {"declared": [tasks.use(deed) for deed in fight.get("declared", ())], "underway": underway}


def _turns_not_taken(scene: Tables, rules: Ruleset, creatures: dict[int, Tables]) -> Tables:
    """All the turns of a one-by-one phase began with it. Those not yet taken now wait, but don't start again."""
    fight, pending = scene["fight"], scene.get("pending")
    phase, acting = rules.turns.phase(fight.get("phase", 0)), fight.get("acting", [])
    if not (phase and phase.one_by_one) or len(acting) < 2:
        return {}
    if pending and any(waiting["task"]["type"] == "Moment" for waiting in pending["stack"]):
        return {}  # the turns are being started or ended together, which still works
    so_far: dict[int, Any] = {id: creatures[id].get("so_far", {}) for id in acting}
    idle = [
        id for id in acting if id != fight.get("picked") and not (so_far[id].get("acted") or so_far[id].get("moved"))
    ]
    return {"acting": [id for id in acting if id not in idle], "begun": [*fight.get("begun", ()), *idle]}
