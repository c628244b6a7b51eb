"""Writes held-out-processes.json: processes with their true beta(1..400), by methods that the product does not use.

python test/simulate/true_curves.py          writes the file
python test/simulate/true_curves.py --check  recomputes reference-processes.json and prints the differences
"""
import json
import sys
from pathlib import Path

import numpy as np
from scipy import linalg, signal, stats

LAGS = 400
HELD_OUT = [
    dict(name="exponential-white-noise", kind="arma", ar=[], ma=[], output="exp"),
    dict(name="ar1-negative", kind="arma", ar=[-0.75], ma=[]),
    dict(name="ar3", kind="arma", ar=[0.5, -0.3, 0.45], ma=[]),
    dict(name="seasonal-ar7", kind="arma", ar=[0, 0, 0, 0, 0, 0, 0.55], ma=[]),
    dict(name="ma2", kind="arma", ar=[], ma=[-0.4, 0.55]),
    dict(name="arma21", kind="arma", ar=[1.1, -0.35], ma=[0.45]),
    dict(name="four-state-ring", kind="chain",
         transition=[[0.6, 0.35, 0, 0.05], [0, 0.7, 0.3, 0], [0.05, 0, 0.55, 0.4], [0.3, 0.1, 0, 0.6]]),
    dict(name="second-order-binary", kind="chain", emit=[0, 1, 0, 1],
         transition=[[0.85, 0.15, 0, 0], [0, 0, 0.7, 0.3], [0.25, 0.75, 0, 0], [0, 0, 0.35, 0.65]]),
    dict(name="three-levels", kind="hidden", mean=[-2, 0, 1.5], sd=[0.7, 1, 0.6],
         transition=[[0.92, 0.08, 0], [0.04, 0.9, 0.06], [0.03, 0.09, 0.88]]),
    dict(name="threshold-arch", kind="nonlinear", c=0.2, below=-0.3, above=0.65, omega=0.6, arch=0.25),
    dict(name="ar1-student", kind="student", ar=0.75, df=4),
    dict(name="stochastic-volatility", kind="volatility", ar=0.92, sd=0.3),
    dict(name="poisson-counts", kind="counts", survival=0.7, arrivals=1.5),
]
rng = np.random.default_rng(1)


def gaussian(ar, ma, window=60):
    psi = signal.lfilter(np.r_[1, ma], np.r_[1, -np.array(ar)], np.r_[1, np.zeros(3000)])
    gamma = np.correlate(psi, psi, "full")[len(psi) - 1:]
    white = np.linalg.inv(np.linalg.cholesky(linalg.toeplitz(gamma[:window])))
    products = rng.standard_normal((200_000, 12)) * rng.standard_normal((200_000, 12))
    offsets = np.add.outer(np.arange(window), np.arange(window))
    for lag in range(1, LAGS + 1):
        rho = np.linalg.svd(white @ gamma[lag + offsets] @ white.T, compute_uv=False)[:12]
        ratio = products @ rho - 0.5 * np.log1p(-rho**2).sum()
        yield np.mean(-np.expm1(-np.abs(ratio)) * np.where(ratio > 0, 1, 0)) if rho[0] > 1e-12 else 0


def stationary(transition):
    return np.linalg.matrix_power(transition, 4096)[0]


def from_summaries(transition, past, past_weight, future, future_weight, shift=0):
    """past: state laws given the past; future: likelihood ratios of the future given the state."""
    past = past @ np.linalg.matrix_power(transition, shift)
    for _ in range(LAGS):
        past = past @ transition
        yield 0.5 * past_weight @ np.abs(past @ future.T - 1) @ future_weight


def markov(transition, shift=0):
    transition = transition / transition.sum(1, keepdims=True)
    law = np.maximum(stationary(transition), 1e-300)
    return from_summaries(transition, np.eye(len(law)), law, np.diag(1 / law), law, shift)


def filtered(transition, mean, sd, paths=3000, steps=150):
    law = stationary(transition)
    state, belief = rng.choice(len(law), paths, p=law), np.tile(law, (paths, 1))
    for _ in range(steps):
        state = (rng.random(paths)[:, None] > np.cumsum(transition, 1)[state, :-1]).sum(1)
        x = mean[state] + sd[state] * rng.standard_normal(paths)
        belief = (belief @ transition) * stats.norm.pdf(x[:, None], mean, sd)
        belief /= belief.sum(1, keepdims=True)
    return belief


def hidden(transition, mean, sd):
    law = stationary(transition)
    backward = transition.T * law / law[:, None]

    def representatives(beliefs):
        # Many paths averaged into a few hundred clusters, reweighted so that they average to the stationary law.
        from scipy.cluster.vq import kmeans2
        centres, labels = kmeans2(beliefs, 300, minit="points", iter=5, seed=1)
        weight = np.bincount(labels, minlength=300) / len(labels)
        for _ in range(200):
            centres = centres * law / (weight @ centres)
            weight, centres = weight * centres.sum(1), centres / centres.sum(1, keepdims=True)
        return centres, weight

    past, past_weight = representatives(filtered(transition, mean, sd, 40_000))
    future, future_weight = representatives(filtered(backward, mean, sd, 40_000))
    return from_summaries(transition, past, past_weight, future / law, future_weight)


def true_curve(p):
    kind = p["kind"]
    if kind == "arma":
        return gaussian(p["ar"], p["ma"])
    if kind == "chain":
        # With `emit` the state is the last two values, so the future window's state lies one step further on.
        return markov(np.array(p["transition"], float), 1 if "emit" in p else 0)
    if kind == "hidden":
        return hidden(np.array(p["transition"]), np.array(p["mean"], float), np.array(p["sd"], float))
    if kind == "volatility":
        h = np.linspace(-4, 4, 41) * p["sd"] / np.sqrt(1 - p["ar"] ** 2)
        step = stats.norm.pdf(h, p["ar"] * h[:, None], p["sd"])
        return hidden(step / step.sum(1, keepdims=True), 0 * h, np.exp(h))
    if kind == "counts":
        k = np.arange(40)
        arrive = stats.poisson.pmf(k - k[:, None], p["arrivals"])
        return markov(stats.binom.pmf(k, k[:, None], p["survival"]) @ arrive)
    edges = np.sinh(np.linspace(-5, 5, 601))
    x = (edges[1:] + edges[:-1])[:, None] / 2
    if kind == "student":
        below = stats.t.cdf(edges - p["ar"] * x, p["df"])
    else:
        centre = p["c"] + np.where(x < 0, p["below"], p["above"]) * x
        below = stats.norm.cdf(edges, centre, np.sqrt(p["omega"] + p["arch"] * x**2))
    return markov(np.diff(below))


def with_truth(processes):
    return [{**p, "beta": [float(f"{b:.4g}") if b > 1e-10 else 0 for b in true_curve(p)]} for p in processes]


if __name__ == "__main__":
    here = Path(__file__).parent
    if "--check" in sys.argv:
        given = json.loads((here / "reference-processes.json").read_text())
        for old, new in zip(given, with_truth(given)):
            print(old["name"], np.abs(np.subtract(old["beta"], new["beta"])).max().round(4))
    else:
        lines = ",\n".join(json.dumps(p, separators=(",", ":")) for p in with_truth(HELD_OUT))
        (here / "held-out-processes.json").write_text(f"[\n{lines}\n]\n")
