"""`posttest audit` and `posttest validate`: CSV to CSV beside the bare work, and their workbooks in real Calc."""

import csv
import multiprocessing
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

import posttest
from posttest.analyses.analysis import Analysis
from posttest.analyses.validation.studies import Studies
from posttest.cli.audit import audit
from posttest.cli.validate import validate
from tests.benchmarks.harness import Measurement, papers_method_seconds, peak_mebibytes
from tests.support.calc import Calc


def counts(rng, rows, low, high):
    total = rng.integers(20, 5000, rows)
    return rng.binomial(total, rng.uniform(low, high, rows)), total


def proportions(rng, rows):
    return dict(zip(("met", "total"), counts(rng, rows, 0.3, 0.99), strict=True), target=np.full(rows, 0.8))


def studies(rng, rows):
    columns = *counts(rng, rows, 0.6, 0.99), *counts(rng, rows, 0.6, 0.99)
    return dict(zip(("tp", "n_with", "tn", "n_without"), columns, strict=True))


def patients(rng, rows):
    base_rate = dict(zip(("base_rate", "base_total"), counts(rng, rows, 0.02, 0.5), strict=True))
    return studies(rng, rows) | base_rate | {"result": rng.integers(0, 2, rows)}


def scores(rng, rows):
    status = rng.integers(0, 2, rows)
    return {"score": rng.normal(status).round(6), "status": status}


def bare_proportions(columns):
    posttest.beta_ci(columns["met"], columns["total"], method="exact")


def bare_studies(columns):
    tp, n_with, tn, n_without = columns.values()
    output = "sensitivity,specificity,lr_pos,lr_neg,estimate,lower,upper,short"
    posttest.diag_table(tp, n_with - tp, n_without - tn, tn, output=output, method="exact")


def bare_patients(columns):
    *six, result = columns.values()
    posttest.ptp_pos(*(column[result == 1] for column in six))
    posttest.ptp_neg(*(column[result == 0] for column in six))


KINDS = {
    "proportions": (audit, proportions, bare_proportions),
    "patients": (audit, patients, bare_patients),
    "studies": (validate, studies, bare_studies),
    "scores": (validate, scores, None),
}
OPTIONS = {"scores": ["--condition", "1", "--direction", "high"]}


def write_table(path, kind, rows, rng):
    columns = KINDS[kind][1](rng, rows)
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", *columns])
        writer.writerows(
            zip(map("{:07}".format, range(rows)), *(each.tolist() for each in columns.values()), strict=True)
        )
    return columns


def command(kind, source, output):
    """Its seconds, and the process's peak memory in MB."""
    start = time.perf_counter()
    KINDS[kind][0].main([str(source), "-o", str(output), "--overwrite", *OPTIONS.get(kind, ())], standalone_mode=False)
    seconds = time.perf_counter() - start
    return seconds, peak_mebibytes()


def bare_work(kind, columns, source, output):
    """Seconds to read the input with `csv`, compute on ready arrays, and write the command's own output with `csv`."""
    with output.open(encoding="utf-8-sig", newline="") as file:
        written = [
            tuple(float(field) if field[1:2] == "." and " " not in field else field for field in row)
            for row in csv.reader(file)
        ]
    start = time.perf_counter()
    with source.open(newline="") as file:
        list(csv.reader(file))
    KINDS[kind][2](columns)
    with output.open("w", newline="") as file:
        csv.writer(file).writerows(written)
    return time.perf_counter() - start


def afresh(function, *arguments):
    """Run in a new process, which has nothing cached."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def csv_to_csv(folder, rng):
    source, output = folder / "in.csv", folder / "out.csv"
    for kind in ("proportions", "patients", "studies"):
        columns = write_table(source, kind, 100_000, rng)
        seconds, _ = afresh(command, kind, source, output)
        bare = afresh(bare_work, kind, columns, source, output)
        yield Measurement(f"100,000 {kind}, CSV to CSV", seconds, "s")
        yield Measurement("  against the bare computation, reading and writing", seconds / bare, "times", at_most=1.5)
        if kind != "studies":
            write_table(source, kind, 1_000_000, rng)
            million, memory = afresh(command, kind, source, output)
            yield Measurement("  1,000,000 rows against 100,000", million / seconds, "times")
            yield Measurement(
                "  against ten times the bare work of 100,000", million / (10 * bare), "times", at_most=1.5
            )
            yield Measurement("  1,000,000 rows, peak memory", memory, "MiB", at_most=2000)


def to_workbooks(folder, rng):
    source = folder / "in.csv"
    for kind in ("studies", "scores"):
        write_table(source, kind, 100_000, rng)
        to_csv, _ = afresh(command, kind, source, folder / "out.csv")
        seconds, memory = afresh(command, kind, source, folder / "out.xlsx")
        yield Measurement(f"100,000 {kind}, CSV to workbook", seconds, "s")
        yield Measurement("  against CSV to CSV", seconds / to_csv, "times", at_most=2)
        yield Measurement("  peak memory", memory, "MiB", at_most=300)


def in_calc(folder, rng):
    source, output = folder / "in.csv", folder / "out.xlsx"

    def recalculation(calc, kind, rows):
        write_table(source, kind, rows, rng)
        writing, _ = afresh(command, kind, source, output)
        with calc.open(output, recalculate=False) as book:
            start = time.perf_counter()
            book.set("Level", 0.9)  # a level at which opening the file has cached nothing
            book.recalculate()
            return writing, time.perf_counter() - start

    with Calc() as calc:
        for kind in ("proportions", "patients", "studies"):
            writing, seconds = recalculation(calc, kind, 10_000)
            yield Measurement(f"10,000 {kind}, CSV to workbook", writing, "s")
            yield Measurement("  recalculated in Calc", seconds, "s")
            speed = 10_000 * papers_method_seconds() / seconds
            yield Measurement("  against one interval a row by the papers' method", speed, "times faster", at_least=20)
            rows = (Studies if kind == "studies" else Analysis).most_rows_with_row_formulas
            _, seconds = recalculation(calc, kind, rows)
            yield Measurement(f"{rows:,} {kind}, the most with row formulas, recalculated in Calc", seconds, "s")


def measure():
    rng = np.random.default_rng()
    with tempfile.TemporaryDirectory() as folder:
        yield from csv_to_csv(Path(folder), rng)
        yield from to_workbooks(Path(folder), rng)
        yield from in_calc(Path(folder), rng)
