"""python peers.py JOB REPEATS FILE...: what a user would write. Prints the best time of the job itself, and its result."""
import json
import sys
import time
from pathlib import Path

import numpy as np

job, repeats, *paths = sys.argv[1:]
LAMBDAS = 10.0 ** np.arange(-7, 0.1, 0.5)
GAMMA = 1 / (2 * 1.5**2)


def read(path):
    import pandas as pd

    return pd.read_json(path, lines=True) if path.endswith("jsonl") else pd.read_csv(path)


def codes_of(x, bins=16):
    return np.minimum(((x - x.min()) / (x.max() - x.min()) * bins).astype(np.int64), bins - 1)


def curve(codes, cells, window=1):
    shares = np.bincount(codes, minlength=cells) / len(codes)
    product, scaled = np.outer(shares, shares).ravel(), codes * cells
    joint = (np.bincount(scaled[:-s] + codes[s:], minlength=cells * cells) / (len(codes) - s) for s in range(window, window + 100))
    return np.array([np.abs(each - product).sum() / 2 for each in joint])


def autocorrelation(x):
    from scipy import fft

    size = fft.next_fast_len(len(x) + 100, real=True)
    sums = fft.irfft(np.abs(fft.rfft(x - x.mean(), size)) ** 2, size)[:101]
    return sums / sums[0]


def polars():
    import polars as pl

    x = pl.read_csv(paths[0], columns=["step", "x0"])["x0"].to_numpy()
    return lambda: (curve(codes_of(x), 16), autocorrelation(x)), lambda both: abs(both[1][1])


def all_columns():
    import polars as pl

    columns = [column.to_numpy() for column in pl.read_csv(paths[0]).drop("step")]
    return lambda: [(curve(codes_of(x), 16), autocorrelation(x)) for x in columns], lambda _: np.mean(columns)


def parquet():
    import polars as pl

    return lambda: pl.read_parquet(paths[0], columns=["x0"])["x0"], lambda column: column[-1]


def mstl():
    import polars as pl
    from statsmodels.tsa.seasonal import MSTL

    x = pl.read_csv(paths[0])["x0"].to_numpy()
    return lambda: MSTL(x, periods=(24, 168)).fit(), lambda _: autocorrelation(x)[1]


def pandas():
    from statsmodels.tsa.stattools import acf

    x = read(paths[0])["x0"].to_numpy()
    return lambda: (curve(codes_of(x), 16), acf(x, nlags=100)), lambda both: both[1][1]


def histogram1():
    import numba

    @numba.njit
    def loop(codes):
        shares, beta = np.bincount(codes) / len(codes), np.zeros(100)
        for lag in range(1, 101):
            counts, later = np.zeros((16, 16), np.int32), codes[lag:]
            for t in range(len(later)):
                counts[codes[t], later[t]] += 1
            beta[lag - 1] = np.abs(counts / len(later) - np.outer(shares, shares)).sum() / 2
        return beta

    x = read(paths[0])["x0"].to_numpy()
    return lambda: loop(codes_of(x).astype(np.uint8)), np.mean


def histogram2():
    x = read(paths[0])["x0"].to_numpy()

    def run():
        codes = codes_of(x)
        return curve(codes[:-1] * 16 + codes[1:], 256, 2)

    return run, np.mean


def bootstrap():
    from arch.bootstrap import optimal_block_length

    x = read(paths[0])["x0"].to_numpy()
    return lambda: optimal_block_length(x), lambda table: table.iloc[0, 0]


def fitting(fit):
    train, *others = [read(path).to_numpy() for path in paths]
    test = others[0] if others else train
    x, y = np.ascontiguousarray(train[:, :-1]), np.ascontiguousarray(train[:, -1])
    return lambda: fit(x, y), lambda predict: np.mean((predict(test[:, :-1]).ravel() - test[:, -1]) ** 2)


def linear():
    from sklearn.linear_model import RidgeCV

    return fitting(lambda x, y: RidgeCV(len(y) * LAMBDAS).fit(x, y).predict)


def spline():
    from scipy.interpolate import make_smoothing_spline

    return fitting(lambda x, y: make_smoothing_spline(x[:, 0], y))


def kernel():
    from sklearn.kernel_ridge import KernelRidge
    from sklearn.model_selection import GridSearchCV

    search = lambda n: GridSearchCV(KernelRidge(kernel="rbf", gamma=GAMMA), {"alpha": n * LAMBDAS}, cv=5, scoring="neg_mean_squared_error")
    return fitting(lambda x, y: search(len(y)).fit(x, y).predict)


def nystroem():
    from sklearn.kernel_approximation import Nystroem
    from sklearn.linear_model import RidgeCV
    from sklearn.pipeline import make_pipeline

    return fitting(lambda x, y: make_pipeline(Nystroem(gamma=GAMMA, n_components=300, random_state=1), RidgeCV(len(y) * LAMBDAS)).fit(x, y).predict)


run, result_of = globals()[job]()
times = []
for _ in range(int(repeats)):
    start = time.perf_counter()
    outcome = run()
    times.append(time.perf_counter() - start)
print(json.dumps({"seconds": min(times), "result": float(result_of(outcome))}))
print(Path("/proc/self/status").read_text(), file=sys.stderr)
