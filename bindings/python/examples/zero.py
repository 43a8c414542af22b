"""AlphaZero's loop on a small board of Hex: self-play, training, and then a match against plain MCTS.

    pip install torch
    python zero.py [GENERATIONS]

The network starts with no knowledge. A search with it plays better than it does. So it is trained to predict that
search's policy and the game's result, and is then searched with again.
"""

import sys
import time
from collections import deque

import numpy as np
import torch
from torch import nn

import plytree

SIZE = 7
CELLS = SIZE * SIZE
WIDTH = 256
GENERATIONS = 30
GAMES_A_GENERATION = 300
# Gumbel search improves on a policy even with so few.
SELF_PLAY_SIMULATIONS = 32
# Training draws from the games of so many of the latest generations.
REMEMBERED = 4
MINIBATCH = 256
MATCH_SIMULATIONS = 200


class Net(nn.Module):
    """It sees the board as the first player does, so that both players learn from every game."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(nn.Linear(2 * CELLS, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU())
        self.policy = nn.Linear(WIDTH, CELLS)
        self.value = nn.Linear(WIDTH, 1)

    def forward(self, planes: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        # The planes are the mover's stones, the opponent's, and ones if the second player is to move.
        stones, is_second = planes[:, :2], planes[:, 2:] > 0
        hidden = self.body(torch.where(is_second, stones.mT, stones).flatten(1))
        logits = self.policy(hidden).view(-1, 1, SIZE, SIZE)
        return torch.where(is_second, logits.mT, logits).flatten(1), torch.tanh(self.value(hidden))[:, 0]

    @torch.inference_mode()
    def predict(self, observations: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        logits, values = self(torch.from_numpy(observations))
        return logits.numpy(), values.numpy()


def train(net: Net, optimizer: torch.optim.Optimizer, recent: deque[plytree.Examples]) -> float:
    """One pass over the recent games. It gives the mean loss."""
    planes, policies, legal, results, expected = (
        torch.from_numpy(np.concatenate([getattr(examples, name) for examples in recent]))
        for name in ("observations", "policies", "legal", "values", "search_values")
    )
    # A game's result is noisy, and the search's own value steadies it.
    values = (results + expected) / 2
    losses = []
    for step, rows in enumerate(torch.randperm(len(values)).split(MINIBATCH)):
        batch = planes[rows], policies[rows], legal[rows]
        board, policy, is_legal = half_turned(*batch) if step % 2 else batch
        logits, predicted = net(board)
        policy_loss = nn.functional.cross_entropy(logits.masked_fill(~is_legal, -1e9), policy)
        loss = policy_loss + nn.functional.mse_loss(predicted, values[rows])
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    return float(np.mean(losses))


def half_turned(planes: torch.Tensor, policies: torch.Tensor, legal: torch.Tensor) -> tuple[torch.Tensor, ...]:
    """A half turn changes nothing in Hex."""
    return planes.flip(2, 3), policies.flip(1), legal.flip(1)


def main() -> None:
    generations = int(sys.argv[1]) if len(sys.argv) > 1 else GENERATIONS
    torch.manual_seed(0)
    # The batches are too small to share among threads.
    torch.set_num_threads(1)
    tree = plytree.Tree(f"hex:{SIZE}")
    net = Net()
    optimizer = torch.optim.AdamW(net.parameters(), lr=2e-3, weight_decay=0.05)
    searcher = plytree.Strategy("mcts", network=net.predict, logits=True, batch=16)

    started = time.monotonic()
    recent: deque[plytree.Examples] = deque(maxlen=REMEMBERED)
    for generation in range(1, generations + 1):
        examples = plytree.selfplay(
            tree,
            plytree.Strategy(searcher, select="gumbel"),
            games=GAMES_A_GENERATION,
            simulations=SELF_PLAY_SIMULATIONS,
            random_plies=4,
            # The search's own noise varies the games.
            temperature=0,
            seed=generation,
        )
        recent.append(examples)
        loss = train(net, optimizer, recent)
        print(f"generation {generation}: loss {loss:.3f}, {time.monotonic() - started:.0f} s", flush=True)

    player = plytree.Strategy(searcher, select="puct", batch=8)
    print(plytree.match(tree, player, "mcts", simulations=MATCH_SIMULATIONS, pairs=100))


if __name__ == "__main__":
    main()
