"""Forecasts the cases in a JSON file with statsforecast, and prints each one's forecasts and CPU seconds."""

import json
import sys
import time
import warnings

import numpy as np
import statsforecast
from statsforecast.models import MSTL, AutoETS

warnings.simplefilter("ignore")
MODELS = {"MSTL": MSTL, "AutoETS": lambda periods: AutoETS(periods[0])}


def run(model, case):
    values = np.array(case["past"], dtype=float)
    present = ~np.isnan(values)
    values = np.interp(np.arange(len(values)), np.flatnonzero(present), values[present])
    start = time.process_time()
    result = model(case["periods"]).forecast(values, len(case["future"]), level=[95])
    seconds = time.process_time() - start
    paths = {"values": result["mean"], "lower": result["lo-95"], "upper": result["hi-95"]}
    return {"seconds": seconds, **{key: np.asarray(path).tolist() for key, path in paths.items()}}


with open(sys.argv[1]) as file:
    cases = json.load(file)
answers = {}
for name, model in MODELS.items():
    run(model, cases[0])  # So that nothing is loaded or compiled on the clock.
    answers[f"{name} {statsforecast.__version__}"] = [run(model, case) for case in cases]
print(json.dumps(answers))
