"""95% intervals from arch's stationary bootstrap and statsmodels' Newey-West, one path a line of JSON in and out."""

import json
import sys
import time

import numpy as np
import statsmodels.api as sm
from arch.bootstrap import StationaryBootstrap, optimal_block_length


def columns(path):
    """The values and the second variable, without holes. A panel is averaged by date, and chains are joined."""
    options = path["options"]
    x = np.array(path["values"], dtype=float)
    x = x.ravel() if x.ndim == 1 or options["chains"] else x.mean(axis=0)
    rows = np.arange(len(x), dtype=float)
    y = np.array(options["with"]) if "with" in options else (rows >= options["split"]) * 1.0 if "split" in options else rows
    return x[~np.isnan(x)], y[~np.isnan(x)]


def slope(x, y):
    centred = y - y.mean()
    return centred @ x / (centred @ centred)


def bootstrap(name, p, x, y):
    statistic = {
        "mean": lambda x, y: x.mean(),
        "quantile": lambda x, y: np.quantile(x, p),
        "sd": lambda x, y: x.std(ddof=1),
        "sharpe": lambda x, y: x.mean() / x.std(ddof=1),
        "slope": slope,
        "correlation": lambda x, y: np.corrcoef(x, y)[0, 1],
    }[name]
    noise = x - slope(x, y) * y if name == "slope" else x
    length = max(1.0, optimal_block_length(noise)["stationary"].iloc[0])
    return np.nanquantile(StationaryBootstrap(length, x, y, seed=1).apply(statistic, 1000), [0.025, 0.975])


def newey_west(name, p, x, y):
    """With the usual 4(n/100)^(2/9) lags. What is not a regression goes through the delta method."""

    def interval(values, regressors=np.ones(len(x))):
        lags = int(4 * (len(x) / 100) ** (2 / 9))
        return sm.OLS(values, regressors).fit(cov_type="HAC", cov_kwds={"maxlags": lags}).conf_int()[-1]

    if name == "mean":
        return interval(x)
    if name == "slope":
        return interval(x, sm.add_constant(y))
    if name == "quantile":
        return np.quantile(x, np.clip(interval((x <= np.quantile(x, p)) * 1.0), 0, 1))
    z = (x - x.mean()) / x.std()
    if name == "sd":
        return interval(x.std() * (1 + z * z) / 2)
    if name == "sharpe":
        ratio = x.mean() / x.std()
        return interval(ratio + z - ratio * (z * z - 1) / 2)
    w = (y - y.mean()) / y.std()
    r = (z * w).mean()
    return interval(r + z * w - r * (z * z + w * w) / 2)


for line in sys.stdin:
    path = json.loads(line)
    options = path["options"]
    x, y = columns(path)
    name = options.get("statistic", "mean")
    if name == "difference" and "with" in options:
        name, x = "mean", x - y
    name = {"median": "quantile", "trend": "slope", "difference": "slope"}.get(name, name)
    results = []
    for method in (bootstrap, newey_west):
        start = time.process_time()
        lower, upper = method(name, options.get("probability", 0.5), x, y)
        results.append({"lower": lower, "upper": upper, "seconds": time.process_time() - start})
    print(json.dumps(results))
