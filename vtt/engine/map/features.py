"""Commands on lights, props, drawings, labels and notes."""

from vtt import limits
from vtt.engine.checks import check_colour, check_count, check_point, check_range
from vtt.engine.command import Command
from vtt.engine.creatures.roster import make_way
from vtt.errors import Refusal
from vtt.model.draft import Draft
from vtt.model.features import Label, Light, Note, Prop, PropCover, PropKind, Stroke
from vtt.model.record import find, next_id, put
from vtt.model.scene import Scene

Feature = Light | Prop | Stroke | Label | Note

# The field of `Scene` that holds each kind.
SHELVES: dict[type[Feature], str] = {Light: "lights", Prop: "props", Stroke: "strokes", Label: "labels", Note: "notes"}
FEATURE_NAMES: dict[type[Feature], str] = {
    Light: "light",
    Prop: "prop",
    Stroke: "drawing",
    Label: "label",
    Note: "note",
}

LIGHT_PRESETS = {
    "candle": Light(0, (0, 0), 5, 10, "#ffd9a0"),
    "torch": Light(0, (0, 0), 20, 40, "#ffb45e"),
    "lantern": Light(0, (0, 0), 30, 60, "#ffe2a8"),
    "campfire": Light(0, (0, 0), 15, 30, "#ff8a3d"),
    "glow": Light(0, (0, 0), 0, 15, "#7fd6ff"),
    "daylight": Light(0, (0, 0), 60, 120),
}
USUAL_COVER: dict[PropKind, PropCover] = {
    "crate": "lower",
    "barrel": "lower",
    "table": "lower",
    "chest": "lower",
    "bush": "lower",
    "boulder": "higher",
    "statue": "higher",
    "tree": "higher",
    "pillar": "total",
    "stairs": "none",
}

LONGEST_TEXT = 20_000


def features_of(scene: Scene, kind: type[Feature]) -> tuple[Feature, ...]:
    features: tuple[Feature, ...] = getattr(scene, SHELVES[kind])
    return features


def check_shelf(kind: type[Feature], count: int) -> None:
    check_count(f"{FEATURE_NAMES[kind]}s on a map", count, limits.LIGHTS if kind is Light else limits.SCENE_ITEMS)


def check_feature(scene: Scene, feature: Feature) -> None:
    for point in feature.points if isinstance(feature, Stroke) else (feature.at,):
        check_point(scene, point)
    match feature:
        case Light():
            check_range("The radius of bright light", feature.bright)
            check_range("The radius of dim light", feature.dim, feature.bright)
            if feature.colour:
                check_colour(feature.colour)
        case Prop(at=(x, y), size=(width, depth)):
            if min(width, depth) < 1 or not scene.holds((x + width - 1, y + depth - 1)):
                raise Refusal(f"That {feature.kind} doesn't fit on the map there.")
            check_range("The number of quarter turns", feature.turns, 0, 3)
        case Stroke():
            if len(feature.points) < 2:
                raise Refusal("A line needs two points.")
            check_colour(feature.colour)
            check_range("A line's width, in squares,", feature.width, 0.01, 5)
        case Label():
            if not feature.text.strip():
                raise Refusal("A label needs some text.")
            check_count("characters in a label", len(feature.text), 500)
            check_colour(feature.colour)
            check_range("A label's height, in squares,", feature.height, 0.1, 20)
        case Note():
            if not (feature.text + feature.title).strip():
                raise Refusal("A note needs some text.")
            check_count("characters in a note", len(feature.text + feature.title), LONGEST_TEXT)


class PutFeature(Command, frozen=True):
    """Adds one whose id is 0, as the last of its kind. Any other replaces the one that has its id."""

    feature: Feature

    def run(self, draft: Draft) -> None:
        scene, kind = draft.scene, type(self.feature)
        check_feature(scene, self.feature)
        others = features_of(scene, kind)
        if self.feature.id and find(others, self.feature.id) is None:
            raise Refusal(f"That {FEATURE_NAMES[kind]} is not on this map.")
        changed = put(others, self.feature.but(id=self.feature.id or next_id(others)))
        check_shelf(kind, len(changed))
        if changed != others:
            draft.change_scene(**{SHELVES[kind]: changed})
            make_way(draft, scene)

    @property
    def label(self) -> str:
        return f"{'change' if self.feature.id else 'add'} {FEATURE_NAMES[type(self.feature)]}"
