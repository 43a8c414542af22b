"""Explore game trees lazily.

A game is one persistent tree, whose nodes are made only when you look at them. Every search is a traversal of it.

>>> import plytree
>>> tree = plytree.Tree("connect4").play("4 4 3 3")
>>> plytree.search(tree, "pvs", depth=6).win_in
3
"""

import atexit as _atexit

from plytree import _core
from plytree._compare import Comparison, compare
from plytree._conformance import ConformanceError, check_game
from plytree._core import CHANCE, Node, Position, games
from plytree._core import VERSION as __version__
from plytree._explore import explore
from plytree._matches import Match, Tournament, Tuning, match, tournament, tune
from plytree._picture import Picture, draw
from plytree._report import Line, Report, RootMove, SearchNode
from plytree._rules import Game, criterion
from plytree._run import Run
from plytree._search import Listing, search, strategies
from plytree._selfplay import Examples, selfplay
from plytree._strategy import Strategy, strategy
from plytree._tablebase import PositionValue, Tablebase
from plytree._tree import Tree

__all__ = [
    "CHANCE",
    "Comparison",
    "ConformanceError",
    "Examples",
    "Game",
    "Line",
    "Listing",
    "Match",
    "Node",
    "Picture",
    "Position",
    "PositionValue",
    "Report",
    "RootMove",
    "Run",
    "SearchNode",
    "Strategy",
    "Tablebase",
    "Tournament",
    "Tree",
    "Tuning",
    "__version__",
    "check_game",
    "compare",
    "criterion",
    "draw",
    "explore",
    "games",
    "match",
    "search",
    "selfplay",
    "strategies",
    "strategy",
    "tournament",
    "tune",
]

_atexit.register(_core.before_exit)
