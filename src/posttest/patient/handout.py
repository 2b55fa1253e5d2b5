"""The page for the patient: the answer in whole people."""

from posttest.patient.case import Case, Level
from posttest.patient.report import Answer, Branch, Handout, Icons, Tree
from posttest.wording import patient_handout as words

# A tree's whole people may give a share this far from the answer, or from its complement if that is smaller.
ROUND_ENOUGH = 0.15
CROWDS = [10**power for power in range(2, 7)]


def handout_of(case: Case, before: Answer, answer: Answer) -> Handout:
    condition, results = case.pathway.condition, case.results
    base, after = before.probability.estimate, answer.widest
    return Handout(
        words.title(len(results)),
        words.paragraphs(condition, case.findings, base, after.estimate, after.lower, after.upper),
        _icons(condition, after.estimate, len(results)),
        _tree(results[0].level, base, after.estimate) if len(results) == 1 else None,
        words.CLOSING,
    )


def _icons(condition: str, share: float, results: int) -> Icons:
    total = 100 if 100 * share >= words.FEWEST_IN_A_HUNDRED else 1000
    filled = round(share * total)
    return Icons(total, filled, *words.icons(condition, share, filled, total, results))


def _tree(level: Level, base: float, share: float) -> Tree | None:
    """In the smallest crowd whose whole people tell the answer fairly."""
    if level.shares is None:
        return None
    with_result = base * level.shares[0] + (1 - base) * level.shares[1]
    for crowd in CROWDS:
        # Split by the answer itself, so that the tree and the sentences agree.
        have, do_not = round(crowd * with_result * share), round(crowd * with_result * (1 - share))
        if have and do_not and abs(have / (have + do_not) - share) <= ROUND_ENOUGH * min(share, 1 - share):
            break
    else:
        return None
    others = max(crowd - have - do_not, 0)
    missed = min(max(round(crowd * base) - have, 0), others)
    same = _branch(words.get_result(level.name, same=True), have, do_not)
    rest = _branch(words.get_result(level.name, same=False), missed, others - missed)
    return Tree(_node(crowd, "people like you", same, rest), words.tree(crowd, same.label, have, do_not))


def _branch(label: str, have: int, do_not: int) -> Branch:
    return _node(have + do_not, label, _node(have, words.have(have or 1)), _node(do_not, words.do_not(do_not or 1)))


def _node(people: int, label: str, *branches: Branch) -> Branch:
    return Branch(people, label, words.branch(people, label), branches)
