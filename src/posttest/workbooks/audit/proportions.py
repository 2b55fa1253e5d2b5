"""A sheet of counts with their intervals and verdicts, and its chart."""

import textwrap

from posttest import palette
from posttest.analyses.audit.proportions import DEFAULTS, MET, Proportions
from posttest.analyses.audit.targets import TARGET
from posttest.analyses.expressions import SheetColumn, Term, joined
from posttest.analyses.settings import Settings
from posttest.core.targets import TargetVerdict
from posttest.reading import as_text
from posttest.wording import count
from posttest.workbooks import styles
from posttest.workbooks.book import Book
from posttest.workbooks.rows.forest import LETTER_WIDTH, ROWS_BELOW_THE_TABLE, Forest, Panel, ShownColumn
from posttest.workbooks.rows.sheet import FIRST_ROW, WIDEST_PAGE, RowSheet
from posttest.workbooks.rows.start import intervals_caption

TARGET_RULE = {"validate": "any"}  # a target with a sign is text
TARGET_LOOK: styles.Style = {"num_format": "0.0##%"} | styles.RIGHT
SHARE_LOOK: styles.Style = {"num_format": "[<0.01]0.000%;[>0.999]0.000%;0.0%"} | styles.RIGHT
SHARE_WIDTH, NARROWEST_WORDS = 9, 12
WHOLE: styles.Style = {"num_format": "0%"}
MISSED: styles.Style = {"bold": True, "font_color": palette.ALERT}


def caption(settings: Settings, analysis: Proportions) -> Term:
    verdicts = " A row gets a verdict only if its whole interval lies on one side of its target."
    return joined(intervals_caption(settings, "method", str(DEFAULTS.method)), verdicts if analysis.target else "")


def draw_proportions(rows: RowSheet, analysis: Proportions, settings: Settings, remark: str = "") -> None:
    rows.draw(
        joined(caption(settings, analysis), remark) if remark else caption(settings, analysis), {TARGET: TARGET_RULE}
    )
    style_shares(rows, analysis)
    # An empty column of problems could take a page of its own.
    rows.print_columns(rows.index[analysis.problem] + bool((analysis.whole(analysis.problem) != "").any()))


def style_shares(rows: RowSheet, analysis: Proportions) -> None:
    """An observed 0% or 100% is exact, and needs none of the decimals that a share close to it gets."""
    left, right = rows.index[analysis.observed], rows.index[analysis.interval[-1]]
    for end in (0, 1):
        rule = {"type": "cell", "criteria": "==", "value": end, "format": rows.sheet.book.add_format(WHOLE)}
        rows.sheet.conditional_format(FIRST_ROW, left, FIRST_ROW + max(rows.height - 1, 0), right, rule)
    for column in (analysis.observed, *analysis.interval):
        rows.set_width(column, SHARE_WIDTH)


def fit_to_paper(rows: RowSheet, analysis: Proportions) -> None:
    """Narrow a sheet of our own counts, and print it without the column of problems, so that its print stays large."""
    widths: dict[SheetColumn, int] = {}
    for column in analysis.own:
        heading = max(map(len, column.heading.split() or [""])) + 2
        longest = max((len(as_text(cell)) for cell in analysis.cells[column]), default=None)
        if column in (analysis.met, analysis.total):
            widths[column] = max(heading, _count_width(analysis))
        elif longest is not None or column not in analysis.labels:
            widths[column] = max(heading, round(LETTER_WIDTH * (longest or 0)) + 2, 7)
    if analysis.verdict:
        widths[analysis.verdict] = _verdict_width(analysis)
    if len(analysis) and not analysis.is_large:
        _wrap_words(rows, analysis, widths)
    for column, width in widths.items():
        rows.set_width(column, width)
    rows.print_columns(rows.index[analysis.problem])


def _wrap_words(rows: RowSheet, analysis: Proportions, widths: dict[SheetColumn, int]) -> None:
    """Narrow the widest columns until one page holds them all: a second would part the verdicts from their labels."""
    room = WIDEST_PAGE - SHARE_WIDTH * (1 + len(analysis.interval)) - len(widths) // 2  # a column has margins
    wrapped = {}
    while sum(widths.values()) > room and widths[widest := max(analysis.own, key=widths.__getitem__)] > NARROWEST_WORDS:
        widths[widest] -= 1
        wrapped[widest] = analysis.cells[widest]
    look = styles.INPUT if rows.edition.is_live else styles.TEXT | styles.RULED
    for row, cells in enumerate(zip(*wrapped.values(), strict=True), FIRST_ROW):
        lines = 1
        for column, cell in zip(wrapped, cells, strict=True):
            rows.sheet.put(row, rows.index[column], cell, look, styles.INDENT, styles.WRAP)
            lines = max(lines, len(textwrap.wrap(as_text(cell), widths[column] - 2)))
        rows.sheet.set_row(row, lines * styles.LINE_HEIGHT)


def _verdict_width(analysis: Proportions) -> int:
    """Room for the longest, unless the rows are there already and none has it."""
    verdicts = analysis.whole(analysis.verdict).tolist() if analysis.verdict else []
    return 14 if verdicts and TargetVerdict.CONSISTENT not in verdicts else 22


def _count_width(analysis: Proportions) -> int:
    largest = max([0.0, *(cell for cell in analysis.whole(analysis.total).tolist() if isinstance(cell, float))])
    return max(7, len(count(round(largest))) + 1)


def draw_chart(
    book: Book,
    name: str,
    title: str,
    rows: RowSheet,
    analysis: Proportions,
    settings: Settings,
    *,
    is_sorted: bool = True,
    spare: int = ROWS_BELOW_THE_TABLE,
) -> None:
    counted = analysis.found.heading(MET) if MET in analysis.roles else MET.heading
    width = _count_width(analysis)
    look = styles.RIGHT | ({"num_format": "#,##0"} if width > 7 else {})
    shares = zip((analysis.observed, *analysis.interval[1:]), ("Share", "Lower", "Upper"), strict=True)
    figures = [
        ShownColumn(analysis.met, counted, look, max(width, *(len(word) + 2 for word in counted.split(" ")))),
        # Not "Out of", under which the command would take the chart for a second table of counts.
        ShownColumn(analysis.total, "In all", look, width),
        *(ShownColumn(column, heading, SHARE_LOOK, 9, dict.fromkeys(("0", "1"), WHOLE)) for column, heading in shares),
    ]
    if analysis.target and analysis.verdict:
        figures += [
            ShownColumn(analysis.target, TARGET.heading, TARGET_LOOK, 9),
            ShownColumn(
                analysis.verdict,
                "Verdict",
                styles.INDENT,
                22 if spare else _verdict_width(analysis),
                {f'"{TargetVerdict.MISSED}"': MISSED},
            ),
        ]
    key = " Square: share. Line: interval." + " Diamond: target." * bool(analysis.target)
    order = " The worst comes first." if analysis.target else " Sorted by share."
    panel = Panel("Share", [analysis.observed, *analysis.interval[1:]], figures, analysis.target_share, is_fitted=True)
    Forest(book, name, title, rows, spare=spare).draw(
        joined(intervals_caption(settings, "method", str(DEFAULTS.method)), key, order if is_sorted else ""),
        [panel],
        analysis.labels,
        analysis.urgency if is_sorted else None,
    )
