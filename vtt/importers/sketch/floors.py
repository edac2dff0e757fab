"""The further floors of a sketch, and its links."""

from collections.abc import Callable

from vtt.engine.floors.links import AddLink
from vtt.engine.scenes import AddScenes
from vtt.errors import FileProblem, Refusal
from vtt.importers.sketch.schema import Sketch, shaped
from vtt.model.draft import Draft
from vtt.model.game import Game
from vtt.model.links import End, Link


def with_floors(game: Game, top: Sketch, read: Callable[[Sketch], Game]) -> Game:
    """A floor has the first one's rules, and its style, light and fog unless it says otherwise."""
    draft, floors = Draft(game), [top]
    for index, given in enumerate(top.floors):
        place = f"floors[{index}]"
        for key in sorted(given.keys() & {"rules", "floors"}):
            raise FileProblem(f"{place}: the key {key} belongs at the top of the sketch.")
        usual = {
            "name": f"Floor {index + 2}",
            "rules": top.rules,
            "style": top.style,
            "light": top.light,
            "fog": top.fog,
        }
        floors.append(shaped(usual | given, Sketch, place))
        try:
            floor = read(floors[-1])
            AddScenes(floor).run(draft)
        except (FileProblem, Refusal) as problem:
            raise FileProblem(f"{place}.{problem}") from problem
        names = {creature.name for creature in draft.scene.creatures}
        for twin in (creature for creature in floor.scene.creatures if creature.name not in names):
            raise FileProblem(f"{place}.tokens.{twin.key}: {twin.name} is on an earlier floor already.")
    return _with_links(draft.game.at(game.current), floors)


def _with_links(game: Game, floors: list[Sketch]) -> Game:
    """`floors` are those of the game's scenes, in order."""
    draft, names = Draft(game), [scene.name.casefold() for scene in game.scenes]
    for number, floor in enumerate(floors):
        for index, given in enumerate(floor.links):
            place = f"{f'floors[{number - 1}].' if number else ''}links[{index}]"
            wanted = given.to.casefold()
            if wanted and names.count(wanted) != 1:
                known = ", ".join(scene.name for scene in game.scenes)
                raise FileProblem(f"{place}.to: {given.to} should be the name of one floor. They are {known}.")
            goal = names.index(wanted) if wanted else number
            start, end = End(game.scenes[number].id, given.at), End(game.scenes[goal].id, given.arrive or given.at)
            down = goal >= number if given.down is None else given.down
            try:
                AddLink(Link(0, start, end, given.kind, down, given.secret, given.one_way)).run(draft)
            except Refusal as refusal:
                raise FileProblem(f"{place}: {refusal}") from refusal
    return draft.game
