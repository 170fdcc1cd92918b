"""The count, the plays and the review of a real game."""

import re
from collections.abc import Iterable
from dataclasses import InitVar, dataclass, field
from fractions import Fraction
from typing import Literal, TypeAlias

from . import _native
from ._arguments import optional_whole
from ._document import NO_DOCUMENT, Document, Pictured
from ._endgame import Colour
from ._errors import warn
from ._fields import build
from ._game import Game
from ._position import AnyPosition, Position
from ._resources import Progress, Resources, TimeLimit

Grade: TypeAlias = Literal["proved", "solved", "estimate"]
Rules: TypeAlias = Literal["japanese", "korean", "chinese", "aga"]
Points: TypeAlias = str | Iterable[str]


@dataclass(frozen=True)
class _Reported(Pictured):
    """An answer that prints as a report for players, draws itself, and can be added to its game."""

    _report: InitVar[str] = field(default="", kw_only=True)
    _record: InitVar[Document] = field(default=NO_DOCUMENT, kw_only=True)

    def sgf(self) -> str:
        """The game with its own comments, and this answer as comments, marks and variations."""
        return self._document("_record").text()

    def __str__(self) -> str:
        return vars(self)["_report"] or repr(self)


@dataclass(frozen=True)
class Play(_Reported):
    """A place where playing first gains something. It draws both sides' lines in a notebook."""

    text: str
    """Its kind and size as players say them, like "White's sente, 3 points"."""
    kind: Literal["gote", "sente", "ko", "dame", "settled"]
    sente_for: Colour | None
    swing: Fraction
    """Twice the move value: the size of a gote as the books give it."""
    move_value: Fraction
    """What one move gains, in points of territory."""
    black_move: str | None
    """None if Black has nothing to gain."""
    white_move: str | None
    black_line: list[str]
    """How play goes there if Black starts, the sides alternating."""
    white_line: list[str]
    points: list[str]
    grade: Grade
    stopped_early: bool
    """Whether a limit ended the reading before the value stood still."""
    value: Game | None = field(default=None, repr=False, kw_only=True)
    """If asked for, the canonical form by territory, with Black as Left, less its mean's whole points."""
    chilled: Game | None = field(default=None, repr=False, kw_only=True)
    no_value: str | None = field(default=None, repr=False, kw_only=True)
    """Why a form that was asked for is None."""


@dataclass(frozen=True)
class Doubt:
    """A reason why a result is only an estimate."""

    kind: Literal["too_early", "stopped_early", "unsteady", "ko", "life_and_death", "forecast", "long_line"]
    points: list[str]
    text: str


@dataclass(frozen=True)
class Sides:
    """A number for each side."""

    black: int
    white: int


@dataclass(frozen=True)
class Territory:
    """The points that each side surrounds."""

    black: list[str]
    white: list[str]


@dataclass(frozen=True)
class Analysis(_Reported):
    """What is left to play in a game, and how it ends. The count is that at the end of `line`."""

    result: float
    """Black's lead with best play, komi included."""
    verdict: str
    """The result as it is written, like "B+2.5". An estimate reads "about B+2.5"."""
    grade: Grade
    lower: float
    """The least result that the readings gave. For an estimate it is no proved bound."""
    upper: float
    doubts: list[Doubt]
    finished: bool
    """Whether only dame, protective moves and a last small ko were left."""
    dead: list[str]
    seki: list[str]
    territory: Sides
    prisoners: Sides
    """The stones that each side has taken, with the opponent's dead stones."""
    stones: Sides
    """The living stones, which area rules count."""
    territory_points: Territory = field(repr=False)
    plays: list[Play] = field(repr=False)
    """The biggest first."""
    best_move: str
    """A point, or "pass"."""
    line: list[str]
    """Best play to the end, the sides alternating from `to_play`."""
    to_play: Colour
    move: int
    rules: Rules
    komi: float
    handicap: int
    value: Game | None = field(default=None, repr=False, kw_only=True)
    """If asked for, the sum of the plays' canonical forms."""
    chilled: Game | None = field(default=None, repr=False, kw_only=True)
    no_value: str | None = field(default=None, repr=False, kw_only=True)
    """Why a form that was asked for is None."""


@dataclass(frozen=True)
class Advice:
    """A move to play. It is never known to be the best."""

    point: str
    """A point, or "pass"."""
    doubts: list[Doubt]
    """Whether the position is too early, or a limit cut the reading short."""


@dataclass(frozen=True)
class ReviewedMove:
    """A move that was played, and what it cost."""

    number: int
    colour: Colour
    point: str
    """A point, or "pass"."""
    loss: float
    """The best result for its player, less the best result after it."""
    better: str | None
    """None unless it lost points."""
    better_line: list[str] = field(repr=False)
    result: float
    """Black's lead with best play after it."""
    grade: Grade


@dataclass(frozen=True)
class Review(_Reported):
    """The moves of an endgame, each with its cost. It draws the lead over the moves in a notebook."""

    moves: list[ReviewedMove] = field(repr=False)
    first_result: float
    """Black's lead with best play before the first of the moves."""
    turning_points: list[int]
    """The numbers of the moves that changed the winner."""
    stopped_early: bool
    """Whether a limit cut the reading of some position short."""
    rules: Rules
    komi: float
    handicap: int

    @property
    def mistakes(self) -> list[ReviewedMove]:
        """The moves that lost points."""
        return [played for played in self.moves if played.loss > 0]


def score(
    position: AnyPosition,
    *,
    move: int | None = None,
    game: int | None = None,
    rules: Rules | None = None,
    komi: float | str | None = None,
    dead: Points = (),
    alive: Points = (),
    to_play: Colour | None = None,
    time_limit: TimeLimit = None,
    node_limit: int | None = None,
    threads: int | None = None,
    progress: Progress = False,
) -> Analysis:
    """Counts a finished game. It finds the dead stones, and plays the dame and protective moves.

    If more was left to play, as after a resignation, `finished` is false and the result is that of best play.
    If a limit ends the reading early, the result is an estimate.

    >>> count = score([".XO..", ".XO.X", ".XO..", ".XO..", ".XO.."], rules="japanese", komi=0.5)
    >>> count.verdict, count.dead
    ('W+6.5', ['E4'])

    Args:
        position, move, game: As for `check`. The board may be up to 19x19.
        rules, komi: By default the file's. What had to be assumed comes as an `InputWarning`.
        dead, alive: Points like "C3" or "C3,R17", whose chains are taken to be so. The stones that the file
            marks as dead are taken to be dead, unless `alive` names them.
        to_play: By default the file's side to play, else Black.
    """
    analyst = set_up_analyst(Position(position, move=move, game=game), rules, komi, dead, alive, to_play)
    with Resources(threads, None, time_limit, progress, node_limit) as resources:
        return build(Analysis, analyst.analyse(True, False, resources))


def analyse(
    position: AnyPosition,
    *,
    move: int | None = None,
    game: int | None = None,
    rules: Rules | None = None,
    komi: float | str | None = None,
    dead: Points = (),
    alive: Points = (),
    to_play: Colour | None = None,
    value: bool = False,
    time_limit: TimeLimit = None,
    node_limit: int | None = None,
    threads: int | None = None,
    progress: Progress = False,
) -> Analysis:
    """Finds the plays that are left on the whole board, the best line and its result.

    It needs no marks, and ignores the file's squares.

    Args:
        value: Also finds the canonical and the chilled form of each play and of their sum. The other
            arguments are those of `score`.
    """
    analyst = set_up_analyst(Position(position, move=move, game=game), rules, komi, dead, alive, to_play)
    with Resources(threads, None, time_limit, progress, node_limit) as resources:
        return build(Analysis, analyst.analyse(False, value, resources))


def advise(
    position: AnyPosition,
    *,
    move: int | None = None,
    game: int | None = None,
    dead: Points = (),
    alive: Points = (),
    to_play: Colour | None = None,
    time_limit: TimeLimit = None,
    node_limit: int | None = None,
    progress: Progress = False,
) -> Advice:
    """Chooses a move to play against an opponent, as `yose gtp` does. The arguments are those of `score`.

    It plays no line out, so it is quicker than `analyse`. It also guards against fights that the reading may
    miss, and may give up a point or two for that.
    """
    # The choice depends on neither the rules nor the komi.
    analyst = set_up_analyst(Position(position, move=move, game=game), "japanese", 0, dead, alive, to_play)
    with Resources(None, None, time_limit, progress, node_limit) as resources:
        return build(Advice, analyst.advise(resources))


def play_at(
    position: AnyPosition,
    points: Points = (),
    *,
    move: int | None = None,
    game: int | None = None,
    dead: Points = (),
    alive: Points = (),
    to_play: Colour | None = None,
    value: bool = False,
    time_limit: TimeLimit = None,
    node_limit: int | None = None,
    progress: Progress = False,
) -> Play:
    """Values one play on the real board, in points of territory.

    It raises StoppedError if a limit is reached before anything is known.

    Args:
        points: Where to look, like "E1" or "A1:C2,D1". By default they are the file's squares. The reading
            follows each line as far as it runs. The other arguments are those of `analyse`.
    """
    # The value of a play depends on neither the rules nor the komi.
    analyst = set_up_analyst(Position(position, move=move, game=game), "japanese", 0, dead, alive, to_play)
    with Resources(None, None, time_limit, progress, node_limit) as resources:
        return build(Play, analyst.play_at(_names(points), value, resources))


def review(
    position: AnyPosition,
    *,
    start: int | None = None,
    move: int | None = None,
    game: int | None = None,
    rules: Rules | None = None,
    komi: float | str | None = None,
    dead: Points = (),
    alive: Points = (),
    time_limit: TimeLimit = None,
    node_limit: int | None = None,
    threads: int | None = None,
    progress: Progress = False,
) -> Review:
    """Finds what each move of a game's endgame cost. The limits hold for the whole review.

    Args:
        start: The number of the first move to review. By default it is where the endgame starts, and at most
            60 moves before the end.
        move: The number of the last. The other arguments are those of `score`.
    """
    first = optional_whole("start", start, least=1)
    analyst = set_up_analyst(Position(position, move=move, game=game), rules, komi, dead, alive, None)
    with Resources(threads, None, time_limit, progress, node_limit) as resources:
        return build(Review, analyst.review(first, resources))


def sheet(
    *positions: AnyPosition,
    title: str = "Endgame problems",
    rules: Rules | None = None,
    komi: float | str | None = None,
    time_limit: TimeLimit = None,
    node_limit: int | None = None,
    progress: Progress = False,
) -> str:
    """Printable HTML with a problem for each position, and the answers on later pages.

    A position with squares asks for the size of the play there, and any other for the whole endgame. To take
    a game at some move, pass `Position(game, move=...)`. The limits hold for each problem.
    """
    analysts = [set_up_analyst(Position(position), rules, komi, (), (), None) for position in positions]
    with Resources(None, None, time_limit, progress, node_limit) as resources:
        return _native.sheet(analysts, title, resources)


def set_up_analyst(
    position: Position,
    rules: Rules | None,
    komi: float | str | None,
    dead: Points,
    alive: Points,
    to_play: Colour | None,
) -> _native.Analyst:
    komi_text = None if komi is None else str(komi)
    analyst = _native.Analyst(position._record, rules, komi_text, to_play, _names(dead), _names(alive))
    warn(analyst.notes())
    return analyst


def _names(points: Points) -> list[str]:
    lists = [points] if isinstance(points, str) else points
    return [name for text in lists for name in re.findall(r"[^\s,;]+", text)]
