"""What is under way. Each task is one small step that can stop for an answer and be taken up again after a load."""

from vtt.geometry.squares import Square
from vtt.model.area import Area
from vtt.model.record import Record
from vtt.rules.effects import Effect


class Deed(Record, frozen=True):
    """An action as chosen: who does what, to whom, and how."""

    who: int
    action: str
    weapon: int | None = None  # its place among the creature's attacks
    target: int | None = None
    area: Area | None = None
    square: Square | None = None
    text: str = ""
    number: int = 0
    variant: str = ""
    switches: dict[str, bool] = {}  # modifiers that the GM has turned on or off
    earlier: int = 0  # attacks that it had made this turn before this one
    struck: int = 0  # blows already struck, where it takes several weapons
    overruled: bool = False
    declared: bool = False
    caught_by: bool = False  # the target stepped in for another, and can't avoid it
    caught: tuple[int, ...] | None = None  # settled when an area is announced, so that a step is no escape
    splashed: tuple[int, ...] = ()

    @property
    def aimed_at(self) -> tuple[int | None, ...]:
        return (self.target,) if self.caught is None else self.caught + self.splashed


class Hazard(Record, frozen=True):
    """What an area does to those in it."""

    damage: str = ""
    damage_type: str = ""
    save: str = ""
    dc: int = 10
    half: bool = True  # a save halves the damage; otherwise it cancels it
    condition: str = ""  # for those who fail the save
    announced: bool = False  # those caught have had their chance to prepare


class Pace(Record, frozen=True):
    """One step of a move."""

    to: Square
    feet: float
    diagonal: bool = False
    provokes: tuple[int, ...] = ()
    forces: int | None = None
    squeezing: bool = False


class Task(Record, frozen=True, tag=True):
    pass


class Walk(Task, frozen=True):
    who: int
    paces: tuple[Pace, ...]
    at: Square  # with `able`, what must still be so after a pause for the move to go on
    able: tuple[bool, bool, bool]  # whether it can act, has any speed, and crawls
    rest: Square  # the last square on which it could have stopped
    asked: tuple[int, ...] = ()  # who has had the chance to react to this move
    forced: tuple[int, ...] = ()  # the enemies that it has tried to get past
    feet: float = 0  # gone so far
    bumps: bool = False  # it ends early, at a creature that the mover didn't know of


class React(Task, frozen=True):
    """`who` may answer what `target` does with an action that has this trigger."""

    who: int
    target: int
    trigger: str
    reason: str


class Perform(Task, frozen=True):
    deed: Deed
    slow_die: str = ""  # rolled first, for the number of turns that it takes
    late: bool = False  # the target may have got away since it was chosen


class Land(Task, frozen=True):
    """An attack has hit, and its target may still defend."""

    deed: Deed
    total: int | None  # of the attack roll; None where there is no defending against it
    scale: str
    degree: str
    extra: int = 0  # damage that an ally's help adds


class Sweep(Task, frozen=True):
    """Damage is rolled once, for everyone in an area."""

    name: str
    hazard: Hazard
    caught: tuple[int, ...]
    splashed: tuple[int, ...] = ()
    source: int | None = None
    public_damage: str = ""  # as the players would expect it, with no secret counted


class Save(Task, frozen=True):
    who: int
    name: str
    hazard: Hazard
    amount: int
    source: int | None = None
    splashed: bool = False
    tops: int = 0  # damage dice that showed their top face


class Apply(Task, frozen=True):
    effect: Effect
    deed: Deed
    critical: bool = False


class Concentrate(Task, frozen=True):
    who: int


class Open(Task, frozen=True):
    """Makes the opening roll of each of these who has no total yet."""

    who: tuple[int, ...]
    totals: dict[int, int] = {}
    surprised: tuple[int, ...] = ()
    joining: bool = False
    conflict: bool = False  # they are in the fight already, and settle who of them goes first


class Moment(Task, frozen=True):
    """A point in the turn cycle, named as in `turns.cycle` or by the scheduler."""

    name: str
    who: int | None = None


AnyTask = Walk | React | Perform | Land | Sweep | Save | Apply | Concentrate | Open | Moment


class Reply(Record, frozen=True):
    option: str = ""
    faces: tuple[int, ...] = ()
    total: int | None = None


class Option(Record, frozen=True):
    key: str
    label: str
    text: str = ""
    icon: str = ""


class Prompt(Record, frozen=True):
    key: str  # under which the reply is kept
    who: int | None
    text: str
    why: tuple[str, ...] = ()
    options: tuple[Option, ...] = ()  # the last one declines
    dice: str = ""
    public_dice: str = ""  # as the players would expect them, with no secret counted


class Waiting(Record, frozen=True):
    task: AnyTask
    replies: dict[str, Reply] = {}


class Pending(Record, frozen=True):
    """The last task of the stack waits for an answer to the prompt; the others follow it, from last to first."""

    stack: tuple[Waiting, ...]
    prompt: Prompt
    typed: tuple[int, ...] = ()  # faces given in advance, for the rolls that follow if the prompt is declined

    @property
    def between_turns(self) -> bool:
        """Whether what waits is part of passing from one turn to the next."""
        tasks = [waiting.task for waiting in self.stack]
        return any(isinstance(task, Moment) or (isinstance(task, Open) and not task.joining) for task in tasks)
