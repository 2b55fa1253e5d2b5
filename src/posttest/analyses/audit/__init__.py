"""Audits: of proportions, and of patients."""
