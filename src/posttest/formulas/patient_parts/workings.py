"""What the Workings sheet needs to work the answer out again, in the open, with the public formulas."""

from posttest.core.distributions import Known
from posttest.formulas import Cell
from posttest.formulas.patient_form.case import Reading
from posttest.formulas.patient_form.tests import WIDENED
from posttest.formulas.patient_parts.boards import Parts
from posttest.formulas.probabilities import describe
from posttest.formulas.ratio_text import write_ratios
from posttest.patient.answers import related_labels
from posttest.patient.case import PatientResult


def parts(reading: Reading) -> Parts:
    report = reading.report
    if report is None:
        return {}
    case, answer = report.case, report.outcome.answer
    base, pathway = case.group.base_rate, case.pathway
    settings = pathway.overlap, pathway.credibility, pathway.stop_below, pathway.treat_above
    figures = answer.probability.estimate, answer.probability.lower, answer.probability.upper
    return {
        "base rate": [[base.value if isinstance(base, Known) else describe(base)]],
        "settings": [["" if each is None else each for each in settings]],
        "sides": [[pathway.sides.split()[0]]],
        "results": [
            [*_row(result), label] for result, label in zip(case.results, related_labels(case.results), strict=True)
        ]
        or [["No result yet", 1, "", 1, ""]],
        "answer": [[*figures, answer.widest.lower, answer.widest.upper]],
    }


def _row(result: PatientResult) -> list[Cell]:
    """Its ratio; then the source to widen it for, or else the ratio that stands as it is."""
    level = result.level
    source = "" if level.ratio.allows_for_settings else WIDENED.get(result.test.origin, "")
    ratio, *wide = write_ratios([level.ratio] if source else [level.ratio, level.wide_ratio])
    return [f"{result.text} = {level.formula}", ratio, source, "".join(wide)]
