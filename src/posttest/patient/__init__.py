"""A patient: a Case goes in, and a Report comes out. Plain data, with no cells and no markup."""

from posttest.patient.charts import charts_of
from posttest.patient.outcomes import outcomes_of
from posttest.patient.reporting import report_of
from posttest.patient.sources import credits_of, evidence_of
from posttest.patient.verdicts import prospect_of

__all__ = ["charts_of", "credits_of", "evidence_of", "outcomes_of", "prospect_of", "report_of"]
