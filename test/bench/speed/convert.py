"""python convert.py CSV TARGET: saves the table in the format that the target's name tells."""
import sys

import numpy as np
import polars as pl

source, target = sys.argv[1:]
table = pl.read_csv(source)
{
    "gz": lambda: table.to_pandas().to_csv(target, index=False, compression={"method": "gzip", "compresslevel": 1}),
    "parquet": lambda: table.write_parquet(target),
    "feather": lambda: table.write_ipc(target, compression="lz4"),
    "npz": lambda: np.savez(target, **{column.name: column.to_numpy() for column in table}),
    "xlsx": lambda: table.write_excel(target),
}[target.rsplit(".", 1)[1]]()
