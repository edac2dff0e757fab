"""What a creature that plays itself answers to a question."""

from vtt.engine.play.actions import AnswerPrompt
from vtt.model.tasks import Prompt


def answer_to(prompt: Prompt) -> AnswerPrompt:
    """The first reaction on offer, as any that is offered could matter. It spends no action on an ally's roll."""
    return AnswerPrompt(prompt.options[0].key) if prompt.options and not prompt.passing else AnswerPrompt()
