"""`posttest audit` on a row for each patient: counting beside reading, and its memory."""

import csv
import multiprocessing
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr
from io import StringIO
from pathlib import Path

import numpy as np

from posttest.analyses.audit.answers import answers_layout
from posttest.cli.audit import audit
from posttest.reading import Finder, UserFile
from tests.benchmarks.harness import Measurement, peak_mebibytes

STANDARDS = "VTE", "Allergy", "Weight", "Consent", "Letter", "Review"
OPTIONS = "--by", "Ward", "--over", "Date", "--target", ">=90%"
ANSWERS, CHANCES = ["Yes", "yes", "Y", "No", "N/A", "", "maybe"], [0.6, 0.1, 0.1, 0.1, 0.05, 0.0499, 0.0001]


def write_patients(path, rows):
    rng = np.random.default_rng(1)
    wards = [spell(f"Ward {number}") for number in range(40) for spell in (str, str.lower)]
    days = [f"{day:%d/%m/%Y}" for day in (np.datetime64("2023-01-01") + np.arange(1095)).tolist()]
    columns = [rng.choice(wards, rows), rng.choice(days, rows), *rng.choice(ANSWERS, (len(STANDARDS), rows), p=CHANCES)]
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["ID", "Ward", "Date", *STANDARDS])
        writer.writerows(zip(map("H{:07}".format, range(rows)), *(each.tolist() for each in columns), strict=True))


def only_read(path):
    """To a table of cells, with no column looked at."""
    UserFile(path).find(Finder([answers_layout(STANDARDS)], named=STANDARDS))


def read_with_csv(path):
    with path.open(newline="") as file:
        return list(csv.reader(file))


def count(path, output):
    with redirect_stderr(StringIO()):
        audit.main([str(path), *OPTIONS, "-o", str(path.with_name(output)), "--overwrite"], standalone_mode=False)


def timed(job, *arguments):
    """Its CPU seconds, and the process's peak memory in MB."""
    start = time.process_time()
    job(*arguments)
    seconds = time.process_time() - start
    return seconds, peak_mebibytes()


def in_a_new_process(job, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(timed, job, *arguments).result()


def measure():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "patients.csv"
        for rows in (100_000, 1_000_000):
            in_a_new_process(write_patients, path, rows)
            what, is_judged = f"{rows:,} patients by ward and month", rows == 1_000_000
            (reading, _), (plain, _) = in_a_new_process(only_read, path), in_a_new_process(read_with_csv, path)
            seconds, memory = in_a_new_process(count, path, "counts.csv")
            yield Measurement(f"{what}: read and counted", seconds, "s")
            yield Measurement(
                f"{what}: over reading alone", seconds / reading, "times", at_most=1.5 if is_judged else None
            )
            yield Measurement(f"{what}: over Python's csv module", seconds / plain, "times")
            yield Measurement(f"{what}: peak memory", memory, "MiB", at_most=1000)
            yield Measurement(f"{what}: with the report", in_a_new_process(count, path, "report.html")[0], "s")
