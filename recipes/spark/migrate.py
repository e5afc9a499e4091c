"""Runs `schemaferry migrate` over the partitions of a JSON Lines data set.

    spark-submit migrate.py INPUT OUTPUT PROJECT COMMAND...

PROJECT is the folder with schemas/ and migrations/, as the executors see it. COMMAND is `schemaferry migrate` with
any options. Records go to OUTPUT/outcome=migrated, and rejected lines, byte for byte, to OUTPUT/outcome=rejected.
"""

import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pyspark.sql import SparkSession
from pyspark.sql.functions import col

source, target, project, *command = sys.argv[1:]


def feed(rows, pipe):
    with pipe:
        for row in rows:
            pipe.write(row.value + b"\n")


def migrate(rows):
    """Pipes one partition through the command. RDD.pipe would decode the lines, and has no way to return rejects."""
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(1) as threads:
        rejects = Path(folder, "rejects.jsonl")
        # Spark already gives each core a partition, and a partition may begin with a damaged line.
        options = ["--jobs", "1", "--input-format", "lines", "--rejects", rejects]
        with subprocess.Popen([*command, *options], cwd=project, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as run:
            feeding = threads.submit(feed, rows, run.stdin)
            yield from (("migrated", line[:-1]) for line in run.stdout)
        # The rejects file appears only once every record is accounted for. Exit code 1 says that it is not empty.
        if run.returncode not in (0, 1) or not rejects.exists():
            raise RuntimeError(f"{command[0]} exited with {run.returncode}; its message is in the executor's log")
        feeding.result()
        with rejects.open("rb") as lines:
            yield from (("rejected", line[:-1]) for line in lines)


spark = SparkSession.builder.appName("schemaferry migrate").getOrCreate()
# Lines travel as bytes: decoding would turn invalid UTF-8 into U+FFFD, and so a damaged record into a valid one.
lines = spark.read.text(source, lineSep="\n").select(col("value").cast("binary"))
results = spark.createDataFrame(lines.rdd.mapPartitions(migrate), "outcome string, value binary")
results.withColumn("value", col("value").cast("string")).write.partitionBy("outcome").text(target)

written = spark.read.schema("value string, outcome string").text(target, lineSep="\n")
counts = dict(written.groupBy("outcome").count().collect())
print(f"{counts.get('migrated', 0)} written, {counts.get('rejected', 0)} rejected")
sys.exit(1 if "rejected" in counts else 0)
