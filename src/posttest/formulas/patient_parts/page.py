"""The Report sheet's lines. Each row is four columns and a style, and the sections follow on with no gaps."""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import groupby, zip_longest
from operator import itemgetter
from typing import NamedTuple

from posttest.formulas.errors import LONGEST_TEXT
from posttest.formulas.patient_form.case import Reading
from posttest.formulas.patient_parts.boards import Parts
from posttest.formulas.patient_parts.forms import NO_ANSWER
from posttest.formulas.patient_parts.lines import wrap
from posttest.patient.case import Pathway
from posttest.patient.report import Answer, Evidence, Report
from posttest.patient.sources import evidence_of
from posttest.wording import patient as words

COLUMN_PIXELS = 254, 132, 130, 178
PAGE_PIXELS = sum(COLUMN_PIXELS)
PADDING = 10
REMARKS, PAGE_LINES, FOOT_LINES, MORE_LINES, LETTER_PIECES = 4, 30, 8, 60, 5
# Fewer narrow lines than this, above wide ones, would look like a fault.
FEWEST_NOTE_LINES = 4
FEWEST_PATHWAY_LINES = 8
LONG_NOTE = "One note is too long for its box, and is cut short. Spread it over several boxes."
MANY_NOTES = "These notes do not all fit on the Report, which says so. Print this sheet with it."


class Look(StrEnum):
    PLAIN = ""
    HEADER = "header"
    TITLE = "title"
    FINE = "fine"
    ALERT = "alert"


class Line(NamedTuple):
    label: str = ""
    first: str = ""
    second: str = ""
    third: str = ""
    look: str = Look.PLAIN.value


def parts(reading: Reading) -> Parts:
    report = reading.report
    day = f"{reading.day.day} {reading.day:%B %Y}" if reading.day else ""
    who = [[f"Patient: {reading.patient_id}", f"Date: {day}", f"Clinician: {reading.clinician}"]]
    if report is None:
        problem = [Line(text, look=Look.ALERT.value) for text in wrap(reading.problem, PAGE_PIXELS - PADDING, 10)]
        return {
            "who": who,
            "title": [[NO_ANSWER]],
            "remarks": problem,
            "captions": [["No answer yet: see the Report."]],
        }
    remarks, cautions = _remarks(report)
    page, more = _tables(report, cautions)
    credits = [Line(text, look=Look.FINE.value) for text in wrap(" ".join(report.credits), PAGE_PIXELS - PADDING)]
    notes, foot, notes_fit = _notes(report.case.notes, PAGE_LINES - len(page), FOOT_LINES - len(credits))
    letter = report.letter or "There is no letter until the test's figures are mended or confirmed."
    return {
        "who": who,
        "title": [[report.title]],
        "answer": _answer(report),
        "remarks": remarks,
        "letter": [[letter[start : start + LONGEST_TEXT]] for start in range(0, len(letter), LONGEST_TEXT)],
        "lines": page + notes if foot else _spaced(page + notes),
        "more": _with_pathway(more, report.case.pathway),
        "foot": foot + [Line()] * (FOOT_LINES - len(foot + credits)) + credits,
        "notes": [[LONG_NOTE if reading.notes.messages else "" if notes_fit else MANY_NOTES]],
        "captions": [
            [caption if report.case.results or at == 0 else "It is drawn once there is a result."]
            for at, caption in enumerate(words.CAPTIONS)
        ],
    }


def _answer(report: Report) -> list[Line]:
    answer = report.outcome.answer
    wider = [Line(report.wider_name, "", answer.wider.limits)] if answer.wider else []
    return [
        Line("", "Estimate", report.interval_name),
        Line("Probability that the condition is present", answer.probability.texts[0], answer.probability.limits),
        *wider,
        Line("Probability that the condition is absent", report.absent.texts[0], report.absent.limits),
    ]


def _remarks(report: Report) -> tuple[list[Line], list[str]]:
    """The verdict and the cautions under the answer; and the cautions that there is no room for."""
    verdict, cautions = report.outcome.answer.verdict, list(report.outcome.cautions)
    lines = [Line(verdict.headline, look=Look.TITLE.value), Line(verdict.sureness)] if verdict else []
    while cautions and len(lines) + len(texts := wrap(cautions[0], PAGE_PIXELS - PADDING, 10)) <= REMARKS:
        lines += [Line(text, look=Look.ALERT.value) for text in texts]
        del cautions[0]
    return lines, cautions


def _tables(report: Report, cautions: Sequence[str]) -> tuple[list[Line], list[Line]]:
    """The page's lines, and those that go on another."""
    page = _section("Cautions", [line for text in cautions for line in _prose(text, Look.ALERT)]) + _steps(report)
    prospects, challenge = _prospects(report), _challenge(report)
    evidence = _evidence("What the answer rests on", report.evidence, report.case.pathway)
    whole = page + prospects + challenge + evidence
    if len(whole) <= PAGE_LINES:
        others = [line for each in report.other_evidence for line in _evidence_lines(each)]
        return whole + others * (len(whole + others) <= PAGE_LINES), []

    # What the answer rests on belongs on its page, even in part. Other sections move whole.
    page, more = (page + evidence)[: PAGE_LINES - 1], (page + evidence)[PAGE_LINES - 1 :]
    if more and len(more) < len(evidence):
        more.insert(0, evidence[0])
    for section in (challenge, prospects):
        (page if len(page + section) < PAGE_LINES else more).extend(section)
    if len(more) > MORE_LINES:
        more[MORE_LINES - 2 :] = _prose('There is more: the command "posttest report" writes it all.', Look.ALERT)
    return [*page, Line('More is on the sheet "Report continued".', look=Look.ALERT.value)], more


def _with_pathway(more: list[Line], pathway: Pathway) -> list[Line]:
    """The page is printed whatever it holds, and the input sheets print only the forms that the file began with."""
    lines = more + _whole_pathway(pathway)
    if len(lines) <= MORE_LINES:
        return lines
    if len(more) > MORE_LINES - FEWEST_PATHWAY_LINES:
        return more
    rest = _prose('There is more: the command "posttest publish" lists the whole pathway.', Look.ALERT)
    return lines[: MORE_LINES - len(rest)] + rest


@lru_cache(maxsize=1)
def _whole_pathway(pathway: Pathway) -> list[Line]:
    return _evidence("The whole pathway", evidence_of(pathway), pathway)


def _notes(paragraphs: Sequence[str], narrow_room: int, wide_room: int) -> tuple[list[Line], list[Line], bool]:
    """Lines that follow the tables, lines for the foot of the page, and whether that is all of the notes.

    Only the foot has lines of the page's full width: text cannot run on over a cell that holds a formula.
    """
    lines = [(at, line) for at, paragraph in enumerate(paragraphs) for line in _prose(paragraph)]
    taken = narrow_room - 1 if narrow_room > min(len(lines), FEWEST_NOTE_LINES) else 0
    rest = [" ".join(line.label for _, line in left) for _, left in groupby(lines[taken:], key=itemgetter(0))]
    if rest and not taken:
        rest[0] = f"Notes: {rest[0]}"
    wide = [Line(text) for paragraph in rest for text in wrap(paragraph, PAGE_PIXELS - PADDING)]
    if not (fits := len(wide) <= wide_room):
        wide[wide_room - 1 :] = [Line("The notes go on: they are all on the Notes sheet.", look=Look.ALERT.value)]
    return _section("Notes", [line for _, line in lines[:taken]]), wide, fits


def _spaced(lines: list[Line]) -> list[Line]:
    """With an empty line above each section, if the page has room."""
    spaced = [each for line in lines for each in ([Line(), line] if line.look == Look.HEADER else [line])][1:]
    return spaced if len(spaced) <= PAGE_LINES else lines


def _section(title: str, lines: list[Line], *columns: str) -> list[Line]:
    return [Line(title, *columns)._replace(look=Look.HEADER.value), *lines] if lines else []


def _prose(text: str, look: Look = Look.PLAIN, *cells: str) -> list[Line]:
    """Text in the first column and `cells` beside it, on as many lines as the longest needs."""
    bold = 1.04 if look is Look.TITLE else 1
    columns = (wrap(each, (room - 4) / bold) for each, room in zip((text, *cells), COLUMN_PIXELS, strict=False))
    return [Line(*line)._replace(look=look.value) for line in zip_longest(*columns, fillvalue="")]


def _answer_cells(answer: Answer) -> tuple[str, str, str]:
    estimate, limits = answer.probability.texts[0], answer.probability.limits
    verdict = answer.verdict.short if answer.verdict else ""
    return f"{estimate} ({limits})" if limits else estimate, answer.wider.limits if answer.wider else "", verdict


def _answer_columns(answers: Sequence[Answer]) -> tuple[str, str, str]:
    return "Probability", "Wider interval" * any(each.wider for each in answers), "Verdict" * bool(answers[0].verdict)


def _steps(report: Report) -> list[Line]:
    lines = [line for step in report.steps for line in _prose(step.label, Look.PLAIN, *_answer_cells(step.answer))]
    columns = _answer_columns([step.answer for step in report.steps])
    return _section("Step by step", lines, *columns) if report.case.results else []


def _prospects(report: Report) -> list[Line]:
    lines: list[Line] = []
    for prospect in sorted(report.prospects, key=lambda each: not each.could_change):
        lines += _prose(
            f"{prospect.test.name}. {prospect.sentence}" if prospect.sentence else prospect.test.name, Look.TITLE
        )
        for level, answer in prospect.answers:
            lines += _prose(f"If {level.name}", Look.PLAIN, *_answer_cells(answer))
    answers = [answer for prospect in report.prospects for _, answer in prospect.answers]
    return _section("Tests not yet done", lines, *_answer_columns(answers)) if answers else []


def _challenge(report: Report) -> list[Line]:
    table = report.challenge
    if table is None:
        return []
    lines = [line for label, *cells in table.rows for line in _prose(f"{table.header[0]} {label}", Look.PLAIN, *cells)]
    return _section(table.title, [*lines, *_prose(table.note, Look.FINE)], *table.header[1:])


def _evidence(title: str, evidence: Sequence[Evidence], pathway: Pathway) -> list[Line]:
    lines = [line for each in evidence for line in _evidence_lines(each)]
    return _section(title, lines, "Estimate", words.interval_name(pathway.credibility), "As entered")


def _evidence_lines(evidence: Evidence) -> list[Line]:
    lines = _prose(evidence.title, Look.TITLE, "", evidence.related, evidence.origin)
    for figure in evidence.figures:
        estimate, lower, upper = figure.texts
        lines += _prose(figure.label, Look.PLAIN, estimate, f"{lower} to {upper}" * (lower != upper), figure.entered)
    return lines + _prose(f"Source: {evidence.source}" * bool(evidence.source), Look.FINE)
