"""A tree in a browser."""

import contextlib
import webbrowser
from typing import Unpack

from plytree import _core
from plytree._core import Node
from plytree._options import Limits
from plytree._tablebase import Tablebase
from plytree._task import Strategies, Task
from plytree._tree import Tree


def explore(
    tree: Tree | Node,
    strategies: Strategies | None = None,
    *,
    tablebase: Tablebase | None = None,
    port: int = 0,
    open_browser: bool = True,
    **limits: Unpack[Limits],
) -> None:
    """Prints an address on this machine, and serves the tree there until Ctrl-C, or a notebook's interrupt.

    An exception in a rule or a strategy is printed and shown on the page, which carries on.

    strategies: those that the page opens with. It also lists every strategy that is registered.
    tablebase: colours moves by their true values.
    port: the port on 127.0.0.1. By default a free one is chosen.
    open_browser: whether to open the page.
    limits: `depth`, `nodes`, `time`, `simulations`, `table`, `threads` and `seed`, as for `search`.
    """

    def announce(address: str) -> None:
        print(address, flush=True)
        if open_browser:
            webbrowser.open(address)

    with contextlib.suppress(KeyboardInterrupt):
        _core.explore(Task(tree, strategies, limits, tablebase=tablebase), port, announce)
