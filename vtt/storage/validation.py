"""Whether a game that came from outside is safe to play."""

from collections.abc import Iterable, Sized

from vtt import limits
from vtt.errors import FileProblem
from vtt.geometry.terrain import TERRAIN_NAMES
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.log import PAGE_ENTRIES, LogPage
from vtt.model.record import Identified
from vtt.model.scene import Scene
from vtt.model.table import FEWEST_ACROSS, MOST_ACROSS
from vtt.rules.checking import check_ruleset
from vtt.storage.values import check_values

_FOG_TILES_A_SIDE = limits.MAP_SIDE // 8 + 1
_MOST = {
    "walls": limits.WALLS,
    "creatures": limits.CREATURES,
    "lights": limits.LIGHTS,
    **dict.fromkeys(("props", "strokes", "labels", "notes", "areas"), limits.SCENE_ITEMS),
}


def validate(game: Game) -> None:
    """Raises a `FileProblem` that names the first place that is wrong, such as `scenes[0].walls[3].a[1]`."""
    _at_most("scenes", game.scenes, limits.SCENES)
    scenes = _ids("scenes", game.scenes)
    for name, id in (("current", game.current), ("shown", game.shown)):
        _require(id in scenes, name, f"names scene {id}, which is not in the game")
    for index, scene in enumerate(game.scenes):
        _check_sizes(scene, f"scenes[{index}]")
    _require(sum(len(scene.walls) for scene in game.scenes) <= 2 * limits.WALLS, "scenes", "hold too many walls in all")
    check_values(game)
    _check_log(game.log_pages)
    check_ruleset(game.rules, "rules")
    _ids("the creatures", (creature for scene in game.scenes for creature in scene.creatures))
    handouts = _ids("table.handouts", game.table.handouts)
    _require(game.table.handout in {None, *handouts}, "table.handout", "names a handout that is not in the game")
    for index, handout in enumerate(game.table.handouts):
        _require(handout.picture in game.pictures, f"table.handouts[{index}]", "names a picture that isn't there")
    for index, scene in enumerate(game.scenes):
        _check_map(game, scene, f"scenes[{index}]")
        _check_creatures(game, scene, f"scenes[{index}]")
        _check_fight(game, scene, f"scenes[{index}]")


def _require(holds: object, place: str, what: str) -> None:
    if not holds:
        raise FileProblem(f"{place} {what}.")


def _at_most(place: str, items: Sized, most: int) -> None:
    _require(len(items) <= most, place, f"has {len(items):,} entries; the limit is {most:,}")


def _ids(place: str, items: Iterable[Identified]) -> set[int]:
    ids: set[int] = set()
    for item in items:
        if item.id in ids:
            raise FileProblem(f"the id {item.id} is used twice in {place}.")
        ids.add(item.id)
    return ids


def _check_log(pages: tuple[LogPage, ...]) -> None:
    for index, page in enumerate(pages):
        sound = 0 < page.count <= min(PAGE_ENTRIES, page.size) and page.size <= limits.JSON_BYTES
        _require(sound, f"log_pages[{index}]", "has no real size")
    _require(sum(page.size for page in pages) <= limits.LOG_BYTES, "the log", f"is over {limits.LOG_BYTES >> 20:,} MB")


def _check_sizes(scene: Scene, place: str) -> None:
    _require(scene.terrain and scene.terrain[0], f"{place}.terrain", "is empty")
    _require(
        max(scene.columns, scene.rows) <= limits.MAP_SIDE,
        f"{place}.terrain",
        f"is {scene.columns} by {scene.rows} squares; the limit is {limits.MAP_SIDE} a side",
    )
    for name, most in _MOST.items():
        _at_most(f"{place}.{name}", getattr(scene, name), most)
    for tiles in (scene.fog.tiles, *scene.fog.tiles):
        _at_most(f"{place}.fog.tiles", tiles, _FOG_TILES_A_SIDE)


def _check_map(game: Game, scene: Scene, place: str) -> None:
    for y, row in enumerate(scene.terrain):
        _require(len(row) == scene.columns, f"{place}.terrain[{y}]", "is not as long as the first row")
        _require(set(row) <= TERRAIN_NAMES.keys(), f"{place}.terrain[{y}]", "holds an unknown kind of square")
    ids = {name: _ids(f"{place}.{name}", getattr(scene, name)) for name in _MOST}
    _require(scene.opened <= ids["walls"], f"{place}.opened", "names a door that is not on the map")
    for index, (x, y, _) in enumerate(scene.heights):
        _require(scene.holds((x, y)), f"{place}.heights[{index}]", "is off the map")
    for index, prop in enumerate(scene.props):
        _require(scene.holds(prop.at), f"{place}.props[{index}]", "is off the map")
        _require(
            min(prop.size) > 0 and max(prop.size) <= limits.MAP_SIDE, f"{place}.props[{index}]", "has no real size"
        )
    for index, label in enumerate(scene.labels):
        _require(0 < label.height <= limits.MAP_SIDE, f"{place}.labels[{index}]", "has no real height")
    _require(
        scene.frame.across is None or FEWEST_ACROSS <= scene.frame.across <= MOST_ACROSS,
        f"{place}.frame.across",
        f"must be from {FEWEST_ACROSS} to {MOST_ACROSS}",
    )
    if backdrop := scene.backdrop:
        _require(backdrop.picture in game.pictures, f"{place}.backdrop", "names a picture that is not in the game")
        _require(
            min(backdrop.pixels) > 0 and max(backdrop.pixels) <= limits.PICTURE_SIDE,
            f"{place}.backdrop.pixels",
            f"must be from 1 to {limits.PICTURE_SIDE} a side",
        )
        _require(min(backdrop.square) >= 0.01, f"{place}.backdrop.square", "must be above 0")


def _check_creatures(game: Game, scene: Scene, place: str) -> None:
    carriers = {creature.id: creature.carried_by for creature in scene.creatures}
    grounded: set[int | None] = {None}
    for index, creature in enumerate(scene.creatures):
        here = f"{place}.creatures[{index}] ({creature.name[:40]})"
        _require(scene.holds(creature.at, creature.span), here, "is off the map")
        form: Creature | None = creature
        while form:
            _require(form.picture in game.pictures or not form.picture, here, "names a picture that isn't there")
            form = form.true_form
        chain: set[int] = set()
        link: int | None = creature.id
        while link is not None and link not in grounded:
            _require(link in carriers, here, "is carried by a creature that is not on the map")
            _require(link not in chain, here, "is in a ring of creatures that carry each other")
            chain.add(link)
            link = carriers[link]
        grounded |= chain
    for index, placed in enumerate(scene.areas):
        area, here = placed.area, f"{place}.areas[{index}]"
        _require(area.at is not None or area.caster in carriers, here, "comes from a creature that is not on the map")


def _check_fight(game: Game, scene: Scene, place: str) -> None:
    """A task or a condition may outlive the creature that it names: play passes over those, so they are allowed."""
    _require(scene.pending is None or scene.pending.stack, f"{place}.pending.stack", "is empty")
    fight, place = scene.fight, f"{place}.fight"
    if fight is None:
        return
    present = {None, *(creature.id for creature in scene.creatures)}
    named = {name: getattr(fight, name) for name in ("acting", "done", "begun", "early")}
    for name, ids in {"order": _ids(f"{place}.order", fight.order), "picked": [fight.picked], **named}.items():
        _require(present.issuperset(ids), f"{place}.{name}", "names a creature that is not on the map")
    _require(0 <= fight.phase < max(1, len(game.rules.turns.phases)), f"{place}.phase", "is not in the rules")
    for name, deeds in (("declared", fight.declared), ("underway", [under.deed for under in fight.underway])):
        for index, deed in enumerate(deeds):
            _require(deed.action in game.rules.actions, f"{place}.{name}[{index}]", "names an unknown action")
