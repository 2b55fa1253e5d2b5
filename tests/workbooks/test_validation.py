"""The validation template, example and filled workbooks, used as a researcher would."""

from pathlib import Path

import openpyxl
import pytest

import posttest as formulas
from posttest.formulas.patient_form.layout import AccuracyForm, Source
from posttest.workbooks import patient, validation
from posttest.workbooks.patient import inputs
from tests.support.calc import shared_calc
from tests.support.tables import (
    assert_recalculates_to_what_it_stores,
    opened_in_calc,
    posttest,
    results,
    sheet_records,
    stored,
    text_file,
)

PEOPLE = [["a", 1, "well"], ["b", 2, "ill"], ["c", 2, "well"], ["d", 3.5, "ill"], ["e", "refused", "ill"]]
STUDIES = [["A", 60, 20, 15, 135], ["B", 19, 0, 9, 22], ["C", 33, 14, 4, 96], ["D", 80, 9, 41, 150]]
REVIEW = "Study,Kit type,TP,FN,FP,TN\n" + "".join(
    f"{name}{kit},{kit},{tp + more},{fn},{fp},{tn}\n"
    for name, tp, fn, fp, tn in STUDIES
    for kit, more in ((1, 0), (2, 99))
)
SCORES = "Score,Status\n" + "".join(f"{score},{'ill' if score % 3 and score > 4 else 'well'}\n" for score in range(12))
ILL = "--condition", "ill", "--direction", "high"
RELEASED = Path(__file__).parents[1] / "released" / "format-1" / "validation-example.xlsx"


@pytest.fixture
def template(tmp_path):
    with opened_in_calc(validation.template, tmp_path) as book:
        yield book


@pytest.mark.host
def test_predictive_values_appear_with_a_base_rate(template):
    template.set("Studies!A5", [["Crawford", 60, 20, 15, 135]])
    assert sheet_records(template.sheet("Studies"))[0]["PPV with interval"] == ""
    assert template.get("Forest plot!A7:B7") == [["Crawford", "75% (64 to 84)"]]
    template.set("Base_rate", [[10], [100]])
    assert sheet_records(template.sheet("Studies"))[0]["PPV with interval"] == "45% (26 to 65)"


@pytest.mark.host
def test_typed_scores_give_cutoffs_once_condition_and_direction_are_stated(template):
    template.set("Scores!A5", PEOPLE)
    for setting, value, asked in (("Condition", "ill", "the condition"), ("Direction", ">=", "the direction")):
        assert asked in template.get("Cut-offs!A3")
        assert template.get("Cut-offs!B5") == ""
        template.set(setting, value)
    assert template.get("Cut-offs!A5:E8") == [[1, 2, 2, 0, 2], [2, 2, 2, 1, 2], [3.5, 1, 2, 2, 2], [""] * 5]
    assert template.get("ROC curve!L5:M9") == [[1, 1], [1, 1], [0.5, 1], [0, 0.5], [0, 0]]
    assert "4 of these 5" in template.get("Scores!A2")
    template.set("Scores!C5", "unsure")
    assert "unsure" in template.get("Cut-offs!A3")
    assert template.get("Cut-offs!B5") == ""


@pytest.mark.host
def test_a_score_beyond_a_limit_stops_the_table_until_it_is_a_number(template):
    template.set("Scores!A5", [*PEOPLE, ["f", "<1", "well"]])
    template.set("Condition", [["ill"], [">="]])
    assert "would bias" in template.get("Cut-offs!A3")
    assert (template.get("Cut-offs!B6"), template.get("Scores!D10")[:15]) == ("", "This is a limit")
    template.set("Scores!B10", 0.9)
    assert template.get("Cut-offs!A6:E6") == [[1, 2, 2, 1, 3]]


@pytest.mark.host
def test_it_says_so_when_there_are_more_cutoffs_than_rows(template):
    template.set("Scores!B5", [[score, "ill" if score % 2 else "well"] for score in range(301)])
    template.set("Condition", [["ill"], [">="]])
    assert "do not fit" in template.get("Cut-offs!A3")


def labelled(rows):
    """The first row with each label."""
    return {row[0]: row[1:4] for row in reversed(rows)}


def pooled_text(studies, output, method="bayes"):
    return formulas.pool_table(*list(zip(*studies, strict=True))[1:], output=output, method=method)[0]


@pytest.mark.host
def test_the_template_pools_only_when_asked_and_then_follows_the_studies(template):
    template.set("Studies!A5", [*STUDIES, ["Faulty", 5, "?", 3, 3], ["Total", 192, 43, 69, 403]])
    assert labelled(template.sheet("Pooled"))["Sensitivity"] == [""] * 3
    for method in ("bayes", "ml"):
        template.set("Pooling_method", method)
        shown = labelled(template.sheet("Pooled"))
        assert (shown["Studies"][0], shown["LR+"][0]) == (4, pooled_text(STUDIES, "lr_pos,short", method))
    template.set("Studies!B5", 10)
    assert labelled(template.sheet("Pooled"))["Sensitivity"][0] != shown["Sensitivity"][0]


@pytest.mark.host
def test_the_area_and_best_cutoff_follow_the_scores(template):
    template.set("Scores!A5", [*PEOPLE, ["f", 9, "Unknown"]])
    template.set("Condition", [["ill"], [">="]])
    assert template.get("ROC curve!A3").startswith("Score, n = 4: AUC 0.88 (")
    assert ">= 2: chosen on these people" in template.get("ROC curve!A4")


@pytest.mark.host
def test_subgroups_are_pooled_apart_and_follow_their_labels(tmp_path):
    posttest("validate", text_file(tmp_path, REVIEW), "--pool", "--by", "kit type", "-o", tmp_path / "out.xlsx")
    with shared_calc().open(tmp_path / "out.xlsx") as book:
        assert_recalculates_to_what_it_stores(tmp_path / "out.xlsx", book.sheet)
        assert labelled(book.sheet("Pooled"))["LR-"][0] == pooled_text(STUDIES, "lr_neg,short")
        book.set("Studies!B5", 2)
        assert [row[1] for row in book.sheet("Pooled") if row[0] == "Studies"] == [3, 5]


@pytest.mark.slow
@pytest.mark.parametrize("edition", [(), ("--values",)])
def test_a_pooled_workbook_gives_ratios_for_a_patient_and_is_read_back(tmp_path, edition):
    path, out, options = text_file(tmp_path, REVIEW), tmp_path / "out.xlsx", ("--pool", "--by", "Kit type")
    posttest("validate", path, *options, *edition, "-o", out)
    sheets = stored(out)
    after = formulas.ptp_lr(sheet_records(sheets["Studies"])[0]["LR- for a pathway"], 10, 100)
    assert after[1:] == pytest.approx(formulas.ptp_neg(60, 80, 135, 150, 10, 100, output="present")[1:], abs=5e-4)
    [pooled] = formulas.lr_pooled("positive", *list(zip(*STUDIES, strict=True))[1:], output="distribution")
    assert labelled(sheets["Pooled"])["LR+"][2] == pooled
    assert results("validate", out) == results("validate", path, *options)


@pytest.mark.slow
def test_chosen_cutoffs_leave_the_curve_whole(tmp_path):
    out = tmp_path / "out.xlsx"
    posttest("validate", text_file(tmp_path, SCORES), *ILL, "--cutoff", "5", "--bands", "5,8", "-o", out)
    sheets = stored(out)
    assert len(sheet_records(sheets["Cut-offs"])) == 1
    assert len({tuple(row[11:13]) for row in sheets["ROC curve"][4:]}) == 13
    assert formulas.ptp_lr(next(row[4] for row in sheets["Summary"] if row[0] == "8 or more"), 0.5).estimate > 0.5


@pytest.mark.slow
def test_the_workbook_of_several_tests_holds_counts_and_no_persons_row(tmp_path):
    path = text_file(tmp_path, "Name,A,B,Ill\nAnn,pos,4,yes\nBo,neg,2,no\nCy,neg,3,yes\nDi,pos,1,no")
    options = "--test", "A", "--score", "B", "--status", "Ill", "--condition", "yes", "--direction", "high"
    posttest("validate", path, *options, "-o", tmp_path / "out.xlsx")
    sheets = stored(tmp_path / "out.xlsx")
    assert [row[1:5] for row in sheets["Tests"][4:6]] == [[1, 1, 1, 1], [2, 0, 0, 2]]
    assert "optimistic" in sheets["Tests"][5][0]
    assert "Ann" not in str(sheets)


@pytest.mark.parametrize(("sheet", "size"), [("Studies", 6), ("Scores", 14)])
def test_a_released_workbook_is_read_back_with_its_own_settings(sheet, size):
    rows = results("validate", RELEASED, "--sheet", sheet)
    shown = sheet_records(stored(RELEASED)["Studies" if sheet == "Studies" else "Cut-offs"])[:size]
    assert [float(row["PPV"]) for row in rows] == pytest.approx([row["PPV"] for row in shown], abs=1e-3)
    assert [float(row["Sensitivity"]) for row in rows] == pytest.approx([row["Sensitivity"] for row in shown])
    assert not [heading for heading in rows[0] if "posttest" in heading or "exists" in heading]


@pytest.mark.slow
def test_ratios_pasted_into_a_pathway_give_the_next_patients_probability(tmp_path):
    posttest("validate", text_file(tmp_path, REVIEW), "--pool", "--by", "Kit type", "-o", tmp_path / "out.xlsx")
    pooled = labelled(stored(tmp_path / "out.xlsx")["Pooled"])
    levels = [(name, None, pooled[row][2], None, None) for name, row in (("Positive", "LR+"), ("Negative", "LR-"))]
    test = inputs.diagnostic_test(1, AccuracyForm.RATIOS, name="Kit", levels=levels, origin=Source.OURS)
    cells = inputs.group(1, cases=10, total=100) | test | inputs.patient("Positive")
    (tmp_path / "patient.xlsx").write_bytes(patient.filled(cells))
    lower, upper = (f"{limit:.1%}" for limit in formulas.ptp_lr(pooled["LR+"][2], 10, 100)[1:])
    shown = posttest("show", tmp_path / "patient.xlsx").stdout
    assert lower in shown and upper in shown


def large_workbook(folder, *options):
    people = "".join(f"{n * 37 % 1500 / 8 + 40 * (n % 3 == 0)},{'well' if n % 3 else 'ill'}\n" for n in range(2100))
    posttest("validate", text_file(folder, "Score,Status\n" + people), *options, "-o", folder / "out.xlsx")
    return folder / "out.xlsx"


@pytest.mark.host
@pytest.mark.parametrize("options", [("--direction=high", "--cutoff=90.5", "--cutoff=120"), ("--direction=low",)])
def test_a_large_workbooks_curve_and_area_follow_the_scores(tmp_path, options):
    path = large_workbook(tmp_path, "--condition=ill", *options)
    before = stored(path)["ROC curve"]
    with shared_calc().open(path) as book:
        assert_recalculates_to_what_it_stores(path, book.sheet)
        book.set("Scores!A5", [[300.0]] * 600)
        after = book.sheet("ROC curve")
    people = stored(path)["Scores"][4:]
    scores, statuses = [300.0] * 600 + [row[0] for row in people[600:]], [row[1] for row in people]
    direction = ">=" if "--direction=high" in options else "<="
    [area] = formulas.roc_auc(scores, statuses, "ill", direction, output="short")
    assert after[2][0] == f"Score, n = 2100: AUC {area}." != before[2][0]
    counts = formulas.cutoff_table(scores, statuses, "ill", direction, cutoffs=before[300][19])
    assert after[301][12] == pytest.approx(counts.true_positives / 700) != before[301][12]


@pytest.mark.slow
@pytest.mark.parametrize("headings", ["Score,Status", "crp,culture"])
def test_people_added_below_a_workbooks_scores_count_when_it_is_given_back(tmp_path, headings):
    out, (score, status) = tmp_path / "out.xlsx", headings.split(",")
    named = "--score", score, "--status", status
    posttest("validate", text_file(tmp_path, SCORES.replace("Score,Status", headings)), *named, *ILL, "-o", out)
    book = openpyxl.load_workbook(out, data_only=True)
    book["Scores"]["A17"], book["Scores"]["B17"] = 14, "ill"
    book.save(out)
    if score == "crp":
        assert 'Sheet "Scores"' in posttest("validate", out, fails=True).stderr
    rows = results("validate", out, *named * (score == "crp"))
    assert (rows[-1]["Cut-off"], rows[-1]["With the condition"]) == ("14", "6")
