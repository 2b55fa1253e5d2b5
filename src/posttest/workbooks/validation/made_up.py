"""Made-up data for the example. No row comes from a real study or person."""

from dataclasses import replace

from posttest.analyses.validation.studies import DEFAULTS
from posttest.reading import SeenCell

SETTINGS = replace(DEFAULTS, base_rate=10.0, base_total=100.0, condition="impaired", direction="<=")
STUDIES: list[list[SeenCell]] = [
    ["Study A, memory clinic", 60, 20, 15, 135],
    ["Study B, general practice", 34, 8, 61, 497],
    ["Study C, hospital wards", 171, 29, 48, 152],
    ["Study D, care homes", 19, 0, 9, 22],
    ["Study E, community survey", 402, 131, 290, 3177],
    ["Study F, pilot", 9, 3, 2, 16],
]
SCORES_BY_STATUS = {
    "impaired": [17, 18, 19, 20, 20, 21, 21, 22, 22, 22, 23, 23, 24, 24, 25, 25, 26, 28],
    "healthy": [21, 23, 24, 24, 25, 25, 26, 26, 26, 27, 27, 27, 27, 28, 28, 28, 28, 29, 29, 29, 30, 30],
}
PEOPLE = [(score, status) for status, scores in SCORES_BY_STATUS.items() for score in scores]
SCORES: list[list[SeenCell]] = [[f"{number:03}", *person] for number, person in enumerate(PEOPLE, 1)]
