"""Giving a map its picture."""

from vtt.engine.command import Command
from vtt.model.draft import Draft
from vtt.model.features import Backdrop


class SetPicture(Command, frozen=True):
    scene: int
    data: bytes
    backdrop: Backdrop  # how it lies; its key is set here

    def run(self, draft: Draft) -> None:
        backdrop = self.backdrop.but(picture=draft.keep_picture(self.data))
        draft.game = draft.game.with_scene(draft.game.scene_by_id(self.scene).but(backdrop=backdrop))
