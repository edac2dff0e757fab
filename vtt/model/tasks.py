"""What is under way. Each task is one small step that can stop for an answer and be taken up again after a load."""

from vtt.geometry.squares import Square
from vtt.model.area import Area
from vtt.model.creature import Condition
from vtt.model.record import Record
from vtt.rules.abilities import Ability
from vtt.rules.effects import AnyEffect


class Use(Record, frozen=True):
    """The use of an ability: who does what, to whom, and how. Every effect acts through one."""

    who: int  # 0 for a hazard of nobody's
    action: str = ""  # the key of one of its own abilities, or of the ruleset's
    weapon: int | None = None  # its place among the creature's weapons
    target: int | None = None
    area: Area | None = None
    square: Square | None = None
    text: str = ""
    number: int = 0
    variant: str = ""
    switches: dict[str, bool] = {}  # modifiers that the GM has turned on or off
    earlier: int = 0  # attacks that it had made this turn before this one
    tier: int = 0  # if above the ability's own
    given: Ability | None = None  # a hazard, which has no key

    weapons: tuple[int, ...] = ()  # all that it strikes with, in order, where there are several
    targets: tuple[int, ...] = ()  # of the second and later of those, or the further creatures that it is aimed at
    struck: int = 0  # blows already struck
    riders: "tuple[Use, ...]" = ()  # what its user has added on seeing it hit
    harmless: bool = False  # a rider whose damage went with the blow

    overruled: bool = False
    declared: bool = False
    caught_by: bool = False  # the target stepped in for another, and can't avoid it
    caught: tuple[int, ...] | None = None  # settled when an area is announced, so that a step is no escape
    splashed: tuple[int, ...] = ()

    unseen_by: tuple[int, ...] = ()  # who had not observed it until it struck
    edge: int | None = None  # of its roll, once that is made
    charge: int | None = None  # feet that it had come straight at the target by then
    critical: bool = False  # the blow that set these effects off
    rolled_one: bool = False  # a die of the roll that set them off
    doubles: bool = False  # two of its damage dice matched
    fatal: bool = False  # that damage is enough to kill outright
    amount: int = 0  # the damage that set them off
    last_amount: int = 0  # its last part
    types: tuple[str, ...] = ()  # of that damage
    healing: int | None = None  # rolled once for all whom it heals
    total: int = 0  # of the check that set them off
    dc: int = 0  # of the save that did
    cause: Condition | None = None  # the condition whose effects they are, at the level that it had
    trap: bool = False  # it is a revealed trap's, so the party knows it by name

    @property
    def aimed_at(self) -> tuple[int | None, ...]:
        return (self.target,) if self.caught is None else self.caught + self.splashed


class Blow(Record, frozen=True):
    """How an ability has reached one creature."""

    who: int
    scale: str = ""
    degree: str = ""  # a plain hit if empty
    splashed: bool = False
    extra: int = 0  # damage that an ally's help adds
    cover: str | None = None  # its grade against the area, as everyone stood when that landed
    missed: bool = False  # only a share of the damage gets there
    evaded: bool = False  # its roll to avoid the attack is behind it
    answer: Use | None = None  # the defence that it paid for, if that adds armour


class Pace(Record, frozen=True):
    """One step of a move, in any direction."""

    to: Square
    feet: float
    diagonal: bool = False
    provokes: tuple[int, ...] = ()
    forces: int | None = None
    squeezing: bool = False
    elevation: int | None = None  # None keeps it


class Task(Record, frozen=True, tag=True):
    pass


class Walk(Task, frozen=True):
    who: int
    paces: tuple[Pace, ...]
    at: Square  # with `able`, what must still be so after a pause for the move to go on
    able: tuple[bool, bool, bool] | None  # whether it can act, has any speed, and crawls; None if it is moved
    rest: Square  # the last square on which it could have stopped
    asked: tuple[int, ...] = ()  # who has had the chance to react, and needn't be asked at the next step
    forced: tuple[int, ...] = ()  # the enemies that it has tried to get past
    feet: float = 0  # gone so far
    bumps: bool = False  # it ends early, at a creature that the mover didn't know of
    overruled: bool = False  # it goes on whatever it costs
    alone: bool = False  # it takes along only those in its own space
    climbed: bool = False  # it has gone up or down


class Cross(Task, frozen=True):
    """Through a link, if it is still `at` its place and as `able` once those whom it provokes have had their say."""

    who: int
    link: int
    back: bool
    at: Square
    able: tuple[bool, bool, bool]
    feet: int
    provokes: tuple[int, ...] = ()
    anywhere: bool = False  # the GM lets it come out past walls and enemies


class Fall(Task, frozen=True):
    """To the ground, for this share of the damage."""

    who: int
    share: float = 1
    feet: int = 0  # once it is on its way, how far it has to go


class React(Task, frozen=True):
    """`who` may answer what `target` does with an ability that has this trigger."""

    who: int
    target: int
    trigger: str
    reason: str
    about: Use | None = None  # what was being done when an event happened
    witnessed: bool = False  # that event was the target's, and not its own


class Perform(Task, frozen=True):
    use: Use
    slow_die: str = ""  # rolled first, for the number of turns that it takes
    late: bool = False  # the target may have got away since it was chosen
    one_blow: bool = False  # of several weapons, this is the strike with one
    let_through: bool | None = None  # darts that land together share the roll that must come first


class JoinIn(Task, frozen=True):
    """One attack of several at a target. It is paid for when its time comes, and not made if the target is down."""

    use: Use


class Defend(Task, frozen=True):
    """An attack has reached these creatures, and each in turn may still answer it."""

    use: Use
    blows: tuple[Blow, ...]
    total: int  # of the attack roll
    settled: int = 0  # how many have had their chance
    natural: int = 0
    standing: bool = False  # an older save is at this question, so it is asked even if no answer can win


class Deal(Task, frozen=True):
    """Damage is rolled, once for all of them."""

    use: Use
    blows: tuple[Blow, ...]
    total: int = 0  # of the attack roll, if there was one


class Rolled(Record, frozen=True):
    """One part of some damage."""

    amount: int
    type: str = ""
    tops: int = 0  # dice of its element that showed their top face


class Suffer(Task, frozen=True):
    """One creature's save, defences and hit points, and what follows for it."""

    use: Use
    blow: Blow
    damage: tuple[Rolled, ...]
    total: int = 0
    why: tuple[str, ...] = ()
    further: bool = False  # not the first victim, so what follows for the attacker has happened


class Apply(Task, frozen=True):
    effect: AnyEffect
    use: Use
    lapses: bool = False  # if, before its turn comes, its creature dies or the condition that it comes from ends


class Down(Task, frozen=True):
    """It has had its chance to stay up at 0 hit points."""

    use: Use
    fatal: bool = False


class Disarm(Task, frozen=True):
    who: int
    trap: int
    skill: str


class Concentrate(Task, frozen=True):
    who: int


class Open(Task, frozen=True):
    """Makes the opening roll of each of these who has no total yet."""

    who: tuple[int, ...]
    totals: dict[int, int] = {}
    surprised: tuple[int, ...] = ()
    joining: bool = False
    after: int | None = None  # they take the place behind this creature, with no roll
    conflict: bool = False  # they are in the fight already, and settle who of them goes first
    using: dict[int, str] = {}  # the attack, the ability or the field that each rolls for, if not its first attack


class Moment(Task, frozen=True):
    """A point in the turn cycle, named as in `turns.cycle` or by the scheduler."""

    name: str
    who: int | None = None


AnyTask = (
    Walk
    | Cross
    | Fall
    | React
    | JoinIn
    | Perform
    | Defend
    | Deal
    | Suffer
    | Apply
    | Down
    | Concentrate
    | Open
    | Moment
    | Disarm
)


class Reply(Record, frozen=True):
    option: str = ""
    faces: tuple[int, ...] = ()
    total: int | None = None


class Option(Record, frozen=True):
    key: str
    label: str
    text: str = ""
    icon: str = ""
    name: str = ""  # for the players: with no creature, price or odds
    trigger: str = ""  # what it answers
    target: int | None = None  # and whose doing that is


class Prompt(Record, frozen=True):
    key: str  # under which the reply is kept
    who: int | None
    text: str
    why: tuple[str, ...] = ()
    options: tuple[Option, ...] = ()  # the last one declines
    dice: str = ""
    public_dice: str = ""  # as the players would expect them, with no secret counted
    passing: bool = False  # doing anything else declines it
    purpose: str = ""  # of a roll, for the players


class Waiting(Record, frozen=True):
    task: AnyTask
    replies: dict[str, Reply] = {}
    depth: int = 0  # how many reactions it is inside


class Typed(Record, frozen=True):
    """Faces of real dice that wait for the rolls that they were typed for."""

    faces: tuple[int, ...]
    depth: int


class Pending(Record, frozen=True):
    """The last task of the stack waits for an answer to the prompt; the others follow it, from last to first."""

    stack: tuple[Waiting, ...]
    prompt: Prompt
    typed: tuple[Typed, ...] = ()

    @property
    def between_turns(self) -> bool:
        """Whether what waits is part of passing from one turn to the next."""
        tasks = [waiting.task for waiting in self.stack]
        return any(isinstance(task, Moment) or (isinstance(task, Open) and not task.joining) for task in tasks)
