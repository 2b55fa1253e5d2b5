"""Input sheets: a row has a label, cells to fill in, and a message on what is missing or wrong in them."""

from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from xlsxwriter.utility import xl_rowcol_to_cell

from posttest.core.distributions import LARGEST_COUNT
from posttest.formulas.patient_form.entries import Tone
from posttest.formulas.patient_form.layout import InputArea
from posttest.formulas.patient_parts.forms import MARKS
from posttest.palette import INPUT_BORDER
from posttest.workbooks import styles
from posttest.workbooks.book import Sheet
from posttest.workbooks.patient.inputs import Inputs, address
from posttest.workbooks.patient.workings import Part, Workings
from posttest.workbooks.styles import Style

ROW_HEIGHT = 26
LAPTOP_ZOOM = 85  # A form and the feedback beside it then fit a screen of 1366 by 768.
SMALL = {"font_size": 10}
LABEL = styles.TEXT | styles.WRAP | SMALL
HEADER = styles.HINT | styles.BOLD | styles.WRAP | {"font_size": 9, "valign": "bottom"}
UNUSED = {"font_color": "#7B848D"}
UNUSED_INPUT = UNUSED | {"bg_color": "#F1F3F5", "border": 1, "border_color": styles.RULE}

Rectangle = tuple[int, int, int, int]  # Top, left, bottom, right.


class Field(NamedTuple):
    """What a cell takes. Its validation stops bad typing; its message also catches what is pasted."""

    validation: dict[str, Any]
    style: Style


def _between(least: float, most: float, advice: str, style: Style) -> Field:
    rule = {"validate": "decimal", "criteria": "between", "minimum": least, "maximum": most, "error_message": advice}
    return Field(rule, style)


def text(longest: int) -> Field:
    advice = f"Type up to {longest} characters."
    return Field({"validate": "length", "criteria": "<=", "value": longest, "error_message": advice}, styles.AS_TYPED)


def choice(choices: Iterable[str]) -> Field:
    advice = "Choose from the list: click the arrow beside the cell."
    return Field({"validate": "list", "source": list(map(str, choices)), "error_message": advice}, styles.AS_TYPED)


def listed(workings: Workings, name: str, longest: int) -> Field:
    """A list that follows the pathway. Anything else can be typed, and is judged by the cell's message."""
    part, defined = workings.part(f"form.{name}", 1 + longest), f"ListOf{name.title().replace(' ', '')}"
    if defined.casefold() not in part.sheet.book.names:
        part.define(defined)
    source = f"=OFFSET({defined},1,0,INDEX({defined},1),1)"
    return Field({"validate": "list", "source": source, "show_error": False}, styles.AS_TYPED)


_PERCENT = {"num_format": "0.0#####%"}
COUNT = _between(0, LARGEST_COUNT, "Type a number of people: for 75% of 80, type 60.", styles.PLAIN)
NUMBER = _between(-1e15, 1e15, "Type a number, with no unit.", styles.PLAIN)
PERCENTAGE = _between(0, 1, "Type a percentage from 0% to 100%, such as 81%.", _PERCENT)
# These two also take text: "1 in 10,000", and what an LR_ formula gives.
FREQUENCY = Field(text(30).validation, _PERCENT)
RATIO = Field(text(255).validation, styles.PLAIN | styles.SHRINK)
DAY = Field(
    {"validate": "date", "criteria": ">=", "value": date(1990, 1, 1), "error_message": "Type a date."}, styles.DATE
)


def restyle(sheet: Sheet, area: Rectangle, condition: str, style: Style) -> None:
    """Lay a style over cells while a condition holds."""
    rule = {"type": "formula", "criteria": "=" + condition, "format": sheet.book.style(style)}
    sheet.conditional_format(*area, rule)


def restyle_by(sheet: Sheet, area: Rectangle, name: str, looks: dict[str, Style]) -> None:
    """Style each row by the word in its row of a named column."""
    for word, style in looks.items():
        restyle(sheet, area, f'INDEX({name},ROW()-{area[0]})="{word}"', style)


def heading(sheet: Sheet, row: int, title: str, columns: range, height: float = ROW_HEIGHT) -> None:
    for column in columns:
        sheet.put(row, column, title if column == columns[0] else None, styles.HEADING)
    sheet.set_row(row, height)


def link(sheet: Sheet, row: int, column: int, target: str, label: str = "") -> None:
    look = sheet.book.style(styles.TEXT, {"font_color": styles.ACCENT, "underline": 1})
    sheet.write_url(row, column, f"internal:'{target}'!A1", look, label or f"Go to the {target} sheet")


def name_the_patient(sheet: Sheet, workings: Workings) -> None:
    """Under the title, and so on every page that the sheet prints."""
    sheet.formula(1, 0, workings.part("form.who").shown(), styles.TEXT)
    sheet.repeat_rows(0, 1)


def print_only(sheet: Sheet, area: InputArea, rows: int, right: int, what: str, top: int = 0) -> None:
    """A form that is mostly empty would waste a dozen pages, and a print area cannot follow the cells in Calc."""
    sheet.print_area(top, 0, area.top + rows - 1, right)
    if rows < area.height:
        sheet.set_footer(f"&L&9This prints {what}. For any below, select them and print the selection.")


class InputForm:
    """Draws one area of inputs. Rows and columns count from the area's corner."""

    def __init__(self, sheet: Sheet, area: InputArea, values: Inputs, messages: Part | None = None) -> None:
        self.sheet, self.area, self.values, self.messages = sheet, area, values, messages
        self.message_column = area.left + area.width
        self._last_filled_row = -1
        sheet.define(area.name, area.top, area.left, area.height, area.width)

    def colour_messages(self) -> None:
        """What is wrong is red; what is only still to do is not."""
        top, column = self.area.top, self.message_column
        for tone, colour in ((Tone.WRONG, styles.ALERT), (Tone.TO_DO, styles.ACCENT)):
            is_so = f'EXACT(LEFT({xl_rowcol_to_cell(top, column)},2),"{MARKS[tone]}")'
            restyle(self.sheet, (top, column, top + self.area.height - 1, column), is_so, {"font_color": colour})

    def heading(self, row: int, title: str) -> None:
        heading(self.sheet, self.area.top + row, title, range(self.message_column + 1))

    def row(self, row: int, label: str | None, *, has_message: bool = True) -> None:
        at = self.area.top + row
        self.sheet.set_row(at, ROW_HEIGHT)
        if label:
            self.sheet.put(at, 0, label, LABEL)
        if self.messages and has_message:
            self.sheet.formula(
                at, self.message_column, self.messages.shown(row), styles.HINT, styles.WRAP, styles.INDENT
            )

    def input(
        self, row: int, column: int, field: Field, default: object = None, *style: Style, height: int = 1
    ) -> None:
        top, left = self.area.top + row, self.area.left + column
        for down in range(height):
            value = self.values.get(address(self.area, row + down, column), default)
            if value != default:
                self._last_filled_row = max(self._last_filled_row, row + down)
            plain = str(value) if isinstance(value, str) else value
            self.sheet.put(top + down, left, plain, styles.INPUT, styles.LEFT, SMALL, field.style, *style)
        # With no prompt: Calc would put it over the message that says what to mend.
        self.sheet.data_validation(top, left, top + height - 1, left, field.validation)

    def table(self, columns: Iterable[Field], *style: Style) -> None:
        """Inputs all over the area. Their borders are laid over them, so that Calc skips the page while it is empty."""
        area = self.area
        for column, field in enumerate(columns):
            self.input(0, column, field, None, *style, {"border": 0}, height=area.height)
        whole = area.top, area.left, area.top + area.height - 1, area.left + area.width - 1
        restyle(self.sheet, whole, "TRUE", {"border": 1, "border_color": INPUT_BORDER})
        self.sheet.repeat_rows(0, area.top - 1)

    def ask(self, row: int, label: str, field: Field, default: object = None, *style: Style) -> None:
        self.row(row, label)
        self.input(row, 0, field, default, *style)

    def is_one_of(self, row: int, choices: Iterable[str]) -> str:
        """The condition that a row's list holds one of these."""
        cell = xl_rowcol_to_cell(self.area.top + row, self.area.left, row_abs=True, col_abs=True)
        return f"""OR({",".join(f'{cell}="{each}"' for each in choices)})"""

    def grey_out(self, rows: range, columns: range, condition: str, style: Style = UNUSED_INPUT) -> None:
        """Column -1 holds the labels."""
        top, left = self.area.top, self.area.left
        restyle(self.sheet, (top + rows[0], left + columns[0], top + rows[-1], left + columns[-1]), condition, style)

    def blocks_in_use(self, height: int) -> int:
        """How many blocks of that height there are, up to the last that holds more than its defaults."""
        return (self._last_filled_row + height) // height
