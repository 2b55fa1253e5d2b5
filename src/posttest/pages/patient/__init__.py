"""The pages about a patient: a published pathway, and one patient's report."""
