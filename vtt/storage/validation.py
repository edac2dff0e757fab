"""Whether a game that came from outside is safe to play."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sized
from itertools import compress
from operator import is_not

from msgspec.structs import asdict

from vtt import limits
from vtt.errors import FileProblem
from vtt.geometry.terrain import TERRAIN_NAMES
from vtt.model.abilities import abilities_of
from vtt.model.creature import Creature
from vtt.model.floors import everyone
from vtt.model.game import Game
from vtt.model.log import PAGE_ENTRIES, LogPage
from vtt.model.record import Identified, Record, find
from vtt.model.scene import Scene
from vtt.model.table import FEWEST_ACROSS, MOST_ACROSS
from vtt.rulesets.checking import check_ruleset
from vtt.storage.values import check_values

_FOG_TILES_A_SIDE = limits.MAP_SIDE // 8 + 1
_KINDS_OF_GROUND = re.compile(f"[{re.escape(''.join(TERRAIN_NAMES))}]*")
_MOST = {
    "walls": limits.WALLS,
    "tracing": limits.WALLS,
    "creatures": limits.CREATURES,
    "lights": limits.LIGHTS,
    **dict.fromkeys(("props", "strokes", "labels", "notes", "areas"), limits.SCENE_ITEMS),
}


def validate(game: Game) -> None:
    """Raises a `FileProblem` that names the first place that is wrong, such as `scenes[0].walls[3].a[1]`."""
    _check_counts(game, None)  # first, so that a vast game is refused before each of its values is looked at
    check_values(game)
    _check_references(game, None)


def validate_structure(game: Game, since: Game) -> None:
    """All but the single values, passing over whatever the game shares with `since`."""
    _check_counts(game, since)
    _check_references(game, since)


def _check_counts(game: Game, since: Game | None) -> None:
    _at_most("scenes", game.scenes, limits.SCENES)
    _at_most("links", game.links, limits.LINKS)
    scenes = _ids("scenes", game.scenes)
    for name, id in (("current", game.current), ("shown", game.shown)):
        _require(id in scenes, name, f"names scene {id}, which is not in the game")
    for place, scene, earlier in _scenes(game, since):
        if scene is not earlier:
            _check_sizes(scene, place)
    most = max(2 * limits.WALLS, _wall_count(since) if since else 0)
    _require(_wall_count(game) <= most, "the scenes", f"hold more than {2 * limits.WALLS:,} walls in all")


def _check_references(game: Game, since: Game | None) -> None:
    if _changed(game, since, "log_pages"):
        _check_log(game.log_pages)
    if new_rules := _changed(game, since, "rules"):
        check_ruleset(game.rules, "rules")
    handouts = _ids("table.handouts", game.table.handouts)
    _require(game.table.handout in {None, *handouts}, "table.handout", "names a handout that is not in the game")
    for index, handout in enumerate(game.table.handouts):
        _require(handout.picture in game.pictures, f"table.handouts[{index}]", "names a picture that isn't there")
    lost_pictures = since and since.pictures is not game.pictures and since.pictures.keys() - game.pictures.keys()
    scenes = list(_scenes(game, None if lost_pictures else since))
    if any(scene is not earlier and _has_newcomers(scene, earlier) for _, scene, earlier in scenes):
        _ids("the creatures", (creature for scene in game.scenes for creature in scene.creatures))
    if game.links and (_changed(game, since, "links") or _has_new_ground(game, since)):
        _check_links(game)
    for place, scene, earlier in scenes:
        if scene is not earlier:
            _check_map(game, scene, earlier, place)
            if _changed(scene, earlier, "creatures", "terrain", "areas"):
                _check_creatures(game, scene, earlier, place)
        if scene is not earlier or new_rules:
            _check_fight(game, scene, place)


def _scenes(game: Game, since: Game | None) -> Iterator[tuple[str, Scene, Scene | None]]:
    earlier = {scene.id: scene for scene in since.scenes} if since else {}
    return ((f"scenes[{index}]", scene, earlier.get(scene.id)) for index, scene in enumerate(game.scenes))


def _changed(record: Record, earlier: Record | None, *fields: str) -> bool:
    return earlier is None or any(getattr(record, field) is not getattr(earlier, field) for field in fields)


def _has_newcomers(scene: Scene, earlier: Scene | None) -> bool:
    return earlier is None or [c.id for c in scene.creatures] != [c.id for c in earlier.creatures]


def _has_new_ground(game: Game, since: Game | None) -> bool:
    changed = (_changed(scene, earlier, "terrain") for _, scene, earlier in _scenes(game, since))
    return since is None or len(game.scenes) != len(since.scenes) or any(changed)


def _check_links(game: Game) -> None:
    _ids("links", game.links)
    for index, link in enumerate(game.links):
        for name, end in (("start", link.start), ("end", link.end)):
            scene, place = find(game.scenes, end.scene), f"links[{index}].{name}"
            _require(scene, place, f"names scene {end.scene}, which is not in the game")
            _require(scene and scene.holds(end.at), place, "is off the map")


def _wall_count(game: Game) -> int:
    return sum(len(scene.walls) for scene in game.scenes)


def _require(holds: object, place: str, what: str) -> None:
    if not holds:
        raise FileProblem(f"{place} {what}.")


def _at_most(place: str, items: Sized, most: int) -> None:
    if len(items) > most:
        raise FileProblem(f"{place} has {len(items):,} entries; the limit is {most:,}.")


def _ids(place: str, items: Iterable[Identified]) -> set[int]:
    ids = [item.id for item in items]
    if len(distinct := set(ids)) < len(ids):
        raise FileProblem(f"the id {Counter(ids).most_common(1)[0][0]} is used twice in {place}.")
    return distinct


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


def _check_ground(scene: Scene, earlier: Scene | None, place: str) -> None:
    for y, row in enumerate(scene.terrain if _changed(scene, earlier, "terrain") else ()):
        if len(row) != len(scene.terrain[0]) or not _KINDS_OF_GROUND.fullmatch(row):
            _require(len(row) == scene.columns, f"{place}.terrain[{y}]", "is not as long as the first row")
            raise FileProblem(f"{place}.terrain[{y}] holds an unknown kind of square.")
    columns, rows = scene.columns, scene.rows
    resized = earlier is None or (columns, rows) != (earlier.columns, earlier.rows)
    for index, (x, y, _) in enumerate(scene.heights if resized or _changed(scene, earlier, "heights") else ()):
        if not (0 <= x < columns and 0 <= y < rows):
            raise FileProblem(f"{place}.heights[{index}] is off the map.")
    for index, prop in enumerate(scene.props if resized or _changed(scene, earlier, "props") else ()):
        _require(scene.holds(prop.at), f"{place}.props[{index}]", "is off the map")
        _require(
            min(prop.size) > 0 and max(prop.size) <= limits.MAP_SIDE, f"{place}.props[{index}]", "has no real size"
        )


def _check_map(game: Game, scene: Scene, earlier: Scene | None, place: str) -> None:
    _check_ground(scene, earlier, place)
    if (layout := scene.fog.remembered) and (earlier is None or layout is not earlier.fog.remembered):
        memory, where = scene.but(**asdict(layout)), f"{place}.fog.remembered"
        fits = memory.rows == scene.rows and memory.columns == scene.columns
        _require(fits, f"{where}.terrain", "is not the size of the map")
        _at_most(f"{where}.walls", layout.walls, 2 * limits.WALLS)
        _check_ground(memory, scene, where)
    ids = {name: _ids(f"{place}.{name}", getattr(scene, name)) for name in _MOST if _changed(scene, earlier, name)}
    if earlier is None or "walls" in ids:
        doors_are_there = scene.opened <= ids["walls"]
    else:
        doors_are_there = all(find(scene.walls, id) for id in scene.opened - earlier.opened)
    _require(doors_are_there, f"{place}.opened", "names a door that is not on the map")
    for index, label in enumerate(scene.labels if "labels" in ids else ()):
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


def _check_creatures(game: Game, scene: Scene, earlier: Scene | None, place: str) -> None:
    carriers = {creature.id: creature.carried_by for creature in scene.creatures}
    grounded: set[int | None] = {None}
    looked_at: Iterable[tuple[int, Creature]] = enumerate(scene.creatures)
    if earlier and earlier.terrain is scene.terrain and not _has_newcomers(scene, earlier):
        looked_at = compress(looked_at, map(is_not, scene.creatures, earlier.creatures))
    for index, creature in looked_at:
        here = f"{place}.creatures[{index}] ({creature.name[:40]})"
        _require(scene.holds(creature.at, creature.span), here, "is off the map")
        forms = [creature]
        for form in forms:
            _require(form.picture in game.pictures or not form.picture, here, "names a picture that isn't there")
            forms += filter(None, (form.true_form, *form.forms.values()))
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
        _require(all(map(scene.holds, area.painted)), here, "is off the map")
        _require(not placed.trap or (area.painted and area.at), here, "is a trap with no squares")


def _check_fight(game: Game, scene: Scene, place: str) -> None:
    """A task or a condition may outlive the creature that it names: play passes over those, so they are allowed."""
    _require(scene.pending is None or scene.pending.stack, f"{place}.pending.stack", "is empty")
    fight, place = scene.fight, f"{place}.fight"
    if fight is None:
        return
    creatures = scene.creatures
    if fight.floors:
        own = [each.id for each in game.scenes if each.id in fight.floors and (each is scene or each.fight is None)]
        others = (id for each in game.scenes if each.fight and each is not scene for id in each.fight.floors)
        sound = scene.id in own and sorted(own) == sorted(fight.floors) and set(own).isdisjoint(others)
        _require(sound, f"{place}.floors", "must name its own scene, and others that have no other fight")
        creatures = everyone(game.but(current=scene.id))
    present = {None, *(creature.id for creature in creatures)}
    named = {name: getattr(fight, name) for name in ("acting", "done", "begun", "early")}
    for name, ids in {"order": _ids(f"{place}.order", fight.order), "picked": [fight.picked], **named}.items():
        _require(present.issuperset(ids), f"{place}.{name}", "names a creature that is not on the map")
    _require(0 <= fight.phase < max(1, len(game.rules.turns.phases)), f"{place}.phase", "is not in the rules")
    for name, uses in (("declared", fight.declared), ("underway", [under.use for under in fight.underway])):
        for index, use in enumerate(uses):
            who = find(creatures, use.who)
            _require(
                use.action in (abilities_of(game.rules, who) if who else game.rules.actions),
                f"{place}.{name}[{index}]",
                "names an unknown action",
            )
