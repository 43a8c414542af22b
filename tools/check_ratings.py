#!/usr/bin/env python3
"""Rates a tournament by statsmodels, to set beside `plytree merge`: check_ratings.py FILE

It is a logistic regression of each distinct pair's score on who played, with robust errors. It knows
nothing of our rules for sweeps and for pairs that all score alike, so it differs where those apply.
"""

import json
import math
import sys

import numpy
import statsmodels.api as sm

ELO = 400 / math.log(10)


def main():
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    with open(sys.argv[1]) as file:
        header, *pairs = map(json.loads, file)
    names = header["schedule"]["entrants"]

    distinct = {}
    for pair in pairs:
        games = tuple((game["position"], game["moves"], game["halves"]) for game in pair["games"])
        distinct[tuple(pair["entrants"]), games] = sum(game["halves"] for game in pair["games"]) / 4

    played = numpy.zeros((len(distinct), len(names)))
    for row, (entrants, _) in zip(played, distinct):
        row[list(entrants)] = 1, -1
    model = sm.GLM(list(distinct.values()), played[:, 1:], family=sm.families.Binomial())
    # A cluster for each pair gives the correction for few of them.
    clusters = {"groups": numpy.arange(len(distinct)), "df_correction": False}
    fit = model.fit(cov_type="cluster", cov_kwds=clusters, use_t=True)

    for name, elo, (low, high) in zip(names[1:], ELO * fit.params, ELO * fit.conf_int()):
        print(f"{elo:.3f} {low:.3f} {high:.3f} {name}")


if __name__ == "__main__":
    main()
