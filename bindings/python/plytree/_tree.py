"""A position, the game that led to it, and all that is remembered of the tree below it."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Literal, TypedDict, Unpack

from plytree import _core
from plytree._core import Node
from plytree._open_spiel import rules_of_open_spiel
from plytree._options import as_options
from plytree._rules import Criteria, Game, rules_of


class Allowance(TypedDict, total=False):
    """What a tree may remember. A size is in bytes, or text such as "64MiB"."""

    retain: Literal["never", "revisited", "all"] | None
    memory: int | str | None
    cache: int | str | None


class Tree:
    """A lazy, persistent game tree. Playing a move gives a new tree on the same nodes.

    `game` is a shipped game's name, as in "connect4:6x5", or the first state of a `Game` in Python.

    position: for a shipped game, where to start, such as a FEN.
    criteria: for a game in Python, criteria that replace its own. Each name maps to `function(state, player)`, or to
        a weight and such a function.
    retain: which nodes to keep. A game in Python keeps "all" by default, and a shipped game the "revisited".
    memory: the budget for those nodes, 64 MiB by default. A game in Python has 256 MiB, mostly for its rules' answers.
    cache: the budget of the cache of fitnesses. A game in Python has 16 MiB by default.
    """

    __slots__ = ("__weakref__", "_core")

    def __init__(
        self,
        game: str | Game,
        position: str | None = None,
        *,
        criteria: Criteria | None = None,
        **allowance: Unpack[Allowance],
    ) -> None:
        if isinstance(game, str):
            if criteria is not None:
                raise TypeError("a shipped game has its own criteria: use map_fitness, or the keys weight.NAME")
            self._core = _core.Tree.shipped(game, as_options({"position": position, **allowance}))
        else:
            if position is not None:
                raise TypeError("a game in Python starts from the state that is given: leave out position")
            self._core = _core.Tree.scripted(game, rules_of(game, criteria), as_options(allowance))

    @classmethod
    def from_open_spiel(
        cls,
        state: Any,
        *,
        key: Callable[[Any], Hashable] | None = None,
        criteria: Criteria | None = None,
        **allowance: Unpack[Allowance],
    ) -> "Tree":
        """The tree below a state of any OpenSpiel game with turns and perfect information. Its moves are actions.

        OpenSpiel does not say when two states are the same, so by default no two lines transpose. Give `key=str` for a
        game whose text shows all that matters, such as Connect Four. `criteria` are as for a game in Python.
        """
        if not hasattr(state, "get_game"):
            raise TypeError(f"give a state, as from game.new_initial_state(), and not a {type(state).__name__}")
        rules = rules_of_open_spiel(state, key, criteria)
        return cls._of(_core.Tree.scripted(state.clone(), rules, as_options(allowance)))

    @classmethod
    def at(cls, node: Node) -> "Tree":
        """The tree whose root is `node`."""
        return cls._of(_core.Tree.at(node))

    @classmethod
    def _of(cls, core: _core.Tree) -> "Tree":
        tree = cls.__new__(cls)
        tree._core = core
        return tree

    @property
    def root(self) -> Node:
        """The node from which a traversal starts."""
        return self._core.root

    @property
    def state(self) -> Any:
        """The root's state, or in a shipped game its `Position`."""
        return self.root.state

    @property
    def name(self) -> str:
        """The game's name."""
        return self._core.name

    @property
    def players(self) -> int:
        """How many play."""
        return self._core.players

    @property
    def history(self) -> list[Any]:
        """The moves that have been played."""
        return self._core.history

    @property
    def outcome(self) -> float | tuple[float, ...] | None:
        """As the root's `outcome`."""
        return self.root.outcome

    @property
    def bytes(self) -> int:
        """The memory that the retained nodes take."""
        return self._core.bytes

    def play(self, *moves: Any) -> "Tree":
        """The tree after these moves. Text that is not itself a move is read as a line, as in "e4 e5".

        A list of moves will do too, such as another tree's `history`.
        """
        if len(moves) == 1 and isinstance(moves[0], list):
            moves = tuple(moves[0])
        return self._of(self._core.play(moves))

    def count_lines(self, plies: int) -> int:
        """How many lines have exactly so many plies: perft."""
        return self._core.count_lines(plies)

    def filter(self, keep: Callable[[Node], object]) -> "Tree":
        """A view of the children for which `keep` is true. Any strategy can search a view.

        A view's function may look at a child, its move, its parent and the nodes below it. The child is the root of a
        tree of its own, since a view must show a position in the same way however it is reached.
        """
        return self._of(self._core.filter(keep))

    def sort_by_key(self, key: Callable[[Node], float | Sequence[float]]) -> "Tree":
        """A view with each node's children sorted by a number or a tuple of numbers, least first."""
        return self._of(self._core.sort_by_key(key))

    def map_fitness(self, function: Callable[[Any, int], float]) -> "Tree":
        """A view whose fitness is `function(state, fitness)`, for the player to move."""
        return self._of(self._core.map_fitness(function))

    def keep_first(self, count: int) -> "Tree":
        """A view of each node's first `count` children."""
        return self._of(self._core.keep_first(count))

    def keep_best(self, count: int) -> "Tree":
        """A view of each node's `count` best children by fitness: a beam."""
        return self._of(self._core.keep_best(count))

    def to_depth(self, plies: int) -> "Tree":
        """A view that ends so many plies below its root."""
        return self._of(self._core.to_depth(plies))

    def __str__(self) -> str:
        return self._core.draw()

    def __repr__(self) -> str:
        return f"<Tree of {self.name} after {self.history!r}>"


def core_of(tree: Tree | Node) -> _core.Tree:
    if isinstance(tree, Node):
        return _core.Tree.at(tree)
    if not isinstance(tree, Tree):
        raise TypeError(f"give a Tree, as in plytree.Tree(game), and not a {type(tree).__name__}")
    return tree._core
