"""`posttest publish` and `posttest report`, from the command line."""

import tempfile
from pathlib import Path

from posttest.formulas.patient_form.layout import AccuracyForm, Related, Source
from posttest.lookup import count_outcomes
from posttest.workbooks.patient import examples, filled, inputs
from posttest.workbooks.patient.stored import read_pathway
from tests.benchmarks.command_line import posttest
from tests.benchmarks.harness import Measurement, papers_method_seconds, seconds


def signs(count):
    """Yes/no tests that are related and widened, which cost the most for each outcome."""
    values = inputs.settings(condition="gout", stop=0.05, treat=0.7) | inputs.group(1, cases=31, total=170)
    for at in range(1, count + 1):
        figures = {"sensitivity": (30 + 3 * at, 64), "specificity": (121 - 4 * at, 130)}
        values |= inputs.diagnostic_test(at, name=f"Sign {at}", origin=Source.STUDY, related=Related.A, **figures)
    return values


def scores():
    values = examples.PULMONARY_EMBOLISM.copy()
    for at in range(3, 6):
        levels = [(f"Grade {grade}", 10 * grade, 2 + at * grade, 90 - 13 * grade) for grade in range(6 + (at == 5))]
        values |= inputs.diagnostic_test(
            at, AccuracyForm.LEVELS, name=f"Score {at}", levels=levels, origin=Source.STUDY, related=Related.NONE
        )
    return values


def measure():
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "pathway.xlsx")
        for values in (examples.PATHWAY, signs(7), signs(9), scores()):
            source.write_bytes(filled(values))
            outcomes = count_outcomes(read_pathway(source))
            for output in (Path(folder, "out.html"), Path(folder, "out.xlsx")):
                what = f"Publish {outcomes:,} outcomes as {output.suffix}"
                taken = seconds(posttest, "publish", source, "-o", output, "--overwrite")
                yield Measurement(what, taken, "s", at_most=60)
                yield Measurement(
                    f"{what}, each", taken / outcomes / papers_method_seconds(), "rows of the papers' method"
                )
                most = 300 if values is examples.PATHWAY else None
                yield Measurement(f"{what}, size", output.stat().st_size / 1000, "kB", at_most=most)
        source.write_bytes(filled(examples.PATHWAY))
        yield Measurement("Report of the example", seconds(posttest, "report", source), "s")
