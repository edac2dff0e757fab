"""The steps of an older version's journal as games, which share whatever they shared when they were played."""

from typing import Any, get_args

import msgspec

from vtt.model.game import Game
from vtt.storage import migrations
from vtt.storage.patches import field_types
from vtt.storage.stored_rules import restored_rules


def migrated_games(steps: list[Any], version: int) -> list[Game]:
    games: list[Game] = []
    was: Any = None
    stored: Any = None
    for step in steps:
        now = migrations.migrate(step, version)
        rules = games[-1].rules if games and now["rules"] == stored else restored_rules(now["rules"])
        stored, now = now["rules"], now | {"rules": rules}
        games.append(_converted(now, Game, was, games[-1] if games else None))
        was = now
    return [migrations.resumed(game, version) for game in games]


def _converted(now: Any, kind: Any, was: Any, earlier: Any) -> Any:
    """`earlier` is what `was` became. Without sharing, fifty steps of a large map would be fifty large maps."""
    if earlier is not None and now == was:
        return earlier
    if isinstance(earlier, msgspec.Struct) and type(now) is type(was) is dict and now.keys() == was.keys():
        kinds = field_types(earlier.__class__)
        if earlier.__struct_config__.tag is None and now.keys() <= kinds.keys():
            parts = {name: _converted(now[name], kinds[name], was[name], getattr(earlier, name)) for name in now}
            return msgspec.structs.replace(earlier, **parts)
    if type(earlier) is tuple and type(now) is type(was) is list and Ellipsis in get_args(kind):
        same = dict(zip(map(id, was), earlier, strict=True))
        paired = zip(was, earlier, strict=True) if len(now) == len(was) else [(None, None)] * len(now)
        return tuple(
            same[id(item)] if id(item) in same else _converted(item, get_args(kind)[0], *before)
            for item, before in zip(now, paired, strict=True)
        )
    return msgspec.convert(now, kind)
