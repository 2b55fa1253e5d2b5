"""Every kind of workbook that users get from us, or have from a release: what returns its bytes, by a name."""

import functools
import tempfile
from pathlib import Path

from click.testing import CliRunner

from posttest.cli import main
from posttest.workbooks import SHIPPED

ROOT = Path(__file__).parents[2]
ONE_TEST = "--sensitivity 60/80 --specificity 135/150"
# Made-up tables: the headings, and row `i`.
RATES = "Clinic,Met,Total,Target", lambda i: f"C{i},{40 + i % 7},50,>=90%"
RESULTS = "Patient,Result,Base rate", lambda i: f"P{i},{('positive', 'negative')[i % 2]},{5 + i % 9}%"
ANSWERS = "Ward,Date,Seen", lambda i: f"Ward {i % 3},2024-{1 + i % 12:02}-15,{('Yes', 'No', 'Yes', 'N/A')[i % 7 % 4]}"
STUDIES = "Study,Group,tp,fn,fp,tn", lambda i: f"S{i},{'ab'[i % 2]},{40 + i % 7 * 5},{3 + i % 5},{5 + i % 11},80"
TOTALS = "Study,tp,n_with,tn,n_without", lambda i: f"S{i},{40 + i % 7},50,{70 + i % 9},80"
SCORES = "score,status", lambda i: f"{i % 20},{'yes' if i % 20 + i % 7 > 14 else 'no'}"
PEOPLE = "swab,pcr,status", lambda i: ",".join(("no", "yes")[i % 20 + i % n > 14] for n in (3, 5, 7))


def written(table, rows, command):
    @functools.cache
    def content():
        headings, row = table
        with tempfile.TemporaryDirectory() as folder:
            source, output = Path(folder, "in.csv"), Path(folder, "out.xlsx")
            source.write_text("\n".join([headings, *map(row, range(rows))]))
            result = CliRunner().invoke(
                main, [*command.split(), str(source), "-o", str(output)], catch_exceptions=False
            )
            assert result.exit_code == 0, result.output
            return output.read_bytes()

    return content


# Too long for a formula in each row.
LARGE = {
    "large-rates.xlsx": written(RATES, 1001, "audit"),
    "large-patients.xlsx": written(RESULTS, 1001, f"audit {ONE_TEST}"),
    "large-studies.xlsx": written(STUDIES, 201, "validate --base-rate cohort"),
    "large-totals.xlsx": written(TOTALS, 201, "validate --base-rate 10/100"),
    "large-scores.xlsx": written(SCORES, 2001, "validate --condition yes --direction high"),
}
FILLED = {
    "answers.xlsx": written(ANSWERS, 60, "audit --by Ward --over Date --target >=90%"),
    "rates.xlsx": written(RATES, 12, "audit"),
    "patients.xlsx": written(RESULTS, 6, f"audit {ONE_TEST}"),
    "pooled.xlsx": written(STUDIES, 10, "validate --pool --by Group --base-rate 3%"),
    "scores.xlsx": written(SCORES, 60, "validate --condition yes --direction high --cutoff 12 --bands 8,14"),
    "people.xlsx": written(PEOPLE, 60, "validate --test swab --test pcr --status status --condition yes"),
}
CURRENT = {name: (ROOT / "workbooks" / name).read_bytes for name in SHIPPED if name.endswith(".xlsx")} | FILLED | LARGE
RELEASED = {f"{path.parent.name}/{path.name}": path.read_bytes for path in sorted(ROOT.glob("tests/released/*/*.xlsx"))}
WORKBOOKS = CURRENT | RELEASED
