"""An answer against the thresholds, and whether another test could change that."""

from collections.abc import Sequence

from posttest.patient.case import DiagnosticTest, Pathway
from posttest.patient.report import Answer, Prospect, Verdict, Zone
from posttest.wording import patient as words
from posttest.wording import stated_percent

# At odds of less than 2 to 1, "probably" would promise too much.
PROBABLE = 2 / 3


def verdict_of(pathway: Pathway, estimate: float, below: float | None, above: float | None) -> Verdict | None:
    """`below` and `above` are the chances of being past each threshold, or None where there is no such threshold."""
    stop, treat = pathway.stop_below, pathway.treat_above
    if stop is None and treat is None:
        return None
    below, above = below or 0, above or 0
    if stop is not None and estimate < stop:
        zone, short, elsewhere = Zone.STOP, "stop testing", [1 - below]
        where, place = f"below {words.stop_threshold(stop)}", f"below {stated_percent(stop)}"
    elif treat is not None and estimate > treat:
        zone, short, elsewhere = Zone.TREAT, "treat", [1 - above]
        where, place = f"above {words.treat_threshold(treat)}", f"above {stated_percent(treat)}"
    else:
        zone, elsewhere = Zone.BETWEEN, [below, above]
        short, where, place = _between(stop, treat)
    sure = 1 - sum(elsewhere)
    if sure < PROBABLE:
        return _undecided(pathway, below, above)
    is_settled = max(elsewhere) <= pathway.tail
    hedge = "" if is_settled else "probably "
    return Verdict(
        zone, is_settled, words.capital(hedge + short), words.capital(hedge + where), words.sureness((place, sure))
    )


def _between(stop: float | None, treat: float | None) -> tuple[str, str, str]:
    if stop is not None and treat is not None:
        place = f"between {stated_percent(stop)} and {stated_percent(treat)}"
        where = f"between the thresholds for stopping testing ({stated_percent(stop)}) and for treatment"
        return "test further", f"{where} ({stated_percent(treat)})", place
    if stop is not None:
        return "test further", f"above {words.stop_threshold(stop)}", f"above {stated_percent(stop)}"
    assert treat is not None
    return "not enough to treat", f"below {words.treat_threshold(treat)}", f"below {stated_percent(treat)}"


def _undecided(pathway: Pathway, below: float, above: float) -> Verdict:
    """Names each threshold that is in real doubt."""
    doubts = []
    least = min(pathway.tail, (1 - PROBABLE) / 2)
    if pathway.stop_below is not None and below > least:
        doubts.append((words.stop_threshold(pathway.stop_below), f"below {stated_percent(pathway.stop_below)}", below))
    if pathway.treat_above is not None and above > least:
        doubts.append(
            (words.treat_threshold(pathway.treat_above), f"above {stated_percent(pathway.treat_above)}", above)
        )
    headline = f"Too close to call against {doubts[0][0]}" if len(doubts) == 1 else "Too uncertain to call either way"
    return Verdict(Zone.UNDECIDED, False, "Too close to call", headline, words.sureness(*(each[1:] for each in doubts)))


def prospect_of(test: DiagnosticTest, now: Answer, answers: Sequence[Answer]) -> Prospect:
    """`answers` has one for each of the test's levels."""
    leads = tuple(zip(test.levels, answers, strict=True))
    if now.verdict is None:
        return Prospect(test, leads, None, "")
    zones = {answer.verdict.zone for answer in answers if answer.verdict} - {now.verdict.zone}
    if not zones:
        sentence = "No result of it alone would change the decision."
    elif now.verdict.zone is Zone.UNDECIDED:
        sentence = "Could settle the decision."
    elif zones != {Zone.UNDECIDED}:
        sentence = "Could change the decision."
    elif now.verdict.zone is Zone.BETWEEN:
        sentence = "Could bring it close to a threshold, but not clearly past."
    else:
        sentence = "Could put the decision in doubt."
    return Prospect(test, leads, bool(zones), sentence)
