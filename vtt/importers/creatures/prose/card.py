"""What has been read of one creature's paragraphs."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from vtt.engine.creatures.naming import unused_name
from vtt.importers.creatures.prose.words import Table
from vtt.model.abilities import ability_key
from vtt.model.creature import Creature, FieldValue
from vtt.rules.abilities import Ability
from vtt.rulesets import compendium


@dataclass
class ProseCard:
    name: str
    fields: dict[str, FieldValue]
    attacks: list[Table] = field(default_factory=list)  # still tables, as traits add to them
    abilities: dict[str, Ability] = field(default_factory=dict)
    forms: dict[str, Creature] = field(default_factory=dict)
    spells: list[str] = field(default_factory=list)  # the labels of the bundled ones
    slots: dict[int, int] = field(default_factory=dict)
    darkvision: int = 0
    old: bool = False  # of the rules of 2014
    light: tuple[int, int] | None = None
    taken: set[str] = field(default_factory=set)  # keys that would hide one of everyone's actions

    def add(self, table: Table) -> str:
        return self.put(compendium.read_ability(table))

    def put(self, ability: Ability) -> str:
        """Gives its label, which is numbered if another has it."""
        label = ability.label
        if (key := ability_key(label)) in self.abilities:
            label = unused_name(label, (label, *(each.label for each in self.abilities.values())))
            key = ability_key(label)
        while not key or key in self.taken or key in self.abilities:
            key = f"own_{key}".strip("_")
        self.abilities[key] = replace(ability, label=label)
        return label
