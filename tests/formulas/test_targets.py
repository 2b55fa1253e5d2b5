import pytest

from posttest.formulas import FORMULAS, CellError, run


def judged(*arguments):
    return run(FORMULAS["TARGET_VERDICT"], arguments)[0][0]


@pytest.mark.parametrize(
    ("target", "verdict"),
    [
        (">=70%", "met"),
        ("≥ 80,5 %", "not yet clear"),
        (">90", "missed"),
        ("<90%", "met"),
        ("≤.5%", "missed"),
        ("<=0", "missed"),
        (0.7, "above target"),
        ("80%", "consistent with target"),
        (1.0, "below target"),
    ],
)
def test_the_verdict_follows_the_interval(target, verdict):
    assert judged(target, 0.75, 0.85) == verdict


@pytest.mark.parametrize("target", [90.0, "<0.5", ">=1", ">=180%", "high", "80-90%", -0.1, True])
def test_a_target_that_could_be_misread_is_refused(target):
    assert isinstance(judged(target, 0.75, 0.85), CellError)
    assert "% sign" in judged(target, 0.75, 0.85, None, "problem")


def test_all_is_not_short_of_all():
    assert judged(">=100%", 0.95, 0.9999, 1.0) == "not yet clear"


def test_urgency_puts_the_worst_first():
    rows = [("<5%", 0.5, 0.6), (">=90%", 0.8, 0.85), (">=90%", 0.1, 0.95), ("<5%", 0.0, 0.06), (">=90%", 0.91, 0.93)]
    urgencies = [judged(*row, None, "urgency") for row in rows]
    assert urgencies == sorted(urgencies, reverse=True)
