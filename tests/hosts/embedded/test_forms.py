"""Each form that we vouch for, on awkward values: the embedded engine gives what real Calc gives, or is in doubt."""

import itertools
import random
from collections import defaultdict

import pytest
import xlsxwriter

from posttest.hosts.embedded import Workbook, forms
from posttest.hosts.embedded.forms import FORMS
from posttest.hosts.embedded.operations import ON_EACH
from tests.hosts.embedded.agreement import agree
from tests.support.calc import ErrorValue, shared_calc

pytestmark = pytest.mark.host

NUMBERS = [0, 1, 2, 3, 10, -1, 0.1, 0.5, 2.5, -2.5, 1.005, 2.675, -0.004, 57, 2020, 45000.7, 1234567.891, 1e-7, 1e21]
NOISY = ["=1-0.9", "=0.57*100", "=0.1+0.2", "=0.3", "=1/3"]
TEXTS = [
    "a",
    "A",
    "pos",
    " b  c ",
    "é😀ß",
    "a\tb",
    "a\nb",
    "5",
    " 5",
    "5%",
    "<5",
    "1,5",
    "2020-01-02",
    "true",
    "p*",
    "a?",
    "~",
]
OTHERS = [None, '=""', True, False, "=1/0", "=NA()"]
VALUES = [*NUMBERS, *NOISY, *TEXTS, *OTHERS]
CELLS = [f"Values!A{row}" for row in range(1, len(VALUES) + 1)]
TYPED = ["0", "1", "2", "0.5", '""', '"a"', '"5"', "TRUE"]
# In the columns from B on.
COLUMNS = [
    [3, 1, 2, 2, 0.5],
    ["pos", "POS", "positive", " pos", "a"],
    [1, "a", None, '=""', "5"],
    [None] * 5,
    [0, True, False, 2, "true"],
    [2, "=NA()", "a", 1, None],
]
RANGES = [*(f"Values!{c}1:{c}5" for c in "BCDEFG"), "Values!B1:D1", "Values!B1:C2"]
ARRAYS = ["{1;2;3;4;5}", '{1,"a"}', "BETA_CI(35,50)", "Values!B1:B5*2", '--(Values!C1:C5="pos")', "Values!B1:B5>1"]
OPERATORS = [name for name in ON_EACH if name not in FORMS]
TRIES = 120
BLOCK = 5  # The rows that an array formula fills.


def candidates(takes):
    if takes is forms.RANGE:
        return RANGES
    usual = (
        [repr(min(takes.bounds[1], max(takes.bounds[0], 0) + more)) for more in (0, 1, 2, 7)] * 16
        if takes.bounds
        else []
    )
    if takes in (forms.TEXT, forms.SOME_TEXT, forms.WORD):
        usual = [CELLS[VALUES.index(text)] for text in TEXTS] * 2
    if takes is forms.NUMBER:
        usual = ["1", "2", "3", "0.5"] * 8
    many = (RANGES + ARRAYS) * (1 if takes.is_single or takes is forms.BRANCH else 4)
    return CELLS + TYPED + usual + many


def calls(name, rng):
    form = FORMS[name]
    counts = range(len(form.arguments) - form.optional, len(form.arguments) + 1 + 2 * form.repeats)
    if list(counts) == [1]:
        return [f"{name}({argument})" for argument in candidates(form.arguments[0])]
    arguments = (form.takes(rng.choice(counts)) for _ in range(TRIES))
    return [f"{name}({','.join(rng.choice(candidates(each)) for each in takes)})" for takes in arguments]


def nested(rng, depth):
    if depth == 0 or rng.random() < 0.2:
        return rng.choice(CELLS + TYPED)
    if rng.random() < 0.4:
        return f"({nested(rng, depth - 1)}{rng.choice(OPERATORS)}{nested(rng, depth - 1)})"
    name = rng.choice([name for name in FORMS if name != "NOW"] + ["IF", "IFERROR"] * 6)
    arguments = (
        rng.choice(candidates(takes)) if rng.random() < 0.4 or takes is forms.RANGE else nested(rng, depth - 1)
        for takes in FORMS[name].arguments
    )
    return f"{name}({','.join(arguments)})"


def formulas(seed=1):
    """(what it tries, formula, whether it is an array formula)."""
    rng = random.Random(seed)
    by_name = {name: calls(name, rng) for name in FORMS} | {"NOW": ["ISNUMBER(NOW())", "0*NOW()"]}
    by_name["RANK"] += [f"RANK({cell},Values!A1:A{len(NUMBERS)},0)" for cell in CELLS[: len(NUMBERS)]]
    by_name["INDEX"] += [f"SUM(INDEX(Values!B1:D5,{r},{c}))" for r, c in itertools.product((0, 2, 6), (0, 1, 3, 4))]
    by_name["DATE"] += ["DATE(9999,12,31)", "DATE(2023,2,31)"]
    by_name["numbers as text"] = [f'{digits}E{power}&""' for digits in (1, -1.25, 1 / 3) for power in range(-16, 17)]
    noisy = [CELLS[VALUES.index(value)] for value in (*NOISY, 0.1, 57)]
    for sign in OPERATORS:
        pairs = [rng.choices(CELLS + TYPED + RANGES + ARRAYS, k=2) for _ in range(TRIES)]
        if sign in "^&":  # Over a range, Calc 7.4 loses errors here: it gives 1 for {1;2}^NA().
            pairs = [(a, b) for a, b in pairs if not {a, b} & {*RANGES, *ARRAYS} or {a, b} <= {*RANGES[:2], "2"}]
            pairs += [(RANGES[0], "2"), (RANGES[0], RANGES[0])]
        by_name[sign] = [f"({a}){sign}({b})" for a, b in [*pairs, *itertools.product(noisy, noisy)]]
    by_name["signs"] = [pattern.format(cell) for cell in CELLS for pattern in ("-{}", "+{}", "{}%", "-{}^2", "2^{}^2")]
    by_name["nested"] = [nested(rng, 3) for _ in range(6 * TRIES)]
    for name, texts in by_name.items():
        for text in dict.fromkeys(texts):
            yield name, text, False
            if any(many in text for many in RANGES + ARRAYS):
                yield name, text, True


def write(path, tried):
    with xlsxwriter.Workbook(path) as book:
        sheet, values = book.add_worksheet("Tries"), book.add_worksheet("Values")
        for column, cells in enumerate([VALUES, *COLUMNS]):
            values.write_column(0, column, cells)
        for row, (_, text, is_array) in enumerate(tried):
            if is_array:
                sheet.write_array_formula(row * BLOCK, 0, (row + 1) * BLOCK - 1, 0, "=" + text)
            else:
                sheet.write_formula(row * BLOCK, 0, "=" + text)


def compared(path, tried):
    """For each name, its formulas that are vouched for, each with any cell in which the hosts differ."""
    write(path, tried)
    ours = Workbook(path.read_bytes(), vouched_only=True)
    doubted = {each.area.top // BLOCK for each in ours.doubted()}
    with shared_calc().open(path) as book:
        pairs = [(mine[0], theirs[0]) for mine, theirs in zip(ours.rows("Tries"), book.sheet("Tries"), strict=True)]
    found = defaultdict(dict)
    for row, (name, text, is_array) in enumerate(tried):
        if row not in doubted:
            cells = pairs[row * BLOCK : (row + 1) * BLOCK]
            found[name][text, is_array] = [pair for pair in cells if not agree(*pair, ErrorValue)]
    return found


@pytest.fixture(scope="module")
def vouched(tmp_path_factory):
    return compared(tmp_path_factory.mktemp("forms") / "forms.xlsx", list(formulas()))


@pytest.mark.parametrize("name", [*FORMS, *OPERATORS, "signs", "numbers as text", "nested"])
def test_agrees_with_calc(name, vouched):
    assert len(vouched[name]) >= (10 if name not in FORMS or FORMS[name].arguments else 1)
    assert {formula: differences for formula, differences in vouched[name].items() if differences} == {}
