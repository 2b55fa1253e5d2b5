"""PATIENT_PARTS: what a patient workbook shows, from its inputs. It is for that workbook alone."""

from posttest.formulas.declaration import Argument, Grid, Kind, SheetFormula

_AS_IT_IS = Kind(lambda cell: cell, "a range of the patient workbook")
_INPUTS = {
    "groups": "GroupInputs",
    "settings": "SettingInputs",
    "tests": "TestInputs",
    "studies": "StudyInputs",
    "patient": "PatientInputs",
    "notes": "NoteInputs",
}


def _calculate(parts: Grid, **inputs: Grid) -> Grid:
    # It calls the other formulas, and most uses of those never need it.
    from posttest.formulas import patient_parts

    return patient_parts.table(parts, *([] if rows == [[None]] else rows for rows in map(inputs.__getitem__, _INPUTS)))


FORMULAS = [
    SheetFormula(
        "PATIENT_PARTS",
        "Used by the patient workbook, for its messages, its Report and its charts. Not for your own sheets.",
        "=PATIENT_PARTS(PartsWanted,GroupInputs,SettingInputs,TestInputs,StudyInputs,PatientInputs,NoteInputs)",
        (
            Argument(
                "parts", "A row for each part: its name, and its numbers of rows and of columns.", _AS_IT_IS, whole=True
            ),
            *(
                Argument(name, f"The workbook's range {area}.", _AS_IT_IS, optional=name != "groups", whole=True)
                for name, area in _INPUTS.items()
            ),
        ),
        _calculate,
    )
]
