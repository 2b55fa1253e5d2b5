from posttest.analyses.audit.results import Share
from posttest.analyses.audit.sentences import signals_in


def periods(*shifts):
    return [Share((f"P{at}",), 1, 2, 0, 0, 0, None, 0.5, 0, 1, shift=shift) for at, shift in enumerate(shifts)]


def test_a_run_with_a_gap_is_told_as_one():
    assert signals_in(periods(0, -1, -1, 0, -1, 1, 1)) == (
        "Mostly below the average from P1 to P4. Above the average from P5 to P6."
    )
