"""Audits: of standards, from counts or from a row for each patient, and of patients' test results."""
