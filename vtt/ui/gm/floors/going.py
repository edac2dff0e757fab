"""The gestures that take creatures through a link."""

from vtt.engine.floors.travel import Travel, gap_to, nearest_way, party_here
from vtt.model.game import Game
from vtt.model.links import End, Way, way_at, ways_from
from vtt.model.record import find
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer

GO_KEY = "Shift+K"


def way_under(game: Game, pointer: Pointer) -> Way | None:
    return way_at(game.links, End(game.current, pointer.square)) if game.links else None


def takers(desk: Desk) -> list[tuple[tuple[int, ...], str]]:
    """The selection and the party, each with its name. The first is who goes unless the GM says otherwise."""
    selected, party = desk.selected, tuple(creature.id for creature in party_here(desk.game))
    found = [(party, "the party")] if party else []
    if selected and (len(selected) == 1 or set(desk.selection) != set(party)):
        found.insert(0, (desk.selection, f"these {len(selected)}" if selected[1:] else selected[0].name))
    return found


def hint_for(desk: Desk, way: Way) -> str:
    goal, who = desk.game.scene_by_id(way.there.scene).name, takers(desk)
    if way.barred:
        return f"The one-way {way.link.kind} from {goal} comes out here."
    start = f"Double-click to take {who[0][1]} {way.words}" if who else f"This leads {way.words}"
    return f"{start} to {goal}. Right-click for more."


def hint_at_link(desk: Desk) -> str:
    """For a selection that is at one, and may well be covering it."""
    game = desk.game
    way = nearest_way(game, list(desk.selected[:1])) if game.links else None
    return f"{GO_KEY} goes {way.words} to {game.scene_by_id(way.there.scene).name}. " if way and not way.barred else ""


def go_through(desk: Desk, way: Way, ids: tuple[int, ...] | None = None) -> None:
    ids = ids or next((each for each, _ in takers(desk)), ())
    alone = len(ids) == 1 or set(ids) == set(desk.selection)
    if desk.do(Travel(ids, way.link.id, way.back, walk=True)) and (first := find(desk.game.scene.creatures, ids[0])):
        if alone and not desk.game.scene.fight:
            desk.select(id for id in ids if find(desk.game.scene.creatures, id))
        desk.canvas.reveal(first.centre)


def go_by_key(desk: Desk) -> None:
    """Only through one that somebody is at: a guess could show the players a floor that they haven't reached."""
    game = desk.game
    group = list(desk.selected) or party_here(game)
    if way := nearest_way(game, group):
        go_through(desk, way)
    elif group and (ways := ways_from(game.links, game.current)):
        kind = min(ways, key=lambda each: gap_to(group[0], each)).link.kind
        who = "Nobody is" if not desk.selected else "None of them is" if group[1:] else f"{group[0].name} is not"
        desk.toasts.show(f"{who} on or beside the {kind}. Double-click there to walk up and go.", key="refusal")
    else:
        desk.toasts.show("Select who is to go.", key="refusal")
