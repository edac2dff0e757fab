"""The stat-block editor. Play goes on behind it, so it saves only what was changed in it."""

from collections.abc import Callable
from typing import get_args

from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QDialog, QTabWidget, QWidget
from shiboken6 import isValid

from vtt.engine.checks import check_name
from vtt.errors import Refusal, VttError
from vtt.model.abilities import ability_key
from vtt.model.creature import Creature, Temperament
from vtt.model.game import picture_key
from vtt.rules.grid import SIZES
from vtt.rules.ruleset import Ruleset
from vtt.rulesets.checking import creature_problem
from vtt.storage.values import check_values
from vtt.ui.gm.creatures.editing.abilities_page import AbilitiesPage
from vtt.ui.gm.creatures.editing.attacks_page import AttacksPage
from vtt.ui.gm.creatures.editing.body_page import BodyPage
from vtt.ui.gm.creatures.editing.fields_page import FieldsPage
from vtt.ui.gm.creatures.editing.form_picker import Forms
from vtt.ui.gm.creatures.editing.icon_picker import IconPicker
from vtt.ui.gm.creatures.editing.notes_page import NotesPage
from vtt.ui.gm.creatures.forms.ability_edits import with_names
from vtt.ui.gm.creatures.forms.form import Form, rows
from vtt.ui.gm.creatures.portraits import face, load_portrait, picture_in
from vtt.ui.gm.creatures.shelf import Shelf
from vtt.ui.gm.files.pickers import ask_to_open
from vtt.ui.gm.importing.sources import Source
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.keys import ENTER
from vtt.ui.widgets import button, column, describe, label, no_mnemonic, row, scrolling

Edit = Callable[[Creature], Creature]
Save = Callable[[Edit, bytes | None], object]

_SIDES = (("party", "Party"), ("foe", "Foe"), ("npc", "NPC"))
_FACE = 68


def _check_whole(rules: Ruleset, before: Creature, after: Creature) -> None:
    """For what no one page sees, such as a condition that went with an ability, and that another asks about."""
    if (before.abilities, before.attacks) == (after.abilities, after.attacks):
        return
    if (problem := creature_problem(rules, after)) and not creature_problem(rules, before):
        path, _, text = problem.partition(": ")
        names = {f"abilities[{n}]": each.label for n, each in enumerate(after.abilities.values())}
        names |= {f"attacks[{n}]": each.name for n, each in enumerate(after.attacks)}
        raise Refusal(f"{names[path.partition('.')[0]]}: {text}")


class Editor(QDialog):
    """`save` gets the edit to make to the creature as it then is, and any new picture. It may raise a `VttError`."""

    def __init__(self, desk: Desk, shelf: Shelf, creature: Creature, picture: bytes | None, save: Save) -> None:
        super().__init__(desk.window)
        self.setWindowTitle(f"Edit {creature.name}" + ("" if creature.id else " in the library"))
        self.setAccessibleName("Stat block")
        self.setAcceptDrops(True)
        self._desk, self._creature, self._picture, self._save = desk, creature, picture, save
        self._looks: dict[str, str] = {}
        self._pages: list[BodyPage | FieldsPage | AttacksPage | AbilitiesPage | NotesPage] = []
        rules = desk.game.rules
        form = self._form = Form(rules.grid, self._reflect)
        self._face = label()
        self._face.setFixedSize(_FACE, _FACE)
        describe(self._face, "Token", "Drop any picture on this window to make it the token.")
        self._icon = button("Icon…", lambda: IconPicker(self._icon, self._wear_icon), icon="mdi6.shape-outline")
        looks = column(self._icon, button("Picture…", self._ask_picture, icon="mdi6.image-outline"))
        self._name = form.line("name", "Name", creature.name)
        told = form.line("public_name", "Players are told", creature.public_name, "the same name")
        sizes = [(size, size.title()) for size in SIZES]
        names = rows(("Name", self._name), ("Players are told", told))
        kinds = rows(
            ("Side", form.choice("side", "Side", _SIDES, creature.side)),
            ("Size", form.choice("size", "Size", sizes, creature.size)),
        )
        tempers = [(None, "Guessed"), *((each, each.title()) for each in get_args(Temperament))]
        temper = rows(("Temperament", form.choice("temperament", "Temperament", tempers, creature.temperament)))
        head = row(self._face, looks, names, kinds, temper, spacing=14)
        head.setStretch(2, 1)

        plain = [page(rules, creature, self._reflect) for page in (BodyPage, FieldsPage)]
        self._forms = Forms(shelf)
        attacks = self._attacks = AttacksPage(desk.game, creature, self._forms, self._reflect, self._open_multiattack)
        abilities = self._abilities = AbilitiesPage(desk.game, shelf, creature, self._forms, self._reflect)
        notes = NotesPage(rules, creature)
        self._pages = [*plain, attacks, abilities, notes]
        self._tabs = QTabWidget()
        self._tabs.setAccessibleName("Parts of the stat block")
        layout = column(head, self._tabs, spacing=8, margin=12)
        self.setLayout(layout)  # before the pages come, as each new parent restyles all their controls
        titles = ("Body", f"{rules.title or rules.name} stats", "Attacks", "Abilities", "Notes and injuries")
        pages: list[QWidget] = [*map(scrolling, plain), attacks, abilities, notes]
        for title, page in zip(titles, pages, strict=True):
            self._tabs.addTab(page, no_mnemonic(title))

        self._problem = label(look="danger", wrap=True)
        foot = row(self._problem, button("Cancel", self.reject), button("Save", self._try_saving, look="primary"))
        foot.setStretch(0, 1)
        layout.addLayout(foot)
        self.resize(1040, 690)
        self._reflect()
        self._name.setFocus()
        self._name.selectAll()

    @property
    def touched(self) -> bool:
        return self.applied(self._creature) != self._creature

    def applied(self, creature: Creature) -> Creature:
        changes = self._form.changes | self._looks
        edited = creature.but(**changes, wide=0) if "size" in changes else creature.but(**changes)
        for page in self._pages:
            edited = page.applied(edited)
        taken = {*edited.abilities, *(ability_key(attack.name) for attack in edited.attacks)}
        if names := {
            key: name for key, name in (self._attacks.renamed | self._abilities.renamed).items() if key not in taken
        }:
            edited = edited.but(abilities={key: with_names(each, names) for key, each in edited.abilities.items()})
        return self._forms.applied(creature, edited)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._try_saving()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if source := picture_in(event.mimeData()):
            self._load(source)
        else:
            self._problem.setText("That is not a picture. PNG, JPEG and WebP files will do.")

    def _reflect(self) -> list[str]:
        """What is wrong on each page."""
        if not self._pages:
            return []
        creature = self.applied(self._creature)
        self._face.setPixmap(face(creature, self._picture if creature.picture else None, _FACE))
        self._problem.clear()
        return [page.reflect(creature) for page in self._pages]

    def _try_saving(self) -> None:
        for index, problem in enumerate(self._reflect()):
            if problem:
                self._tabs.setCurrentIndex(index)
                self._problem.setText(f"Not saved. {problem}")
                return
        try:
            edited = self.applied(self._creature)
            check_name(edited.name, "A creature")
            check_values(edited)
            _check_whole(self._desk.game.rules, self._creature, edited)
            self._save(self.applied, self._picture if self._looks.get("picture") else None)
        except VttError as error:
            self._problem.setText(f"Not saved. {error}")
        else:
            self.accept()

    def _open_multiattack(self) -> None:
        self._abilities.open_multiattack()
        self._tabs.setCurrentWidget(self._abilities)

    def _wear_icon(self, name: str) -> None:
        self._looks = {"icon": name, "picture": ""}
        self._reflect()

    def _ask_picture(self) -> None:
        if path := ask_to_open(self):
            self._load(path)

    def _load(self, source: Source) -> None:
        def wear(picture: bytes) -> None:
            if isValid(self):
                self._picture, self._looks["picture"] = picture, picture_key(picture)
                self._reflect()

        def complain(error: VttError) -> None:
            if isValid(self):
                self._problem.setText(str(error))

        load_portrait(self._desk, source, wear, complain)
