"""What a heading shows of a column about patients: that it describes them, counts a harm, or says who they are."""

import re
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from posttest.reading import InputTable, YesNo, read_labels

# What a patient is, and not what was done.
TRAIT = re.compile(
    r"(is )?(male|female|man|woman|white|black|asian|adult|child|elderly|pregnant|(current |ex )?smoker|diabetic|"
    r"inpatient|outpatient|day case|emergency|elective|urgent|weekend|out of hours|icu|itu|hdu|insured|hmo|"
    r"(aged? )?(over|under) \d+|aged? \d+( or over| plus)?)"
)
# In 1 and 0 these are codes. In Yes and No they are a standard of record keeping: was it written down?
CATEGORY = re.compile(
    r"(sex|gender|age|ethnicity|ward|site|unit|hospital|team|shift|group|arm|type|round|cycle)"
    r"( (code|id|no|number|group|band|type))?( 1 .*| 0 .*)?"
)
HARM = re.compile(
    r"(\d+ days? |inpatient |any )?(died|dead|death|mortality|fall|fell|readmission|readmitted|complication|infection|"
    r"ssi|pressure (ulcer|sore)|breach|breache[sd]|error|incident|harm|dna|cancelled)s?( (within|in|at) .*)?"
)
IDENTITY = re.compile(
    r"(patient s?|patients?|pt) ?(name|id|no|number|initials)|(full|first|last|sur|fore) ?name|"
    r"(nhs|chi) ?(no|number)|mrn|dob|d o b|date of birth|birth ?date"
)
# Among counts, these may as well name a clinic.
IDENTITY_AMONG_PATIENTS = re.compile(r"name|patient|initials")
NUMBERED_PATIENT = re.compile(r"(pt|patient|case|record)( no)? \d+")
FEWEST_ROWS_OF_A_CHOICE = 30


def descriptions(table: InputTable, columns: Mapping[int, NDArray[np.int8]]) -> list[int]:
    """Those of these columns of Yes and No that only say what sort of patient each is."""
    found, by_stem = set(), dict[str, list[int]]()
    for index in columns:
        words = _words(table.headings[index])
        by_stem.setdefault(words.partition(" ")[0], []).append(index)
        if TRAIT.fullmatch(words) or (CATEGORY.fullmatch(words) and {"0", "1"} & {*read_labels(table, index).names}):
            found.add(index)
    for indexes in by_stem.values() if len(table) >= FEWEST_ROWS_OF_A_CHOICE else ():
        # Such as type1, type2 and type3, of which every patient is just one.
        if len(indexes) > 1 and np.all(sum(columns[index] == YesNo.YES for index in indexes) == 1):
            found.update(indexes)
    return sorted(found)


def is_harm(heading: str, answers: NDArray[np.int8]) -> bool:
    """Mostly Yes under "Falls" means that the risk of falls was assessed."""
    return bool(HARM.fullmatch(_words(heading))) and is_mostly_no(answers)


def is_mostly_no(answers: NDArray[np.int8]) -> bool:
    return bool((answers == YesNo.YES).sum() < (answers == YesNo.NO).sum())


def identifies(heading: str, *, among_patients: bool) -> bool:
    words = _words(heading)
    return bool(IDENTITY.fullmatch(words) or (among_patients and IDENTITY_AMONG_PATIENTS.fullmatch(words)))


def is_a_patient(heading: str) -> bool:
    return bool(NUMBERED_PATIENT.fullmatch(_words(heading)))


def _words(heading: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+|\d+", heading.casefold()))
