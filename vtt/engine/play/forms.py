"""Shapes, summons, and who has noticed whom."""

from typing import Literal

from vtt.engine.command import Command
from vtt.errors import Refusal
from vtt.model.creature import Creature
from vtt.model.draft import Draft
from vtt.model.tasks import Moment
from vtt.resolution.effects.forms import revert, take_shape
from vtt.resolution.runner import playing


class ShiftShape(Command, frozen=True):
    """It takes the body of `form`, and keeps its hit points, fields and conditions. None turns it back."""

    who: int
    form: Creature | None

    def run(self, draft: Draft) -> None:
        creature = draft.creature(self.who)
        with playing(draft) as play:
            if self.form:
                form = self.form if self.form.picture in draft.game.pictures else self.form.but(picture="")
                take_shape(play, creature, form)
            elif creature.true_form:
                revert(play, creature)
            else:
                raise Refusal(f"{creature.name} is in its true form.")


class SetSummoner(Command, frozen=True):
    """A summon has no turn of its own, and acts when its summoner commands it."""

    who: int
    summoner: int | None

    def run(self, draft: Draft) -> None:
        creature = draft.creature(self.who)
        summoner = None if self.summoner is None else draft.creature(self.summoner)
        if summoner and (summoner.id == self.who or summoner.summoner is not None):
            raise Refusal("A summon can't have summons of its own.")
        with playing(draft) as play:
            play.change(self.who, summoner=self.summoner, side=(summoner or creature).side)
            play.say(f"{creature.name} answers to {summoner.name if summoner else 'nobody'}.")
            if summoner and draft.scene.fight and summoner.id not in draft.scene.fight.acting:
                play.then(Moment("turn_end", self.who), Moment("advance"))


class SetDetection(Command, frozen=True):
    who: int
    observer: int
    state: Literal["observed", "unobserved", "undetected"]

    def run(self, draft: Draft) -> None:
        creature, observer = draft.creature(self.who), draft.creature(self.observer)
        detection = {id: state for id, state in creature.detection.items() if id != self.observer}
        if self.state != "observed":
            detection[self.observer] = self.state
        with playing(draft) as play:
            play.change(self.who, detection=detection)
            play.say(f"{creature.name} is {self.state} to {observer.name}.")
