"""Exact answers about Go and about games on trees.

>>> import yosekit
>>> yosekit.count(3)
12675
>>> yosekit.subtree_removal([0, 0, 2]).nim_value
3

Long calls release the GIL and stop on Ctrl-C. They share these options:

threads
    How many to use. The default is all that the process may use.
memory
    The most to use, in bytes or like "8G". The default is most of what is free.
time_limit
    For game searches: seconds, a timedelta, or like "5m". The default is 60 s. After it, the result
    holds proved bounds, and says so.
node_limit
    For game searches: stops after about this many nodes, at the same place on every run. The default is
    no limit.
progress
    True draws a bar on standard error. A function is called with the share done, from 0 to 1, on the
    calling thread; if it raises, the call stops.
"""

from . import _native
from ._analysis import (
    Advice,
    Analysis,
    Doubt,
    Play,
    Review,
    ReviewedMove,
    Sides,
    Territory,
    advise,
    analyse,
    play_at,
    review,
    score,
    sheet,
)
from ._counting import Job, count, count_by_stones, count_range
from ._endgame import Bounds, EndgameResult, Region, Thermograph, endgame
from ._errors import Error, InputError, InputWarning, LimitError, MachineError, SelfCheckError, StoppedError
from ._fields import to_dict
from ._folder import RunFolder, RunStatus
from ._formulas import Constants, Recurrence, constants, recurrence
from ._game import Game
from ._hackenbush import HackenbushResult, hackenbush
from ._position import Position, check, sample
from ._practice import GamePractice, Judgement, MoveCost, Practice
from ._slurm import SlurmJobs
from ._statistics import Density, DensityTable, Estimate, density, estimate
from ._subtree_removal import SubtreeRemovalResult, subtree_removal
from ._tallies import Plan, Residue, Tally
from ._tree import Tree
from ._tree_go import FirstMove, NodeValue, TreeGoResult, tree_go

__version__: str = _native.VERSION

__all__ = [
    "Advice",
    "Analysis",
    "Bounds",
    "Constants",
    "Density",
    "DensityTable",
    "Doubt",
    "EndgameResult",
    "Error",
    "Estimate",
    "FirstMove",
    "Game",
    "GamePractice",
    "HackenbushResult",
    "InputError",
    "InputWarning",
    "Job",
    "Judgement",
    "LimitError",
    "MachineError",
    "MoveCost",
    "NodeValue",
    "Plan",
    "Play",
    "Position",
    "Practice",
    "Recurrence",
    "Region",
    "Residue",
    "Review",
    "ReviewedMove",
    "RunFolder",
    "RunStatus",
    "SelfCheckError",
    "Sides",
    "SlurmJobs",
    "StoppedError",
    "SubtreeRemovalResult",
    "Tally",
    "Territory",
    "Thermograph",
    "Tree",
    "TreeGoResult",
    "advise",
    "analyse",
    "check",
    "constants",
    "count",
    "count_by_stones",
    "count_range",
    "density",
    "endgame",
    "estimate",
    "hackenbush",
    "play_at",
    "recurrence",
    "review",
    "sample",
    "score",
    "sheet",
    "subtree_removal",
    "to_dict",
    "tree_go",
]

# Tracebacks and pickles then give the public names, and the private modules are free to move.
for _name in __all__:
    globals()[_name].__module__ = __name__
