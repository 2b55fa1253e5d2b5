"""Made-up data for the example. No row comes from a real clinic, test or patient."""

from posttest.reading import Cell

PROPORTIONS: list[list[Cell]] = [
    ["Clinic A: seen within 6 weeks", 182, 190, 0.9],
    ["Clinic B: seen within 6 weeks", 41, 50, 0.9],
    ["Clinic C: seen within 6 weeks", 7, 9, 0.9],
    ["Clinic D: seen within 6 weeks", 236, 310, 0.9],
    ["Clinic E: seen within 6 weeks", 24, 24, 0.9],
    ["Consent recorded", 571, 583, 0.95],
    ["Letter sent within 10 days", 352, 583, 0.8],
    ["Carer offered an assessment", 96, 244, ""],
]
TESTS: list[list[Cell]] = [
    ["Memory screen", 60, 80, 135, 150],
    ["Informant questionnaire", 88, 100, 152, 200],
    ["Scan", 0.9, "", 0.95, ""],
]
PATIENTS: list[list[Cell]] = [
    ["00101", "Memory screen", "positive", 10, 100, ""],
    ["00102", "Memory screen", "negative", 10, 100, ""],
    ["00103", "Informant questionnaire", "positive", 0.25, "", ""],
    ["00104", "Informant questionnaire", "negative", 0.25, "", ""],
    ["00105", "Memory screen", "positive", 0.05, "", 0.039],
    ["00106", "Scan", "positive", 0.4, "", 0.1],
    ["00107", "Scan", "negative", 32, 80, ""],
]
