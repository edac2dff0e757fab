"""A Foundry module or world: its scenes as one game, and its actors for the library."""

from typing import Any

from vtt.errors import FileProblem
from vtt.importers.common.bundle import Bundle
from vtt.importers.common.opened import MODULE, Contents, Import, Opened
from vtt.importers.common.values import Value
from vtt.importers.creatures import MOST_CREATURES
from vtt.importers.foundry.cast import Actors, actors_in
from vtt.importers.foundry.packs import opened_at_root, pack_documents
from vtt.importers.foundry.reading import read_foundry, scenes_in
from vtt.importers.summary import contents
from vtt.rulesets.loading import load_ruleset
from vtt.storage.save_check import check_import
from vtt.tactics.wording import counted


def open_module(bundle: Bundle, job: Import) -> Opened:
    module, manifest = opened_at_root(bundle)
    return open_contents(pack_documents(module, manifest, job), manifest["title"].words(job.name), job, module)


def open_contents(documents: list[Any], title: str, job: Import, module: Bundle | None = None) -> Opened:
    """With no `module`, the documents are those of an adventure's own file."""
    scenes, actors = scenes_in(documents), actors_in(documents)
    if not (scenes or actors):
        raise _nothing(job)
    if len(actors) > MOST_CREATURES:
        raise FileProblem(f"It lists more than {MOST_CREATURES:,} creatures, which is the limit.")
    offer = Contents(title, tuple(Value(scene)["name"].words(job.name) for scene in scenes), len(actors))
    if (choice := job.choose(offer)) is None:
        return Opened(None, MODULE, offer=offer)

    cast, game = Actors(actors, job), None
    if chosen := [scene for index, scene in enumerate(scenes) if index in choice.scenes]:
        game = read_foundry(chosen, job, module, cast.stat_block)
        for system, _ in cast.systems.most_common(1):
            if system != (game.rules.based_on or game.rules.name):
                game = game.but(rules=load_ruleset(system))
        check_import(game)
    read = cast.all() if choice.actors else []
    creatures, systems = tuple(actor.creature for actor in read), tuple(actor.system for actor in read)
    if not (game or creatures):
        raise _nothing(job)
    came_in = list(contents(game)) if game else []
    if placed := cast.systems.total():
        came_in.append(f"{counted(placed, 'token')} with stat blocks")
    if creatures:
        came_in.append(f"{counted(len(creatures), 'creature')} for the library")
    warnings = (*job.warnings, *cast.report.warnings)
    return Opened(
        game, MODULE, creatures, tuple(came_in), warnings, job.missing_picture, inputs=job.inputs, systems=systems
    )


def _nothing(job: Import) -> FileProblem:
    return FileProblem(" ".join(("It is a Foundry module with no scene or actor that can be read.", *job.warnings[:5])))
