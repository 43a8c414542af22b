"""A search in progress, as a strategy in Python sees it."""

import functools
import inspect
import math
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar, cast

from plytree import _core
from plytree._core import Node

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Result = TypeVar("_Result")


class Run:
    """Counts a search, keeps it within its limits, and collects its result.

    Once a limit is reached, the next visit raises an exception that ends the strategy's function. The search then
    reports what was last published. If that is nothing, it reports the move that looks best at once, with a warning.

    A score is an integer. A fitness runs to ±100,000, and a win or a loss lies far beyond that.
    """

    def __init__(self, core: _core.Run) -> None:
        self._core = core
        self._owes_a_result = True

    def _conduct(self, function: Callable[..., object], settings: Mapping[str, object]) -> None:
        try:
            returned = function(self, **settings)
        except _core.Stopped:
            if self._owes_a_result:
                advice = "the move is not its own: use run.deepen, or publish sooner"
                warnings.warn(f"a limit stopped the strategy before it published, so {advice}", RuntimeWarning, 2)
            return
        if returned is not None:
            raise TypeError("the strategy returned a value: give its result to run.publish or run.deepen")
        if self._owes_a_result:
            raise ValueError("the strategy published nothing: call run.publish or run.deepen")

    @property
    def root(self) -> Node:
        """Where the search starts. The game is not over there. It shows only the moves that are to be searched."""
        return self._core.root

    @property
    def depth(self) -> int:
        """The limit on depth, or 255. The strategy must keep to it, as `deepen` does."""
        return self._core.depth

    @property
    def seed(self) -> int:
        """A seed for the strategy's random choices. It depends on the search's seed and on the root."""
        return self._core.seed

    def visit(
        self, node: Node, work: Callable[[], _Result], alpha: float = -math.inf, beta: float = math.inf
    ) -> _Result:
        """Counts a visit to `node`, and calls `work`. That gives the node's score, or a tuple that starts with it."""
        return self._core.visit(node, alpha, beta, work)

    def visits(self, function: _Function) -> _Function:
        """A decorator that makes each call a `visit` to the first argument.

        Any parameters that are named `alpha` and `beta` are the window that a picture shows.
        """
        parameters = inspect.signature(function).parameters
        find_alpha = _finder(parameters, "alpha", -math.inf)
        find_beta = _finder(parameters, "beta", math.inf)

        @functools.wraps(function)
        def visiting(*arguments: Any, **keywords: Any) -> Any:
            work = functools.partial(function, *arguments, **keywords)
            return self._core.visit(arguments[0], find_alpha(arguments, keywords), find_beta(arguments, keywords), work)

        return cast(_Function, visiting)

    def leaf(self, node: Node) -> int:
        """Counts a leaf, and gives its score: its verdict, or else its fitness."""
        return self._core.leaf(node)

    def cutoff(self, child: Node) -> None:
        """Counts a beta cut-off that `child` caused in the node being visited."""
        self._core.cutoff(child)

    def deepen(self, search: Callable[[int], tuple[float, Sequence[Any]]]) -> None:
        """Iterative deepening. `search(depth)` gives the root's score and its best line, as a list of moves.

        It ends at a limit, or when a win or a loss is proved within the depth.
        """
        self._owes_a_result = False
        self._core.deepen(search)

    def publish(self, score: float, line: Sequence[Any], depth: int | None = None) -> None:
        """Makes this the result so far. By default the depth is the line's length."""
        self._owes_a_result = False
        self._core.publish(depth, (score, line))

    def next_simulation(self) -> bool:
        """Whether the limits allow another simulation, which is then counted, and counts as a node too."""
        is_allowed = self._core.next_simulation()
        self._owes_a_result &= is_allowed
        return is_allowed


def _finder(parameters: Any, name: str, usual: float) -> Callable[[Sequence[Any], dict[str, Any]], Any]:
    """A function that finds the argument of this name in a call. It is far quicker than `Signature.bind`."""
    if name not in parameters:
        return lambda arguments, keywords: usual
    place = list(parameters).index(name)
    default = parameters[name].default
    return lambda arguments, keywords: arguments[place] if place < len(arguments) else keywords.get(name, default)
