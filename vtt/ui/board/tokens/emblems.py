"""An icon for a creature that has none, from the words of its name."""

import re
from functools import lru_cache

_WORDS = {
    "mdi6.skull": "skeleton lich skull wight revenant bones",
    "mdi6.grave-stone": "zombie ghoul ghast mummy",
    "mdi6.ghost": "ghost specter spectre wraith shadow banshee spirit wisp",
    "mdi6.bat": "bat vampire stirge",
    "mdi6.spider": "spider ettercap drider",
    "mdi6.bug": "beetle centipede scorpion insect swarm ankheg wasp",
    "mdi6.snake": "snake serpent naga viper cobra python",
    "mdi6.rodent": "rat mouse wererat weasel",
    "mdi6.paw": "wolf worg werewolf bear owlbear boar beast hyena jackal badger",
    "mdi6.dog-side": "dog hound mastiff",
    "mdi6.cat": "cat lion tiger panther",
    "mdi6.horse-variant": "horse warhorse pony mule unicorn pegasus centaur",
    "mdi6.owl": "owl",
    "fa6s.crow": "crow raven hawk eagle vulture harpy griffon",
    "fa6s.dragon": "dragon wyrmling wyvern drake hydra kobold",
    "fa6s.frog": "frog toad",
    "fa6s.worm": "worm grub",
    "mdi6.shark": "shark",
    "mdi6.fish": "fish sahuagin merfolk",
    "mdi6.virus": "ooze slime jelly pudding",
    "mdi6.mushroom": "fungus shrieker myconid",
    "mdi6.tree": "treant dryad shambling",
    "mdi6.emoticon-devil": "demon devil imp fiend quasit gargoyle",
    "mdi6.robot": "golem construct automaton",
    "mdi6.fire": "elemental mephit salamander",
    "mdi6.knife-military": "goblin bandit brigand cutthroat",
    "mdi6.axe-battle": "orc barbarian berserker minotaur gnoll",
    "mdi6.mace": "ogre troll giant bugbear brute thug",
    "mdi6.spear": "guard hobgoblin soldier lizardfolk",
    "mdi6.sword": "fighter warrior veteran gladiator captain",
    "mdi6.shield-sword": "knight paladin champion",
    "mdi6.bow-arrow": "archer ranger scout hunter",
    "mdi6.wizard-hat": "wizard mage archmage sorcerer warlock witch hag necromancer",
    "mdi6.domino-mask": "rogue thief assassin spy",
    "mdi6.cross-celtic": "cleric priest acolyte",
    "mdi6.candle": "cultist",
    "mdi6.leaf": "druid",
    "mdi6.music": "bard",
    "fa6s.hand-fist": "monk",
    "mdi6.crown": "king queen noble chief boss",
    "mdi6.account": "commoner villager merchant",
}
_ICONS = {word: icon for icon, words in _WORDS.items() for word in words.split()}


@lru_cache(maxsize=1024)
def emblem(name: str) -> str:
    """The last word that has one wins, as in "Giant Rat" and "Goblin Archer". Empty if none has."""
    words = reversed(re.findall(r"[^\W\d]+", name.lower()))
    return next((icon for word in words if (icon := _ICONS.get(word) or _ICONS.get(word.removesuffix("s")))), "")


@lru_cache(maxsize=1024)
def initials(name: str) -> str:
    words = re.findall(r"[^\W\d_]+", name) or name.split() or ["?"]
    return "".join(word[0] for word in words[:2]).upper()
