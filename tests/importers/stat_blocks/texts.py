"""One creature, as each source gives it."""

STAFF = "Melee Weapon Attack: +4 to hit, reach 10 ft., one target. Hit: 5 (1d6 + 2) bludgeoning damage plus 2 (1d4) fire damage."  # noqa: E501
BELL = "Each creature in a 15-foot cone must make a DC 12 Constitution saving throw, taking 7 (2d6) thunder damage on a failed save."  # noqa: E501
WARY = "The keeper has advantage on checks to find a false coin."
RESISTS = "cold; bludgeoning, piercing, and slashing from nonmagical attacks"

WEB = f"""Toll Keeper
Large giant, lawful neutral

Armor Class 14 (hide)
Hit Points 26 (4d10 + 4)
Speed 30 ft., swim 20 ft.

STR
14 (+2)
DEX
8 (-1)
CON
12 (+1)
INT
10 (+0)
WIS
16 (+3)
CHA
7 (-2)

Saving Throws Con +3
Damage Resistances {RESISTS}
Senses Darkvision 60 ft., Passive Perception 13
Languages Giant
Challenge 1/2 (100 XP)
Proficiency Bonus +2

Wary Eye. {WARY}

Actions
Staff. {STAFF}

Bell (Recharges after a Short or Long Rest). {BELL}
"""

PDF = """TOLL KEEPER
Large giant, lawful
neutral
Armor Class 14 (hide)
Hit Points 26 (4d10 + 4)
Speed 30 ft., swim 20 ft.
STR DEX CON INT WIS CHA
14 (+2) 8 (−1) 12 (+1) 10 (+0) 16 (+3) 7 (−2)
Saving Throws Con +3
Damage Resistances cold; bludgeoning, piercing,
and slashing from nonmagical attacks
Senses darkvision 60 ft., passive
Perception 13
Languages Giant
Challenge 1/2 (100 XP)
Wary Eye. The keeper has advantage on checks
to ﬁnd a false coin.
A CTIONS
Staﬀ. Melee Weapon Attack: +4 to hit, reach
10 ft., one target.
Hit: 5 (1d6 + 2) bludgeoning damage plus 2 (1d4)
ﬁ re damage.
Bell (Recharges after a Short or
Long Rest). Each creature in a 15-
foot cone must make a DC 12 Constitution sav-
ing throw, taking 7 (2d6) thunder damage on a
failed save.
"""

NEW = f"""Toll Keeper
Toll Keeper
Large Giant, Lawful Neutral
AC 14 Initiative −1 (9)
HP 26 (4d10 + 4)
Speed 30 ft., Swim 20 ft.
MOD SAVE MOD SAVE MOD SAVE
S tr 14 +2 +2 Dex 8 −1 −1 Con 12 +1 +3
Int 10 +0 +0 WIS 16 +3 +3 Cha 7 −2 −2
Resistances {RESISTS}
Senses Darkvision 60 ft.; Passive Perception 13
Languages Giant
CR 1/2 (XP 100; PB +2)
Traits
Wary Eye. {WARY}
Actions
Staff. {STAFF}
Bell (Recharges after a Short or Long Rest). {BELL}
"""

_BREW = f"""## Toll Keeper
*Large giant, lawful neutral*
___
- **Armor Class** 14 (hide)
- **Hit Points** 26 (4d10 + 4)
- **Speed** 30 ft., swim 20 ft.
___
|STR|DEX|CON|INT|WIS|CHA|
|:---:|:---:|:---:|:---:|:---:|:---:|
|14 (+2)|8 (--1)|12 (+1)|10 (+0)|16 (+3)|7 (&minus;2)|
___
- **Saving Throws** Con +3
- **Damage Resistances** {RESISTS}
- **Senses** [darkvision](senses.md#Dark) 60 ft., passive Perception 13
- **Challenge** 1/2 (100 XP)
___
***Wary Eye.*** {WARY}
### Actions
***Staff.*** {STAFF.replace("Melee Weapon Attack: ", "*Melee Weapon Attack:*").replace("Hit:", "_Hit:_")}
:
\\column
**Bell** (Recharges after a Short or Long Rest). {BELL}
"""
LEGACY = "<style>\n.phb { color: red }\n</style>\n___\n" + "".join(f"> {line}\n" for line in _BREW.splitlines())
V3 = "{{monster,frame,wide\n" + _BREW.replace("- **", "**").replace("s** ", "s** :: ") + "}}\n\\page\n"

YAML = f"""layout: Basic 5e Layout
name: Toll Keeper
size: Large
type: giant
ac: !!int "14"
hp: 26
hit_dice: 4d10 + 4
speed: 30 ft., swim 20 ft.
stats: [14, 8, 12, 10, 16, 7]
saves:
  - constitution: 3
damage_resistances: {RESISTS}
senses: "[[senses#Dark|darkvision]] 60 ft., passive Perception 13"
cr: 1/2
traits:
  - [Wary Eye, {WARY}]
actions:
  - name: Staff
    desc: "*{STAFF.replace("Attack:", "Attack:*")}"
  - name: Bell (Recharges after a Short or Long Rest)
    desc: {BELL}
"""
NOTE = f"---\ntags: [monster]\nstatblock: inline\n---\n# Toll Keeper\n```statblock\n{YAML}```\n^statblock\n"

XML = f"""<?xml version="1.0" encoding="UTF-8"?>
<compendium version="5"><monster><name>Toll Keeper</name><size>L</size><type>giant</type><ac>14 (hide)</ac>
<hp>26 (4d10+4)</hp><speed>walk 30 ft., swim 20 ft.</speed>
<str>14</str><dex>8</dex><con>12</con><int>10</int><wis>16</wis><cha>7</cha><save>Con +3</save><skill/>
<resist>{RESISTS}</resist><senses>darkvision 60 ft.</senses><passive>13</passive><cr>1/2</cr>
<trait><name>Wary Eye</name><text>{WARY}</text></trait>
<action><name>Staff</name><text>{STAFF}</text><attack>Staff|4|1d6+2+1d4</attack></action>
<action><name>Bell</name><recharge>SHORT</recharge><text>{BELL}</text></action>
</monster></compendium>
"""
