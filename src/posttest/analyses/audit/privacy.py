"""A report, or a workbook of counts, is handed round: it must hold no patient's name or row."""

from posttest.analyses.audit.counting import Audit
from posttest.analyses.audit.headings import identifies
from posttest.reading import TableError, listed

MOST_GROUPS_PER_PATIENT = 0.7
ADVICE = "Choose larger groups, such as wards or months, with --by or --over."


def refuse_rows_of_patients(audit: Audit) -> None:
    records, periods = audit.records, audit.periods
    for groups in (*audit.groupings, *([periods.grouping] if periods else ())):
        named = sum(all(key) for key in groups.keys)
        if records.is_of_patients and named > max(MOST_GROUPS_PER_PATIENT * len(records.table), 2):
            raise TableError(
                f"Most groups by {listed(groups.headings)} have one patient, and a report holds no patient's row. "
                + ADVICE
            )
    shown = [
        *(records.table.headings[index] for index in records.naming),
        *(heading for groups in audit.groupings for heading in groups.headings),
        *(periods.grouping.headings if periods and not periods.length else ()),
    ]
    if found := [each for each in dict.fromkeys(shown) if identifies(each, among_patients=records.is_of_patients)]:
        raise TableError(
            f"{listed(found)} would say who the patients are, and a report holds no patient's row. {ADVICE} "
            "If that column is not about patients, rename it."
        )
