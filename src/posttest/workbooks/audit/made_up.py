"""Made-up data for the example. No row comes from a real clinic, test or patient."""

import random
from datetime import date, timedelta

from posttest.reading import SeenCell

STANDARDS = ["VTE risk assessed", "Allergies recorded", "Medicines reconciled", "Discharge letter sent"]
TARGETS: list[SeenCell] = ["", ">=90%", ">=90%", ">=80%", ">=85%"]
CHANCES = [0.93, 0.995, 0.6, 0.85]
PROPORTIONS: list[list[SeenCell]] = [
    ["Clinic A: seen within 6 weeks", 182, 190, ">=90%"],
    ["Clinic B: seen within 6 weeks", 41, 50, ">=90%"],
    ["Clinic C: seen within 6 weeks", 7, 9, ">=90%"],
    ["Clinic D: seen within 6 weeks", 236, 310, ">=90%"],
    ["Clinic E: seen within 6 weeks", 24, 24, ">=90%"],
    ["Consent recorded", 571, 583, ">=95%"],
    ["Letter sent within 10 days", 352, 583, ">=80%"],
    ["Carer offered an assessment", 96, 244, ""],
]
TESTS: list[list[SeenCell]] = [
    ["Memory screen", 60, 80, 135, 150],
    ["Informant questionnaire", 88, 100, 152, 200],
    ["Scan", 0.9, "", 0.95, ""],
]
PATIENTS: list[list[SeenCell]] = [
    ["00101", "Memory screen", "positive", 10, 100, ""],
    ["00102", "Memory screen", "negative", 10, 100, ""],
    ["00103", "Informant questionnaire", "positive", 0.25, "", ""],
    ["00104", "Informant questionnaire", "negative", 0.25, "", ""],
    ["00105", "Memory screen", "positive", 0.05, "", 0.039],
    ["00106", "Scan", "positive", 0.4, "", 0.1],
    ["00107", "Scan", "negative", 32, 80, ""],
]


def collected() -> list[list[SeenCell]]:
    draw = random.Random(1).random

    def answer(chance: float) -> str:
        luck = draw()
        return "" if luck < 0.03 else "N/A" if luck < 0.07 else "Yes" if draw() < chance else "No"

    wards = "Ash", "Birch", "Cedar"
    return [
        [f"{201 + number:05}", date(2026, 1, 5) + timedelta(number), wards[number % 3], *map(answer, CHANCES)]
        for number in range(60)
    ]
