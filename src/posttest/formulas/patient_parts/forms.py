"""What the input sheets show: the message beside each row, the lists to choose from, and the answer so far."""

from collections.abc import Iterable, Sequence

from posttest.formulas import Cell
from posttest.formulas.patient_form import groups, layout
from posttest.formulas.patient_form.case import Reading
from posttest.formulas.patient_form.entries import Entries, Message, Tone
from posttest.formulas.patient_form.layout import InputArea
from posttest.formulas.patient_parts.boards import Parts
from posttest.patient.report import Report

WORKING = "working"
NO_ANSWER = "No answer yet"
# A sheet colours a message by its first two characters. What is only still to do has a no-break space.
MARKS = {Tone.NOTE: "", Tone.TO_DO: "◄\xa0", Tone.WARNING: "◄ ", Tone.WRONG: "◄ "}


def parts(reading: Reading) -> Parts:
    setup = reading.setup
    tests = list(setup.tests.values())
    return {
        "status": [[WORKING]],
        "who": [[f"Patient: {reading.patient_id}" * bool(reading.patient_id)]],
        "answer": _answer(reading),
        "groups": _messages(layout.GROUP_AREA, setup.group_entries),
        "settings": _messages(layout.SETTING_AREA, [setup.settings]),
        "tests": _messages(layout.TEST_AREA, [each.entries for each in tests]),
        "studies": _messages(layout.STUDY_AREA, [setup.studies]),
        "patient": _patient_messages(reading),
        "row tests": [[read.name if read else ""] for read in reading.row_tests.values()],
        "has more tests": [[int(max(setup.tests) >= layout.RESULTS)]],
        "group names": _choices(each.name for each in setup.groups.values()),
        "test names": _choices(each.name for each in tests),
        **{
            f"levels {number}": _choices(read.level_names if read else ())
            for number, read in enumerate(reading.row_tests.values(), 1)
        },
        **{
            f"feedback {at + 1}": [[line] for line in groups.feedback(read.way, read.group)]
            if read.group
            else [["Its curve appears when it is filled in."]]
            for at, read in setup.groups.items()
        },
    }


def _row(message: Message) -> list[Cell]:
    return [MARKS[message.tone] + message.text]


def _messages(area: InputArea, blocks: Sequence[Entries]) -> list[Sequence[Cell]]:
    found = {each.area.top - area.top + row: message for each in blocks for row, message in each.messages.items()}
    return [_row(found[row]) if row in found else () for row in range(area.height)]


def _choices(names: Iterable[str]) -> list[list[Cell]]:
    """The length of the list and then the list, so that a drop-down has no empty tail."""
    listed = list(filter(None, names)) or [""]
    cells: list[Cell] = [len(listed), *listed]
    return [[cell] for cell in cells]


def _answer(reading: Reading) -> list[list[Cell]]:
    report = reading.report
    if report is None:
        return [[NO_ANSWER], [reading.problem]]
    answer = report.outcome.answer
    intervals = (report.interval_name, answer.probability), (report.wider_name, answer.wider)
    return [
        [f"{report.title}: {answer.probability.texts[0]}"],
        [" ".join(f"{name}: {each.limits}." for name, each in intervals if each and each.limits)],
        [f"{answer.verdict.headline}. {answer.verdict.sureness}" if answer.verdict else ""],
        [next(iter(report.outcome.cautions), "")],
    ]


def _patient_messages(reading: Reading) -> list[Sequence[Cell]]:
    rows = _messages(layout.PATIENT_AREA, [reading.patient])
    if reading.report:
        for row, note in _result_notes(reading, reading.report).items():
            rows[row] = rows[row] or _row(Message(note, Tone.NOTE))
    return rows


def _result_notes(reading: Reading, report: Report) -> dict[int, str]:
    """Beside a result, where it led; beside a test not yet done, what it could do."""
    notes = {}
    prospects = {prospect.test: prospect for prospect in report.prospects}
    for row, read in reading.row_tests.items():
        if read and read.test and (prospect := prospects.get(read.test)):
            ends = sorted((answer.probability for _, answer in prospect.answers), key=lambda each: each.estimate)
            leads = " to ".join(dict.fromkeys((ends[0].texts[0], ends[-1].texts[0])))
            notes[row] = f"Not done. Its result would give {leads}. {prospect.sentence}"
    for (row, result), step in zip(reading.row_results.items(), report.steps[1:], strict=True):
        notes[row] = f"{result.level.name}: the probability becomes {step.answer.probability.texts[0]}."
    return notes
