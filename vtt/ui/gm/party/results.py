"""The results of a roll that was asked of a group, gathered as they come and then shown together."""

from vtt.engine.play.groups import AskForRoll
from vtt.model.draft import Event, Rewound
from vtt.model.events import Tested
from vtt.model.record import find
from vtt.ui.gm.shell.desk import Desk

_KEY = "asked"


class Results:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._asked: AskForRoll | None = None
        self._found: dict[int, Tested] = {}
        desk.changed.connect(self._gather)

    def expect(self, asked: AskForRoll | None) -> None:
        self._asked, self._found = asked, {}

    def _gather(self, events: tuple[Event, ...]) -> None:
        desk, asked = self._desk, self._asked
        rewound = not events or any(isinstance(each, Rewound) for each in events)
        if rewound:
            desk.toasts.dismiss(_KEY)
        if asked is None:
            return
        rules = desk.game.rules
        rule = rules.saves.get(asked.what) if asked.save else rules.fields.get(asked.what)
        tests = [each for each in events if isinstance(each, Tested) and rule and each.label == rule.label]
        self._found |= {each.who: each for each in tests if each.who in asked.who}
        if desk.game.scene.pending is None:
            self._asked = None
            if rule and not rewound:
                self._show(asked, rule.label)

    def _show(self, asked: AskForRoll, name: str) -> None:
        desk, rules, found = self._desk, self._desk.game.rules, self._found
        scale = rules.scale(rules.saves[asked.what].scale if asked.save else "check")
        words = {degree.key: (degree.label or degree.key.replace("_", " ")).capitalize() for degree in scale}
        lists: dict[str, list[str]] = {word: [] for word in words.values()}
        for id in sorted(asked.who, key=lambda id: -found[id].total if id in found else 0):
            if creature := find(desk.game.scene.creatures, id):
                test = found.get(id)
                total = f" ({test.total})" if test and (test.total or test.against) else ""
                lists.setdefault(words.get(test.degree, test.degree) if test else "No roll", []).append(
                    creature.name + total
                )
        failed = [id for id, test in found.items() if not test.success]
        heading = f"{name} against {asked.dc}: {len(found) - len(failed)} of {len(asked.who)} succeeded."
        lines = (f"{word}: {', '.join(names)}" for word, names in lists.items() if names)
        choices = [("Select who failed", lambda: self._select(failed))] if failed else []
        desk.toasts.dismiss("line")
        desk.toasts.show("\n".join((heading, *lines)), *choices, stay=True, key=_KEY)

    def _select(self, ids: list[int]) -> None:
        self._desk.select(id for id in ids if find(self._desk.game.scene.creatures, id))
