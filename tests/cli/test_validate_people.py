"""`posttest validate` on a row for each person: yes/no tests, scores, subgroups and comparisons."""

import re

import pytest

from tests.support.tables import numbers, posttest, records, results, text_file

CELLS = "True positives", "False negatives", "False positives", "True negatives"
ILL = "--status", "ill", "--condition", "yes"
HIGH = *ILL, "--direction", "high"
TWO_SCORES = "a,b,ill,site\n1,9,no,North\n2,7,no,South\n3,8,yes,north\n4,2,no,South\n5,3,yes,South\n6,1,yes,\n"


@pytest.fixture(autouse=True)
def wide_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "250")


def column_file(folder, with_it, without, heading="x"):
    rows = [
        f"{value},{status}" for status, values in (("yes", with_it), ("no", without)) for value in values.split("|")
    ]
    return text_file(folder, "\n".join([f"{heading},ill", *rows]))


def tables(*arguments):
    return [numbers(row, *CELLS) for row in results("validate", *arguments)]


def correct(*arguments):
    return [numbers(row, "True positives", "True negatives") for row in results("validate", *arguments)]


def printed(*arguments):
    return [re.split(r"\s{2,}", line.strip()) for line in posttest("validate", *arguments).stdout.splitlines()]


@pytest.mark.parametrize(
    ("with_it", "without", "options"),
    [
        ("Positive|pos|NEGATIVE", "neg|Not detected|", ()),
        ("1|1.0|0", "0|0|NA", ()),
        ("+|+|-", "-|-|not done", ()),
        ("2|2|1", "1|1|", ("--positive", "2")),
        ("0|0|1", "1|1|", ("--positive", "0")),
        ("fail|fail|pass", "pass|pass|", ("--positive", "FAIL")),
        (
            "4|5|2",
            "1|2|",
            ("--positive", "4", "--positive", "x=5", "--positive", "x=4", "--negative=1", "--negative=2"),
        ),
        ("abnormal|abnormal|normal", "normal|Normal|", ("--negative", "normal")),
    ],
)
def test_results_are_counted_in_any_clear_coding(tmp_path, with_it, without, options):
    assert tables(column_file(tmp_path, with_it, without), "--test", "x", *ILL, *options) == [[2, 1, 0, 2]]


@pytest.mark.parametrize(
    ("with_it", "without", "options", "advice"),
    [
        ("2|2", "1|1", (), "--positive"),
        ("fail|fail", "pass|fail", (), "--positive"),
        ("pos|weak", "neg|neg", (), "--positive"),
        ("pos|weak", "neg|neg", ("--positive", "pos"), "--negative"),
        ("pos|pos", "neg|neg", ("--positive", "psoitive"), "spelling"),
        ("pos|pos", "neg|neg", ("--positive", "pos", "--negative", "pos"), "the same result"),
        ("|", "|", (), "x"),
    ],
)
def test_an_unclear_coding_is_asked_about(tmp_path, with_it, without, options, advice):
    path = column_file(tmp_path, with_it, without)
    assert advice in posttest("validate", path, "--test", "x", *ILL, *options, fails=True).stderr


def test_indeterminate_results_are_counted_apart_with_the_best_and_worst_case(tmp_path):
    arguments = column_file(tmp_path, "pos|pos|neg|equivocal|failed|", "neg|neg|pos|Invalid"), "--test", "x", *ILL
    assert tables(*arguments) == [[2, 1, 1, 2], [4, 1, 1, 3], [2, 3, 2, 2]]
    assert ["x", "2 of 5 (40.0%)", "1 of 4 (25.0%)"] in printed(*arguments)


def test_an_unknown_status_is_missing(tmp_path):
    text = "Score,Status\n21,yes\n19,Y\n28,Unknown\n26,Unknown\n"
    options = "--condition", "yes", "--direction", "low", "--cutoff", "25"
    assert (
        "Nobody is known to be without" in posttest("validate", text_file(tmp_path, text), *options, fails=True).stderr
    )
    assert correct(text_file(tmp_path, text + "27,no\n29,N"), *options) == [[2, 2]]


def test_infinite_scores_and_scores_past_a_limit_keep_their_places(tmp_path):
    path = column_file(tmp_path, "1.8|0.9|Inf|Inf", "0.4|1.1|2.5")
    assert correct(path, "--score", "x", *HIGH, "--cutoff", "1.5") == [[3, 2]]
    path = column_file(tmp_path, ">100|100|<5|60", "<5|3|5|<2|70")
    assert correct(path, "--score", "x", *HIGH, "--cutoff", "5", "--cutoff", "100") == [[3, 3], [2, 5]]
    assert [row["Cut-off"] for row in results("validate", path, "--score", "x", *HIGH)] == [
        "5",
        "60",
        "70",
        "100",
        ">100",
    ]
    # Of 20 pairs, 14 are in order and 3 are tied.
    assert any(line[-2:][:1] and line[-2:][0].startswith("0.78 (") for line in printed(path, "--score", "x", *HIGH))
    for option in ("--cutoff=4", "--cutoff=101", "--bands=4,50"):
        assert "either side" in posttest("validate", path, "--score", "x", *HIGH, option, fails=True).stderr


def test_at_most_a_limit_may_be_that_limit(tmp_path):
    arguments = column_file(tmp_path, "<=5|6", "7|8"), "--score", "x", *ILL, "--cutoff", "5", "--direction"
    assert correct(*arguments, "low") == [[1, 2]]
    assert "either side" in posttest("validate", *arguments, "high", fails=True).stderr


@pytest.mark.parametrize("cutoff", ["6.5", "6.5%"])
def test_a_cutoff_is_in_the_units_that_the_user_sees(tmp_path, cutoff):
    assert correct(column_file(tmp_path, "7.1%", "5.2%|6.0%"), "--score", "x", *HIGH, "--cutoff", cutoff) == [[1, 2]]


@pytest.mark.parametrize("directions", [("high", "low"), ("high", "B=low"), ("b=<=", "a=>=")])
def test_each_score_has_its_own_direction_and_cutoff(tmp_path, directions):
    options = *(f"--direction={each}" for each in directions), "--cutoff", "a=3", "--cutoff", "b=3"
    arguments = text_file(tmp_path, TWO_SCORES), "--score", "a", "--score", "b", *ILL, *options
    assert tables(*arguments) == [[3, 0, 1, 2], [2, 1, 1, 2]]
    assert ["a \u2265 3 minus b \u2264 3", "Sensitivity", "3", "1", "0"] in [line[:5] for line in printed(*arguments)]


def test_subgroups_share_out_everyone(tmp_path):
    rows = results("validate", text_file(tmp_path, TWO_SCORES), "--score", "a", *HIGH, "--by", "site", "--cutoff", "4")
    assert {row["Subgroup"]: numbers(row, *CELLS) for row in rows} == {
        "": [2, 1, 1, 2],
        "North": [0, 1, 0, 1],
        "South": [1, 0, 1, 1],
        "site: (empty)": [1, 0, 0, 0],
    }


@pytest.mark.parametrize(
    ("direction", "expected"),
    [
        (
            "high",
            [
                ["Below 2", "1 (25%)", "2 (50%)"],
                ["2 to below 4", "1 (25%)", "2 (50%)"],
                ["4 or more", "2 (50%)", "0 (0%)"],
            ],
        ),
        (
            "low",
            [
                ["2 or less", "2 (50%)", "3 (75%)"],
                ["Above 2, up to 4", "1 (25%)", "1 (25%)"],
                ["Above 4", "1 (25%)", "0 (0%)"],
            ],
        ),
    ],
)
def test_a_score_on_a_bands_edge_goes_to_the_more_positive_side(tmp_path, direction, expected):
    lines = printed(
        column_file(tmp_path, "1|2|4|5", "0|1|2|3"), "--score=x", *ILL, "--direction", direction, "--bands=2,4"
    )
    bands = [line for line in lines if line[0] in [row[0] for row in expected]]
    assert [line[:3] for line in bands] == expected
    assert bands[0][3].startswith({"high": "0.50 (", "low": "0.67 ("}[direction])
    assert bands[2][3].startswith("infinite (")


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        (("--score=a", "--score=A", *HIGH), "named twice"),
        (("--score=a", "--score=b", *ILL, "--direction=a=high"), '"b"'),
        (("--score=a", *HIGH, "--direction=low"), "high or low"),
        (("--score=a", *HIGH, "--bands=0,1,0,3"), "rising order"),
        (("--score=a", *HIGH, "--cutoff=c=1"), "not a number"),
        (("--score=a", *HIGH, "--pool"), "--pool is for"),
        (("--score=a", *HIGH, "--positive=1"), "--test"),
    ],
)
def test_options_that_do_not_fit_say_why(tmp_path, options, advice):
    assert advice in posttest("validate", text_file(tmp_path, TWO_SCORES), *options, fails=True).stderr


def test_cass(shared_data):
    arguments = shared_data / "testCompareR_cass.csv", "--test=exercise", "--test=cp", "--status=angio", "--condition=1"
    assert [table[:2] for table in tables(*arguments)] == [[502, 106], [554, 54]]
    assert ["exercise minus cp", "Sensitivity", "608", "29", "81", "-8.6 (-12.0 to -5.3)", "<0.001"] in printed(
        *arguments
    )


def test_asah_agrees_with_proc(shared_data):
    options = (
        "--score=wfns",
        "--score=s100b",
        "--score=ndka",
        "--status=outcome",
        "--condition=Poor",
        "--direction=high",
    )
    lines = printed(shared_data / "pROC_aSAH.csv", *options)
    for peer in records((shared_data / "peers" / "pROC_aSAH_auc.csv").read_text()):
        text = "{:.{n}f} ({:.{n}f} to {:.{n}f})".format(
            *numbers(peer, "auc", "lower", "upper"), n=3 if peer["minus"] else 2
        )
        if peer["minus"]:
            assert [f"{peer['score']} minus {peer['minus']}", "113", text, f"{float(peer['p']):.2g}"] in lines
        else:
            assert [peer["score"], "41", "72", text, f"\u2265 {peer['youden_cutoff']}"] in lines


@pytest.mark.parametrize("option", ["--negative", "--positive"])
def test_failed_beside_passed_is_not_taken_for_indeterminate(tmp_path, option):
    path = column_file(tmp_path, "failed|failed|passed", "passed|passed")
    assert "Say which" in posttest("validate", path, "--test=x", *ILL, option, "passed", fails=True).stderr
    assert tables(path, "--test=x", *ILL, "--negative=passed", "--positive=failed") == [[2, 1, 0, 2]]


def test_a_score_that_runs_against_a_shared_direction_is_asked_about(tmp_path):
    rows = "".join(f"{n + 9 * (n % 2)},{n - 15 * (n % 2)},{'yes' if n % 2 else 'no'}\n" for n in range(20))
    given = "validate", text_file(tmp_path, "a,b,ill\n" + rows), "--score=a", "--score=b", *HIGH
    assert '--direction "b=low"' in posttest(*given, fails=True).stderr
    assert "worse than chance" not in posttest(*given, "--direction=b=low").output
    assert "b does worse than chance" in posttest(*given, "--direction=b=high").stderr


def test_a_test_that_is_read_the_wrong_way_round_is_pointed_out(tmp_path):
    given = "validate", column_file(tmp_path, "2|2|1", "1|1"), "--test=x", *ILL
    assert "x does worse than chance" in posttest(*given, "--positive=1").stderr
    assert "worse than chance" not in posttest(*given, "--positive=2").stderr


def test_an_unclear_status_is_named(tmp_path):
    path = text_file(tmp_path, "x,ill\npos,yes\nneg,no\npos,Borderline\n")
    assert '"Borderline" counts as unknown' in posttest("validate", path, "--test=x", *ILL).stderr


@pytest.mark.parametrize("options", [("--test=x", *ILL), ("--score=x", *HIGH)])
def test_people_in_several_rows_are_pointed_out(tmp_path, options):
    for last, is_said in (("a", True), ("c", False)):
        path = text_file(tmp_path, f"Patient,x,ill\na,1,yes\nb,0,no\n,1,no\n,0,no\n{last},1,yes\n")
        assert ("in 1 of 5 rows" in posttest("validate", path, *options).stderr) == is_said


def test_a_score_that_never_varies_has_no_interval(tmp_path):
    assert ["x", "3", "2", "0.50", "\u2265 5"] in printed(column_file(tmp_path, "5|5|5", "5|5"), "--score=x", *HIGH)


def test_subgroups_of_one_column_are_named_alike(tmp_path):
    path = text_file(tmp_path, "x,ill,ward\npos,yes,A\nneg,no,A\npos,yes,Annex\nneg,no,Annex\n")
    assert {"x, ward: A", "x, ward: Annex"} <= {row[0] for row in printed(path, "--test=x", *ILL, "--by=ward")}


def test_it_says_what_a_csv_file_lacks(tmp_path):
    given = "validate", column_file(tmp_path, "1|1|0", "0|0"), *ILL, "--csv"
    assert "The CSV holds only" in posttest(*given, "--score=x", "--direction=high").stderr
    assert "The CSV holds only" not in posttest(*given, "--test=x").stderr


@pytest.mark.parametrize(("lowest_case", "is_said"), [(19, True), (21, False), (5, False)])
def test_an_interval_that_one_overlap_makes_too_narrow_is_pointed_out(tmp_path, lowest_case, is_said):
    path = column_file(tmp_path, *("|".join(str(start + n) for n in range(20)) for start in (lowest_case, 1)))
    shown = " ".join(posttest("validate", path, "--score=x", *HIGH).stdout.split())
    assert ("has a lower limit of 0.83" in shown) == is_said
