"""A Foundry dnd5e monster. Its items are put into a stat block's words, which are then read like any other's."""

import re

from vtt.importers.actors.card import Card, words_in
from vtt.importers.actors.dnd import namesakes
from vtt.importers.actors.dnd.figures import SKILLS
from vtt.importers.actors.dnd.foundry_actor import Figures
from vtt.importers.actors.dnd.foundry_items import Item
from vtt.importers.actors.dnd.foundry_text import attack_line, damage_words, described
from vtt.importers.actors.markup import plain
from vtt.importers.common.terms import SCORES
from vtt.importers.common.values import Value
from vtt.importers.creatures.building import build
from vtt.importers.creatures.sheet import Paragraph, Section, Sheet, Troubles
from vtt.model.creature import Creature
from vtt.rules.abilities import Part

_SECTIONS: dict[str, Section] = {
    **{"action": "actions", "bonus": "bonus_actions", "reaction": "reactions", "legendary": "legendary_actions"},
    **{"reactiondamage": "reactions", "reactionmanual": "reactions", "lair": "other", "mythic": "other"},
}
_FIRST_DAMAGE = re.compile(r"(?:[0-9]+ ?)?\(([0-9]+d[0-9]+(?: ?[-+−] ?[0-9]+)?)\)")


def read_monster(document: Value, report: Troubles) -> Creature:
    card = Card(document["name"], report, hero=False)
    actor = Figures(document, card)
    actor.apply_effects([])
    fields, body, hp = actor.fields(), actor.body(), actor.at("attributes.hp")
    kind = actor.at("details.type")
    cells = {
        "name": card.name,
        "size": body["size"],
        "type": kind["value"].otherwise(kind).words(),
        "cr": actor.at("details.cr").words(),
        "ac": str(fields["ac"]),
        "hp": str(hp["max"].otherwise(hp["value"]).whole()),
        "hit_dice": hp["formula"].words(),
        "speed": f"{body['speed']} ft.",
        "proficiency": str(actor.proficiency),
        **{f"{key}_mod": f"{actor.mod(key):+}" for key in SCORES},
    }
    old = actor.data["source"]["rules"].words() != "2024"
    sheet = Sheet(card.name, cells, _paragraphs(actor), old=old)
    sheet.remarks += (
        [("Languages", ", ".join(spoken))] if (spoken := words_in(actor.at("traits.languages.value"))) else []
    )
    story = "" if "@Embed" in (life := actor.at("details.biography.value").words()) else plain(life)
    sheet.remarks += [("", story)] if story else []
    built = build(sheet, report)
    usual = {f"{key}_save": key for key in SCORES} | SKILLS | {"initiative": "dex"}
    fields = {key: value for key, value in fields.items() if key not in usual or value != actor.mod(usual[key])}
    # The figures in a Spellcasting paragraph are the monster's own; Foundry's are worked out.
    card.fields = fields | built.fields | {key: value for key, value in fields.items() if not key.startswith("spell_")}
    card.abilities, card.forms = dict(built.abilities), dict(built.forms)
    spells = [Item(actor, each) for each in actor.of_type("spell") if not each["flags"]["dnd5e"]["cachedFor"].given]
    namesakes.add_spells(card, [each.spell(described(each))._replace(ready=True) for each in spells], old=old)
    remarks = card.creature("", 1).notes
    return built.but(
        fields=card.fields,
        abilities=card.abilities,
        forms=card.forms,
        slots=built.slots or actor.slots(),
        notes=built.notes + remarks,
        **body,
    )


def _paragraphs(actor: Figures) -> list[Paragraph]:
    found = []
    if count := actor.at("resources.legact.max").whole(0):
        found.append(Paragraph("legendary_actions", "", f"Legendary Action Uses: {count}."))
    for item in (Item(actor, each) for each in actor.of_type("weapon", "feat")):
        text = described(item)
        if count and item.name.lower() == "legendary actions":
            continue
        # Old compendiums put the stat block's words in a secret section, and a line for the players after it.
        if secret := re.match(
            r'\s*<section[^>]*class="secret".*</section>', item.data["description"]["value"].words(), re.S
        ):
            text = "\n".join(text.split("\n")[: len(plain(secret[0]).split("\n"))])
        section = "traits" if "trait" in item.properties else _SECTIONS.get(item.activation, "traits")
        found.append(Paragraph(section, _heading(item), _with_attack(item, text) if item.attacks else text))
    return found


def _heading(item: Item) -> str:
    if "(" in item.name:
        return item.name
    uses = item.uses
    if "legres" in str(item.data["consume"].raw) + str(item.does["consumption"].raw):
        uses = {"uses": item.actor.at("resources.legres.max").whole(0), "refresh": "long"}
    if face := uses.get("recharge"):
        return f"{item.name} (Recharge {face}{'-6' * (face < 6)})"
    if uses.get("uses") == 1 and uses["refresh"] == "short":
        return f"{item.name} (Recharges after a Short or Long Rest)"
    if uses.get("uses"):
        return (
            f"{item.name} ({uses['uses']}/{ {'short': 'Short Rest', 'turn': 'Turn', 'long': 'Day'}[uses['refresh']] })"
        )
    return f"{item.name} (Costs {item.cost} Actions)" if item.activation == "legendary" and item.cost > 1 else item.name


def _with_attack(item: Item, text: str) -> str:
    """Foundry rolls the figures, whatever the text says. Only the text has what else a hit does."""
    damage = item.damage()
    before, hit, after = text.partition("Hit:")
    if not hit:
        if not damage:
            return text
        # A weapon out of the equipment list has a description with no rules in it.
        rest = text if re.search(r"\bDC\b|\btarget\b|\bdamage\b", text) else ""
        return f"{attack_line(item)} Hit: {damage_words(damage)} damage. {rest}".strip()
    stated = re.search(r"([-+] ?[0-9]+) ?to hit", before)
    differs = bool(stated and stated[1].replace(" ", "") != f"{item.to_hit.constant:+}")
    if (
        damage
        and (first := _FIRST_DAMAGE.match(after.strip()))
        and first[1].replace(" ", "").replace("−", "-") != damage[0].dice
    ):
        after, differs = f" {damage_words([Part(damage[0].dice)])}{after.strip()[first.end() :]}", True
    if differs:
        item.actor.card.note("Its text and its figures disagree, and the figures are used", item.name)
    whom = re.search(r"\bone (?!target\W*$|creature\W*$)[^.]*\.", before)
    return f"{attack_line(item)}{f', {whom[0]}' if whom else ''} Hit:{after}"
