import pytest

from posttest.hosts.embedded import Doubt, evaluate


def test_keeps_the_shape_of_a_result():
    assert evaluate('=BETA_CI({35;10},50,,,"estimate,n")') == [pytest.approx([0.7, 50]), pytest.approx([0.2, 50])]


def test_takes_any_letter_case_spaces_and_no_equals_sign():
    assert evaluate(' beta_ci( 35, 50, , , "estimate" ) ') == [[pytest.approx(0.7)]]


def test_an_omitted_argument_is_not_a_zero():
    assert evaluate('=BETA_CI(,50,,,"estimate")') == [["#VALUE!"]]


def test_a_nested_error_keeps_the_reason_that_names_its_cause():
    (inner,), (outer, *_) = (
        evaluate("=ELICIT_BETA(5,3.9)")[0],
        evaluate("=PTP_POS(60,80,135,150,ELICIT_BETA(5,3.9))")[0],
    )
    assert "5%" in inner.reason
    assert (outer, outer.reason) == (inner, inner.reason)


@pytest.mark.parametrize(
    ("formula", "advice"),
    [
        ("=BETA_CI(35,50", "brackets"),
        ("=BETA_CI(35;50)", "commas"),
        ("", "complete formula"),
        ("=BETA_CI(A1,50)", "A1 has no value"),
        ("=BETA_CI(35,50,0.9,lower)", "double quotes"),
    ],
)
def test_refuses_what_it_cannot_read(formula, advice):
    with pytest.raises(ValueError, match=advice):
        evaluate(formula)


@pytest.mark.parametrize(
    ("formula", "use"),
    [
        ('RIGHT({"ab";"cd"},1)', "RIGHT"),
        ("IFERROR(PTP_POSITIVE(1),0)", "PTP_POSITIVE"),
        ("IF(TRUE,,1)", "left out"),
        ('SUMPRODUCT(--isnumber({1;2;"x"}))', "SUMPRODUCT"),
        ("IFERROR(ROUND(2*(BETA_CI(35,50)),2),0)", "several values"),
        ('IFERROR("1/2/2020"+1,0)', "text as a number"),
        ("ABS(" * 50 + "1" + "/1)" * 50, "very long"),
    ],
)
def test_doubts_what_it_cannot_vouch_for_even_behind_iferror(formula, use):
    with pytest.raises(Doubt, match=use):
        evaluate(formula)


def test_a_doubt_is_forgotten_by_the_next_formula():
    with pytest.raises(Doubt):
        evaluate('"a"<"b"')
    assert evaluate('ROUND(BETA_CI(35,50,,,"lower"),2)&LEFT("a:{}",SUM({2,0;2,0}))') == [["0.57a:{}"]]
