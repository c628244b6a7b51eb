"""Writes the values that the peers give on small seeded inputs.

python test/unit/references/peers.py arch        needs arch
python test/unit/references/peers.py regression  needs scikit-learn and scipy
"""
import json
import sys
from pathlib import Path

import numpy as np

rng = np.random.default_rng(11)


def ar(rho, n):
    x = rng.standard_normal(n)
    for t in range(1, n):
        x[t] += rho * x[t - 1]
    return x.round(3)


def arch():
    from arch.bootstrap import optimal_block_length

    series = {"noise": ar(0, 300), "AR 0.5": ar(0.5, 500), "AR -0.7": ar(-0.7, 400), "AR 0.95": ar(0.95, 1200),
              "random walk": ar(1, 200), "short": ar(0.6, 40), "season": (ar(0, 360) + 2 * np.sin(np.arange(360) / 2)).round(3)}
    return [dict(name=name, values=x.tolist(), **optimal_block_length(x).iloc[0].to_dict()) for name, x in series.items()]


def regression():
    from scipy.interpolate import make_smoothing_spline
    from sklearn.gaussian_process.kernels import RBF, Matern
    from sklearn.kernel_ridge import KernelRidge
    from sklearn.linear_model import Ridge
    from sklearn.preprocessing import KernelCenterer, StandardScaler

    n, lam = 120, 0.01
    inputs = np.c_[ar(0.7, n), 50 + 10 * ar(0.3, n), ar(0, n) / 100].round(5)
    y = (np.sin(inputs[:, 0]) + inputs[:, 1] / 20 + 0.3 * ar(0.5, n)).round(4)
    new = (inputs[:15] + inputs[15:30]) / 2
    scaler = StandardScaler().fit(inputs)
    x, z = scaler.transform(inputs), scaler.transform(new)
    # The peers penalise the sum of squares rather than its mean, hence n·λ.
    ridge = Ridge(alpha=n * lam).fit(x, y)
    expected = {"linear": ridge.predict(z)}
    for name, kernel in {"gaussian": RBF(1.5), "matern-1.5": Matern(1.5, nu=1.5), "matern-2.5": Matern(1.5, nu=2.5)}.items():
        # Centring the kernel matrix is what a free intercept does.
        centre = KernelCenterer().fit(kernel(x))
        model = KernelRidge(alpha=n * lam, kernel="precomputed").fit(centre.transform(kernel(x)), y - y.mean())
        expected[name] = y.mean() + model.predict(centre.transform(kernel(z, x)))
    distinct, place, counts = np.unique(inputs[:, 0], return_inverse=True, return_counts=True)
    spline = make_smoothing_spline(distinct, np.bincount(place, y) / counts, w=counts, lam=n * lam)
    expected["spline"] = spline(new[:, 0])
    named = lambda rows: dict(zip("abc", rows.T.tolist()))
    return dict(train={**named(inputs), "y": y.tolist()}, new=named(new), penalty=lam, bandwidth=1.5,
                slopes=(ridge.coef_ / scaler.scale_).tolist(), expected={k: v.tolist() for k, v in expected.items()})


name = sys.argv[1]
Path(__file__).with_name(f"{name}.json").write_text(json.dumps(globals()[name](), separators=(",", ":")) + "\n")
