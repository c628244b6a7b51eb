"""Writes the true beta(1..150) of the processes in rules.ts, by a method that the product does not use.

python test/simulate/other_curves.py          writes tuning-processes.json and unseen-processes.json
python test/simulate/other_curves.py --check  recomputes three of wide-processes.json and prints the differences

Each process becomes a chain on a fine grid, with one matrix for each value that it can emit: M[k][i, j] is the
chance of emitting k and moving from i to j. A past is then a law b over states, a future is a likelihood ratio f
of the state, and beta(a) is the mean of max(0, 1 - b T^(a-1) f) over unrelated pasts and futures, with T = sum(M).
"""
import json
import sys
from pathlib import Path

import numpy as np
from scipy import sparse, stats

LAGS = 150
normal = stats.norm.cdf
rng = np.random.default_rng(1)


def grid(low, high, cells):
    """Cell centres as a column, and edges whose ends take in the tails."""
    edges = np.linspace(low, high, cells + 1)
    return (edges[1:] + edges[:-1])[:, None] / 2, np.r_[-1e9, edges[1:-1], 1e9]


def moves(chances, targets):
    """chances[i, k] of emitting k in state i, which leads to state targets[i, k]."""
    size = len(chances)
    return [sparse.csr_array((p, (np.arange(size), to)), (size, size)) for p, to in zip(chances.T, targets.T)]


def first_order(chances):
    return moves(chances, np.tile(np.arange(len(chances)), (len(chances), 1)))


def second_order(mean, sd, low, high, cells=44):
    x, edges = grid(low, high, cells)
    older, last = np.divmod(np.arange(cells**2), cells)
    return moves(np.diff(normal(edges, mean(x[last], x[older]), sd)), last[:, None] * cells + np.arange(cells))


def driven(states, chances, following):
    """The next state is a function of this one and the value, shared between its two nearest grid points."""
    place = np.interp(following, states, np.arange(len(states)))
    below = np.minimum(place.astype(int), len(states) - 2)
    share = place - below
    return [a + b for a, b in zip(moves(chances * (1 - share), below), moves(chances * share, below + 1))]


def hidden(transition, chances):
    return [sparse.csr_array(transition * p) for p in chances.T]


def latent(phi):
    z, edges = grid(-4, 4, 48)
    return z, np.diff(normal(edges, phi * z, np.sqrt(1 - phi**2)))


def switching(transition, laws):
    """laws[s][i, k] is the chance of value k after value i in regime s."""
    chains = [first_order(law) for law in laws]
    return [sparse.block_array([[p * chain[k] for p, chain in zip(row, chains)] for row in transition]).tocsr()
            for k in range(len(laws[0]))]


def filtered(operators, start, end, paths, steps):
    """Draws values one by one from their law given those before, and returns where that leaves `start`."""
    rows = np.tile(start, (paths, 1))
    weights = np.array([m @ end for m in operators]).T
    for _ in range(steps):
        chances = rows @ weights
        drawn = (rng.random((paths, 1)) > np.cumsum(chances, 1)[:, :-1]).sum(1)
        for k in np.unique(drawn):
            rows[drawn == k] = rows[drawn == k] @ operators[k] / chances[drawn == k, k][:, None]
    return rows


def ratios(operators, steps):
    """Samples of joint over product, at each lag in turn until they are all but 1."""
    transition = sum(operators)
    ones = np.ones(transition.shape[0])
    law = ones / len(ones)
    for _ in range(2000):
        law = law @ transition
    paths = 20_000 if len(law) < 500 else 4000
    past = filtered(operators, law, ones, paths, steps)
    future = filtered([m.T.tocsr() for m in operators], ones, law, paths, steps).reshape(-1, 20, len(law))
    step = transition.toarray() if len(law) < 500 else transition
    for _ in range(LAGS):
        ratio = (past.reshape(future.shape) @ future.transpose(0, 2, 1)).ravel()
        yield ratio
        if ratio.std() < 1e-4:
            return
        past = past @ step


def curve(operators, steps, period=1):
    """With a period, that many independent copies take turns, and their ratios multiply."""
    single = list(ratios(operators, steps))
    order = [rng.permutation(len(single[0])) for _ in range(period)]
    for lag in range(1, LAGS + 1):
        gaps = [(lag + copy - 1) // period for copy in range(period)]
        product = np.prod([single[gap][mix] for gap, mix in zip(gaps, order) if gap < len(single)], 0)
        yield np.maximum(0, 1 - product).mean()


def garch(omega, up, down, carry):
    v = np.geomspace(omega / (1 - carry), 60, 200)[:, None]
    edges = np.sinh(np.linspace(-3.5, 3.5, 101))
    x = (edges[1:] + edges[:-1]) / 2
    chances = np.diff(normal(np.r_[-1e9, edges[1:-1], 1e9], 0, np.sqrt(v)))
    return curve(driven(v[:, 0], chances, omega + np.where(x < 0, down, up) * x**2 + carry * v), 70)


def poisson(rate, most=40):
    return np.diff(stats.poisson.cdf(np.r_[np.arange(-1, most), 1e9], rate))


def shot_noise():
    x, edges = grid(-2.5, 11, 200)
    return curve(first_order(np.diff(0.95 * normal(edges, 0.8 * x, 0.3) + 0.05 * normal(edges, 0.8 * x + 3, 1))), 1)


def seasonal_arch():
    x, edges = grid(-10, 10, 160)
    return curve(first_order(np.diff(normal(edges, 0, np.sqrt(0.4 + 0.6 * x**2)))), 1, 12)


def probit():
    z, transition = latent(0.9)
    return curve(hidden(transition, np.c_[normal(1 - 2 * z), normal(2 * z - 1)]), 50)


def product_noise():
    z, transition = latent(0.85)
    return curve(hidden(transition, np.diff(normal(grid(-7, 7, 60)[1], z, 0.15 + np.abs(z) / 2))), 30)


def queue():
    w, edges = grid(-0.05, 29.95, 300)
    # Service less the time between arrivals is the difference of two exponentials, with means 0.6 and 1.
    change = edges - w
    below = np.where(change < 0, np.exp(np.minimum(change, 0)) / 1.6, 1 - 0.375 * np.exp(-np.maximum(change, 0) / 0.6))
    return curve(first_order(np.diff(below)), 1)


def ricker():
    x, edges = grid(-6, 2.5, 250)
    return curve(first_order(np.diff(normal(edges, x + 1.8 * (1 - np.exp(x)), 0.25))), 1)


def wind_direction():
    x = np.arange(180) * 2 * np.pi / 180
    turn = x - x[:, None] + 0.15 * np.sin(x[:, None])
    density = sum(stats.norm.pdf(turn + 2 * np.pi * k, 0, 0.7) for k in (-1, 0, 1))
    return curve(first_order(density / density.sum(1, keepdims=True)), 1)


def latent_counts():
    z, transition = latent(0.9)
    return curve(hidden(transition, poisson(np.exp(0.5 + 0.7 * z))), 50)


def glitches():
    z, transition = latent(0.85)
    edges = grid(-5, 5, 80)[1]
    return curve(hidden(transition, np.diff(0.9 * normal(edges, z, 0.2) + 0.1 * normal(edges, 0, 4))), 15)


def contagion():
    rate = np.geomspace(0.6, 30, 200)[:, None]
    return curve(driven(rate[:, 0], poisson(rate), 0.3 + 0.35 * np.arange(41) + 0.5 * rate), 40)


def machine():
    transition = 0.6 * np.eye(8) + 0.4 * np.roll(np.eye(8), 1, 1)
    level = np.repeat([0, 2], 4)[:, None]
    return curve(hidden(transition, np.diff(normal(grid(-3, 5, 60)[1], level, 0.7))), 50)


def calm_and_wild():
    x, edges = grid(-11, 11, 130)
    laws = [np.diff(normal(edges, 0.6 * x, sd)) for sd in (1, 2.5)]
    return curve(switching([[0.96, 0.04], [0.04, 0.96]], laws), 50)


def monthly_threshold():
    x, edges = grid(-5, 6, 140)
    return curve(first_order(np.diff(normal(edges, np.where(x < 0, -0.2, 0.6) * x))), 1, 12)


SETS = {
    "tuning": {
        "leverage-garch": lambda: garch(0.05, 0.02, 0.22, 0.8),
        "exponential-ar": lambda: curve(second_order(lambda a, b: (0.4 + 1.2 * np.exp(-a * a / 2)) * a - 0.5 * b, 1, -5.5, 5.5), 2),
        "shot-noise": shot_noise,
        "seasonal-arch": seasonal_arch,
        "probit": probit,
        "product-noise": product_noise,
    },
    "unseen": {
        "queue": queue,
        "ricker": ricker,
        "wind-direction": wind_direction,
        "latent-counts": latent_counts,
        "glitches": glitches,
        "contagion": contagion,
        "machine": machine,
        "calm-and-wild": calm_and_wild,
        "delayed-threshold": lambda: curve(second_order(lambda a, b: np.where(b < 0, 0.8 * a + 0.3, 0.5 * a - 0.6 * b), 1, -5.5, 5.5), 2),
        "monthly-threshold": monthly_threshold,
    },
}


def tent_at_lag_7():
    x, edges = grid(-5, 5, 140)
    return curve(first_order(np.diff(normal(edges, 1 - 0.7 * np.abs(x), 0.8))), 1, 7)


CHECKS = {
    "garch": lambda: garch(0.05, 0.1, 0.1, 0.85),
    "sign-switch": lambda: curve(second_order(lambda a, b: np.where(b < 0, 0.7, -0.6) * a, 1, -5.5, 5.5), 2),
    "tent-at-lag-7": tent_at_lag_7,
}

if __name__ == "__main__":
    here = Path(__file__).parent
    if "--check" in sys.argv:
        given = {p["name"]: p["beta"] for p in json.loads((here / "wide-processes.json").read_text())}
        for name, truth in CHECKS.items():
            print(name, np.abs(np.subtract(given[name], list(truth()))).max().round(4))
    else:
        for label, truths in SETS.items():
            known = [dict(name=name, kind="rule", beta=[round(float(b), 4) for b in truth()]) for name, truth in truths.items()]
            lines = ",\n".join(json.dumps(p, separators=(",", ":")) for p in known)
            (here / f"{label}-processes.json").write_text(f"[\n{lines}\n]\n")
