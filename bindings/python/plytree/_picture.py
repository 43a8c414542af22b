"""Pictures of a tree, or of what a search saw of it."""

from typing import Unpack

from plytree import _core
from plytree._core import Node
from plytree._options import Limits
from plytree._results import Rendered
from plytree._task import Strategies, Task
from plytree._tree import Tree


class Picture(Rendered):
    """The result of `draw`. It is SVG in a notebook, and text in a terminal."""

    def _repr_svg_(self) -> str:
        return self.render("svg")


def draw(
    tree: Tree | Node, strategies: Strategies | None = None, *, max_nodes: int | None = None, **limits: Unpack[Limits]
) -> Picture:
    """Draws the tree, or one strategy's search of it, or what only one of two strategies visited.

    It goes to depth 2 unless a limit is given.

    max_nodes: show only the top so many nodes: 500 by default, and at most 20,000.
    limits: `depth`, `nodes`, `time`, `simulations`, `table`, `threads` and `seed`, as for `search`.
    """
    return Picture(_core.draw(Task(tree, strategies, {"max_nodes": max_nodes, **limits})))
