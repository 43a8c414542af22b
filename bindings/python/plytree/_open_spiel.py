"""The rules of an OpenSpiel game."""

from collections.abc import Callable, Hashable
from typing import Any

from plytree._rules import Criteria, Rules, steps_in, weighted

# OpenSpiel's `PlayerId.TERMINAL`.
_TERMINAL = -4
_MOST_MOVE_CODES = 0xFFFF


def rules_of_open_spiel(state: Any, key: Callable[[Any], Hashable] | None, criteria: Criteria | None) -> Rules:
    game = state.get_game()
    kind = game.get_type()
    _check_kind(kind)
    players = game.num_players()
    is_zero_sum = kind.utility.name == "ZERO_SUM"
    # Where several lose to one winner, they share the loss.
    step = 1 / (players - 1) if is_zero_sum and players > 2 and game.min_utility() >= -1 else 1
    total = game.utility_sum()
    has_chance = kind.chance_mode.name == "EXPLICIT_STOCHASTIC"
    if criteria is None:
        criteria = {"rewards": _rewards_so_far(game)} if kind.reward_model.name == "REWARDS" else {}

    return Rules(
        name=str(game),
        players=players,
        has_sides=players == 2 and is_zero_sum,
        payoff_step=step,
        payoff_steps=steps_in((game.min_utility(), game.max_utility()), step),
        total_steps=None if total is None else round(total / step),
        move_codes=min(max(game.num_distinct_actions(), game.max_chance_outcomes()), _MOST_MOVE_CODES),
        move_count=game.num_distinct_actions(),
        end_turn=_TERMINAL,
        history=state.history(),
        turn=type(state).current_player,
        moves=type(state).legal_actions,
        play=type(state).child,
        outcome=type(state).returns,
        key=key,
        draw=str,
        copy="clone",
        apply=type(state).apply_action,
        chances="chance_outcomes" if has_chance else None,
        observation=_observer(game) if kind.provides_observation_tensor else None,
        criteria=weighted(criteria),
    )


def _check_kind(kind: Any) -> None:
    if kind.dynamics.name == "SIMULTANEOUS":
        fault = "simultaneous moves"
    elif kind.dynamics.name != "SEQUENTIAL":
        fault = "mean-field dynamics"
    elif kind.information.name != "PERFECT_INFORMATION":
        fault = "imperfect information"
    elif kind.chance_mode.name == "SAMPLED_STOCHASTIC":
        fault = "sampled chance, whose outcomes it does not list"
    else:
        return
    raise ValueError(f"{kind.short_name} has {fault}: plytree needs turns, perfect information and known odds")


def _rewards_so_far(game: Any) -> Callable[[Any, int], float]:
    least, most = game.min_utility(), game.max_utility()

    def rewards(state: Any, player: int) -> float:
        share: float = (state.player_return(player) - least) / (most - least)
        return min(max(2 * share - 1, -1), 1)

    return rewards


def _observer(game: Any) -> Callable[[Any], Any]:
    import numpy as np

    shape = game.observation_tensor_shape()

    def observation(state: Any) -> Any:
        return np.reshape(state.observation_tensor(max(state.current_player(), 0)), shape)

    return observation
