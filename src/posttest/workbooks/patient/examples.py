"""The inputs of the two examples."""

from posttest.formulas.patient_form.layout import AccuracyForm, Related, Source
from posttest.workbooks.patient.inputs import diagnostic_test, group, notes, patient, settings

_PAPER = "Crawford, Garthwaite and Betkowska (2009)"
_MADE_UP = "Made-up figures: not for patient care"
_PATIENT = "EXAMPLE (made up)"

# The paper's worked example. It takes the study's patients to be like this one.
PAPER = (
    settings(condition="dementia", treat=0.3)
    | group(1, cases=10, total=100, source=_PAPER)
    | diagnostic_test(
        1, name="Memory test", sensitivity=(60, 80), specificity=(135, 150), origin=Source.OURS, source=_PAPER
    )
    | patient("Positive", id=_PATIENT)
    | notes(
        "This is an example. The counts are those of the paper; the patient, the condition, the test's name and the "
        "treatment threshold are made up.",
        "For a real patient, start from an empty workbook, so that none of these values is left behind.",
    )
)

PULMONARY_EMBOLISM = (
    settings(condition="pulmonary embolism", stop=0.02, treat=0.8)
    | group(1, name="Low risk", cases=12, total=400, source=_MADE_UP)
    | group(2, name="Moderate risk", cases=55, total=339, source=_MADE_UP)
    | group(3, name="High risk", cases=38, total=95, source=_MADE_UP)
    | diagnostic_test(
        1,
        AccuracyForm.LEVELS,
        name="D-dimer (ng/mL)",
        levels=[
            ("Below 500", 0, 4, 360),
            ("500 to 999", 500, 24, 232),
            ("1,000 to 2,499", 1000, 72, 152),
            ("2,500 or more", 2500, 100, 56),
        ],
        origin=Source.OURS,
        related=Related.NONE,
        source=_MADE_UP,
    )
    | diagnostic_test(
        2,
        AccuracyForm.RATIOS,
        name="CT",
        levels=[("Positive", None, 20, 13, 30), ("Negative", None, 0.15, 0.1, 0.22)],
        origin=Source.REVIEW,
        related=Related.NONE,
        source=_MADE_UP,
    )
)
PATHWAY = PULMONARY_EMBOLISM | patient("1400", id=_PATIENT, group="Moderate risk")
