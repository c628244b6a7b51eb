"""Writes one simulated table in each format, as pandas, polars and numpy do. Needs pyarrow and openpyxl too."""

import pickle
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

folder = Path(__file__).parent / "files"
random = np.random.default_rng(1)
HOURS = 120


def autoregression(rows):
    values = random.normal(size=rows)
    for t in range(1, rows):
        values[t] += 0.7 * values[t - 1]
    return values.round(3)


# Two sites on the same hours, across a change of the clocks.
hours = pd.date_range("2024-03-29", periods=HOURS, freq="h", tz="Europe/Berlin")
table = pd.DataFrame(
    {
        "time": hours.repeat(2),
        "site": pd.Categorical(["north", "south"] * HOURS),
        "load": np.column_stack([autoregression(HOURS), autoregression(HOURS)]).ravel(),
        "calls": pd.array(random.poisson(40, 2 * HOURS), dtype="Int64"),
        "open": random.random(2 * HOURS) < 0.7,
    }
)
table.loc[[7, 50], "load"] = np.nan
table.loc[11, "calls"] = pd.NA
naive = table.assign(time=table.time.dt.tz_convert("UTC").dt.tz_localize(None))

table.to_csv(folder / "zoned.csv", index=False)
table.to_csv(folder / "zoned.csv.gz", index=False, compression={"method": "gzip", "mtime": 0})
table.to_parquet(folder / "zoned-snappy.parquet", row_group_size=100)
table.set_index("time").to_parquet(folder / "zoned-index-gzip.parquet", compression="gzip")
table.to_feather(folder / "zoned-lz4.feather", chunksize=100)
pl.from_pandas(table).write_parquet(folder / "zoned-polars-zstd.parquet")
pl.from_pandas(table).write_ipc(folder / "zoned-polars-zstd.arrow", compression="zstd")
pl.from_pandas(table).write_ipc(folder / "zoned-polars-lz4.arrow", compression="lz4")

naive.to_csv(folder / "naive.csv", index=False)
naive.astype({"time": "datetime64[ms]"}).to_parquet(folder / "naive-ms.parquet", compression=None)
naive.astype({"time": "datetime64[ns]"}).to_parquet(folder / "naive-int96.parquet", use_deprecated_int96_timestamps=True)
naive.set_axis(np.arange(2 * HOURS) ** 2).to_parquet(folder / "naive-filtered.parquet")
naive.astype({"time": "datetime64[s]"}).to_feather(folder / "naive-plain.feather", compression="uncompressed")
pl.from_pandas(naive).with_columns(pl.col("site").cast(pl.String)).write_ipc_stream(folder / "naive-stream.arrows")
with pd.ExcelWriter(folder / "naive.xlsx", engine="openpyxl") as book:
    pd.DataFrame({"About": ["Simulated loads"]}).to_excel(book, sheet_name="Read me", index=False)
    naive.to_excel(book, sheet_name="Loads", index=False, startrow=2)
    book.sheets["Loads"]["A1"] = "Loads by site"
    pd.DataFrame({"x": [1.5, 2.5, 4.0], "y": [3, 1, 2]}).to_excel(book, sheet_name="Other", index=False)
np.savez_compressed(
    folder / "naive.npz",
    time=naive.time.to_numpy("datetime64[ns]"),
    site=naive.site.to_numpy(str),
    load=naive.load.to_numpy(">f8"),
    calls=naive.calls.to_numpy("f4", na_value=np.nan),
    open=naive.open.to_numpy(),
    version=np.array(3),
)

# Each cell tells its place: 100·chain + 10·draw + column.
cube = np.fromfunction(lambda chain, draw, column: 100 * chain + 10 * draw + column, (2, 4, 3))
np.save(folder / "vector.npy", cube[0, :, 0].astype("i8"))
np.save(folder / "matrix.npy", cube[0])
np.save(folder / "matrix-fortran.npy", np.asfortranarray(cube[0]))
np.save(folder / "cube.npy", cube)
np.save(folder / "cube-fortran.npy", np.asfortranarray(cube))
np.savez(folder / "two-lengths.npz", long=cube[0], short=cube[0, :2, 0])
np.save(folder / "objects.npy", np.array([{}, 1], dtype=object), allow_pickle=True)
np.save(folder / "complex.npy", np.array([1j, 2]))
(folder / "list.pkl").write_bytes(pickle.dumps([1.0, 2.0]))

kinds = pa.table(
    {
        "day": pa.array([19000, 19001, 19002], pa.date32()),
        "price": pa.array([Decimal("1.25"), None, Decimal("-3.50")]),
        "single": pa.array([0.1, 0.2, 0.3], pa.float32()),
        "tags": pa.array([[1], [2, 3], []]),
        "wait": pa.array([1500, 2500, None], pa.duration("ms")),
    }
)
pq.write_table(kinds, folder / "kinds.parquet")
with pa.ipc.new_file(folder / "kinds.arrow", kinds.schema) as writer:
    writer.write_table(kinds)
