"""Commands that bring creatures of the library into a game, pictures and all."""

from vtt.engine.command import Command
from vtt.engine.creatures.party import BringParty, party_elsewhere
from vtt.engine.creatures.roster import AddCreature
from vtt.engine.play.forms import ShiftShape
from vtt.errors import Refusal
from vtt.geometry.squares import Square
from vtt.model.creature import Creature
from vtt.model.draft import Draft


class PlaceParty(Command, frozen=True):
    """Those already in another scene come from there, wounds and all. Nobody is placed twice."""

    members: tuple[tuple[Creature, bytes | None], ...]  # each with its picture
    at: Square

    def run(self, draft: Draft) -> None:
        before = draft.game
        if party_elsewhere(before):
            BringParty(self.at).run(draft)
        here = {creature.name for creature in draft.scene.creatures if creature.side == "party"}
        for member, picture in self.members:
            if member.name not in here:
                AddCreature(member, self.at, picture).run(draft)
        if draft.game is before:
            raise Refusal("The whole party is on this map already.")


class TakeForm(Command, frozen=True):
    who: int
    form: Creature
    picture: bytes | None = None

    def run(self, draft: Draft) -> None:
        form = self.form.but(picture=draft.keep_picture(self.picture)) if self.picture else self.form
        ShiftShape(self.who, form).run(draft)
