"""Checking what a network gives."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

# NumPy is imported only where it is used, since that takes longer than most of the command's runs.
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = "NDArray[np.float32]"
Network = Callable[[Floats], tuple["ArrayLike", "ArrayLike"]]


def predict(network: Network, observations: Floats, move_count: int) -> tuple[Floats, Floats]:
    """The network's policies and values, each with a row for every observation."""
    import numpy as np

    reply: Any = network(observations)
    if not isinstance(reply, tuple | list) or len(reply) != 2:
        raise TypeError(f"a network gives policies and values, and not a {type(reply).__name__}")
    policies, values = (np.asarray(part).astype(np.float32, order="C") for part in reply)
    count = len(observations)
    if policies.shape != (count, move_count):
        raise ValueError(f"the network's policies have the shape {policies.shape}, and not {(count, move_count)}")
    if values.shape[:1] != (count,) or values.ndim > 2 or values.size == 0:
        raise ValueError(
            f"the network's values have the shape {values.shape}, and not ({count},) or ({count}, players)"
        )
    return policies, values
