#!/usr/bin/env python3
"""Rates a tournament by statsmodels, to set beside `plytree merge`: check_ratings.py FILE

It is a logistic regression of each distinct pair's score on who played. An interval is the profile
likelihood's, scaled by the variance with a cluster for each round. It knows nothing of our rules for
sweeps and for pairs that all score alike, so it differs where those apply.
"""

import json
import math
import sys

import numpy
import statsmodels.api as sm
from scipy import optimize, stats

ELO = 400 / math.log(10)


def read(path):
    """The entrants, and for each distinct pair who played, its score and its round."""
    with open(path) as file:
        header, *pairs = map(json.loads, file)
    schedule = header["schedule"]
    in_a_round = len(pairs) // schedule["rounds"]

    distinct = {}
    for pair in sorted(pairs, key=lambda pair: pair["pair"]):
        games = tuple((game["position"], game["moves"], game["halves"]) for game in pair["games"])
        distinct.setdefault((tuple(pair["entrants"]), games), pair)

    played = numpy.zeros((len(distinct), len(schedule["entrants"])))
    for row, pair in zip(played, distinct.values(), strict=True):
        row[pair["entrants"]] = 1, -1
    scores = [sum(game["halves"] for game in pair["games"]) / 4 for pair in distinct.values()]
    rounds = [(pair["pair"] - 1) // in_a_round for pair in distinct.values()]
    return schedule["entrants"], played[:, 1:], numpy.array(scores), numpy.array(rounds)


def deviance_with(played, scores, column, rating):
    """The least deviance when one entrant's rating is held."""
    offset = rating * played[:, column]
    others = numpy.delete(played, column, axis=1)
    family = sm.families.Binomial()
    if others.shape[1] == 0:
        return family.deviance(scores, family.fitted(offset))
    return sm.GLM(scores, others, family=family, offset=offset).fit().deviance


def main():
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    names, played, scores, rounds = read(sys.argv[1])
    plain = sm.GLM(scores, played, family=sm.families.Binomial()).fit()
    clustered = plain.model.fit(cov_type="cluster", cov_kwds={"groups": rounds})
    t = stats.t.ppf(0.975, len(set(rounds)) - 1)

    for column, (name, rating) in enumerate(zip(names[1:], plain.params, strict=True)):
        limit = plain.deviance + (t * clustered.bse[column] / plain.bse[column]) ** 2

        def excess(held: float, column: int = column, limit: float = limit) -> float:
            return deviance_with(played, scores, column, held) - limit

        low, high = (optimize.brentq(excess, rating, rating + reach) for reach in (-10, 10))
        print(f"{ELO * rating:.3f} {ELO * low:.3f} {ELO * high:.3f} {name}")


if __name__ == "__main__":
    main()
