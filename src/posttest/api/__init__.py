"""A function for each formula, written by `python -m tests.support.api_source`."""

from posttest.api.calls import Cells, InputError, Result, call

__all__ = [
    "InputError",
    "Result",
    "beta_ci",
    "beta_from_ci",
    "cutoff_table",
    "diag_table",
    "diff_ci",
    "elicit_beta",
    "elicit_bound",
    "funnel_table",
    "lr_band",
    "lr_combine",
    "lr_elsewhere",
    "lr_from_ci",
    "lr_neg",
    "lr_pooled",
    "lr_pos",
    "lr_range",
    "pool_table",
    "ptp_above",
    "ptp_lr",
    "ptp_lr_above",
    "ptp_neg",
    "ptp_pos",
    "ptp_range",
    "ptp_series",
    "ptp_series_above",
    "roc_auc",
    "target_verdict",
]


def ptp_pos(
    true_positives: Cells,
    n_with: Cells,
    true_negatives: Cells,
    n_without: Cells,
    base_cases: Cells,
    base_total: Cells = None,
    level: Cells = None,
    sides: Cells = None,
    output: Cells = None,
    method: Cells = None,
) -> Result:
    """The probability that the condition is PRESENT after a positive result, with its credible interval.

    Args:
        true_positives: Sensitivity: how many people with the condition tested positive. Or, with n_with left empty, a
            known value (10%) or a distribution such as "beta(3, 39)".
        n_with: How many people with the condition were tested. Leave empty if true_positives is not a count.
        true_negatives: Specificity: how many people without the condition tested negative. Or, with n_without left
            empty, a known value (10%) or a distribution such as "beta(3, 39)".
        n_without: How many people without the condition were tested. Leave empty if true_negatives is not a count.
        base_cases: Base rate: how many people like this patient had the condition. Or, with base_total left empty, a
            known value (10%) or a distribution such as "beta(3, 39)".
        base_total: How many people were in the base-rate study. Leave empty if base_cases is not a count.
        level: The interval's level, from 50% to 99.9%. Default 95%.
        sides: "two-sided" (default), "lower" for a lower limit only, or "upper" for an upper limit only.
        output: Names separated by commas, a column each. Default "estimate,lower,upper". Also text, short, problem,
            median, q25, q75, sd, mean, present, absent.
        method: How counts become a distribution: "crawford" (default: no prior, unless successes or failures are below
            1), "jeffreys" or "uniform".
    """
    return call("PTP_POS", locals())


def ptp_neg(
    true_positives: Cells,
    n_with: Cells,
    true_negatives: Cells,
    n_without: Cells,
    base_cases: Cells,
    base_total: Cells = None,
    level: Cells = None,
    sides: Cells = None,
    output: Cells = None,
    method: Cells = None,
) -> Result:
    """The probability that the condition is ABSENT after a negative result, with its credible interval. For the
    probability that it is present all the same, add "present" to output.

    Args:
        true_positives: Sensitivity: how many people with the condition tested positive. Or, with n_with left empty, a
            known value (10%) or a distribution such as "beta(3, 39)".
        n_with: How many people with the condition were tested. Leave empty if true_positives is not a count.
        true_negatives: Specificity: how many people without the condition tested negative. Or, with n_without left
            empty, a known value (10%) or a distribution such as "beta(3, 39)".
        n_without: How many people without the condition were tested. Leave empty if true_negatives is not a count.
        base_cases: Base rate: how many people like this patient had the condition. Or, with base_total left empty, a
            known value (10%) or a distribution such as "beta(3, 39)".
        base_total: How many people were in the base-rate study. Leave empty if base_cases is not a count.
        level: The interval's level, from 50% to 99.9%. Default 95%.
        sides: "two-sided" (default), "lower" for a lower limit only, or "upper" for an upper limit only.
        output: Names separated by commas, a column each. Default "estimate,lower,upper". Also text, short, problem,
            median, q25, q75, sd, mean, present, absent.
        method: How counts become a distribution: "crawford" (default: no prior, unless successes or failures are below
            1), "jeffreys" or "uniform".
    """
    return call("PTP_NEG", locals())


def ptp_above(
    threshold: Cells,
    result: Cells,
    true_positives: Cells,
    n_with: Cells,
    true_negatives: Cells,
    n_without: Cells,
    base_cases: Cells,
    base_total: Cells = None,
    output: Cells = None,
    method: Cells = None,
) -> Result:
    """The chance that the probability of the condition is above a threshold, after a positive or negative result.

    Args:
        threshold: The probability to compare with, such as a treatment threshold of 20%.
        result: The test's result: "positive" or "negative" (also pos, neg, + or -).
        true_positives: Sensitivity: how many people with the condition tested positive. Or, with n_with left empty, a
            known value (10%) or a distribution such as "beta(3, 39)".
        n_with: How many people with the condition were tested. Leave empty if true_positives is not a count.
        true_negatives: Specificity: how many people without the condition tested negative. Or, with n_without left
            empty, a known value (10%) or a distribution such as "beta(3, 39)".
        n_without: How many people without the condition were tested. Leave empty if true_negatives is not a count.
        base_cases: Base rate: how many people like this patient had the condition. Or, with base_total left empty, a
            known value (10%) or a distribution such as "beta(3, 39)".
        base_total: How many people were in the base-rate study. Leave empty if base_cases is not a count.
        output: Names separated by commas, a column each. Default "estimate". Also text, problem, present, absent.
        method: How counts become a distribution: "crawford" (default: no prior, unless successes or failures are below
            1), "jeffreys" or "uniform".
    """
    return call("PTP_ABOVE", locals())


def ptp_lr(
    ratio: Cells,
    base_cases: Cells,
    base_total: Cells = None,
    level: Cells = None,
    sides: Cells = None,
    output: Cells = None,
    method: Cells = None,
) -> Result:
    """The probability that the condition is PRESENT after a result with this likelihood ratio: its median and credible
    interval.

    Args:
        ratio: A likelihood ratio: a number that is known exactly, or the "distribution" of any LR_ formula but
            LR_RANGE.
        base_cases: Base rate: how many people like this patient had the condition. Or, with base_total left empty, a
            known value (10%) or a distribution such as "beta(3, 39)".
        base_total: How many people were in the base-rate study. Leave empty if base_cases is not a count.
        level: The interval's level, from 50% to 99.9%. Default 95%.
        sides: "two-sided" (default), "lower" for a lower limit only, or "upper" for an upper limit only.
        output: Names separated by commas, a column each. Default "estimate,lower,upper". Also text, short, problem,
            median, q25, q75, sd, mean, present, absent.
        method: How counts become a distribution: "crawford" (default: no prior, unless successes or failures are below
            1), "jeffreys" or "uniform".
    """
    return call("PTP_LR", locals())


def ptp_lr_above(
    threshold: Cells,
    ratio: Cells,
    base_cases: Cells,
    base_total: Cells = None,
    output: Cells = None,
    method: Cells = None,
) -> Result:
    """The chance that the probability of the condition is above a threshold, after a result with this likelihood ratio.

    Args:
        threshold: The probability to compare with, such as a treatment threshold of 20%.
        ratio: A likelihood ratio: a number that is known exactly, or the "distribution" of any LR_ formula but
            LR_RANGE.
        base_cases: Base rate: how many people like this patient had the condition. Or, with base_total left empty, a
            known value (10%) or a distribution such as "beta(3, 39)".
        base_total: How many people were in the base-rate study. Leave empty if base_cases is not a count.
        output: Names separated by commas, a column each. Default "estimate". Also text, problem, present, absent.
        method: How counts become a distribution: "crawford" (default: no prior, unless successes or failures are below
            1), "jeffreys" or "uniform".
    """
    return call("PTP_LR_ABOVE", locals())


def beta_ci(
    successes: Cells,
    total: Cells = None,
    level: Cells = None,
    sides: Cells = None,
    output: Cells = None,
    method: Cells = None,
) -> Result:
    """One probability, such as a sensitivity or a base rate, with its credible interval.

    Args:
        successes: How many had the outcome. Or, with total left empty, a known value (10%) or a distribution such as
            "beta(3, 39)".
        total: Out of how many. Leave empty if successes is not a count.
        level: The interval's level, from 50% to 99.9%. Default 95%.
        sides: "two-sided" (default), "lower" for a lower limit only, or "upper" for an upper limit only.
        output: Names separated by commas, a column each. Default "estimate,lower,upper". Also text, short, problem,
            median, q25, q75, sd, mean, mode, a, b, n, distribution.
        method: How counts become a distribution: "crawford" (default: no prior, unless successes or failures are below
            1), "jeffreys" or "uniform". Or a confidence interval for a proportion: "exact" (Clopper-Pearson) or
            "wilson".
    """
    return call("BETA_CI", locals())


def elicit_beta(
    mode: Cells,
    sd: Cells,
    output: Cells = None,
) -> Result:
    """Your opinion of a probability, from its most likely value and SD, as a distribution for the other formulas.

    Args:
        mode: The most likely value, such as 5%.
        sd: How unsure you are, as a standard deviation such as 3.9%.
        output: Names separated by commas, a column each. Default "distribution". Also estimate, lower, upper, text,
            short, problem, median, q25, q75, sd, mean, mode, a, b, n.
    """
    return call("ELICIT_BETA", locals())


def elicit_bound(
    mode: Cells,
    bound: Cells,
    certainty: Cells,
    output: Cells = None,
) -> Result:
    """Your opinion of a probability, such as "most likely 10%, and 95% sure that it is below 30%", as a distribution
    for the other formulas.

    Args:
        mode: The most likely value, such as 5%.
        bound: A value above or below the most likely one, such as 30%.
        certainty: How sure you are that the truth is on the mode's side of the bound.
        output: Names separated by commas, a column each. Default "distribution". Also estimate, lower, upper, text,
            short, problem, median, q25, q75, sd, mean, mode, a, b, n.
    """
    return call("ELICIT_BOUND", locals())


def beta_from_ci(
    estimate: Cells,
    lower: Cells,
    upper: Cells,
    level: Cells = None,
    output: Cells = None,
) -> Result:
    """A published figure such as "81% (78 to 84)", as a distribution for the other formulas.

    Args:
        estimate: The published estimate, such as 81%.
        lower: The lower limit of its two-sided interval.
        upper: The upper limit of its two-sided interval.
        level: The interval's level, from 50% to 99.9%. Default 95%.
        output: Names separated by commas, a column each. Default "distribution". Also estimate, lower, upper, text,
            short, problem, median, q25, q75, sd, mean, mode, a, b, n.
    """
    return call("BETA_FROM_CI", locals())


def lr_pos(
    true_positives: Cells,
    n_with: Cells,
    true_negatives: Cells,
    n_without: Cells = None,
    level: Cells = None,
    sides: Cells = None,
    output: Cells = None,
    method: Cells = None,
) -> Result:
    """The likelihood ratio of a positive result, sensitivity / (1 - specificity): its median and credible interval.

    Args:
        true_positives: Sensitivity: how many people with the condition tested positive. Or, with n_with left empty, a
            known value (10%) or a distribution such as "beta(3, 39)".
        n_with: How many people with the condition were tested. Leave empty if true_positives is not a count.
        true_negatives: Specificity: how many people without the condition tested negative. Or, with n_without left
            empty, a known value (10%) or a distribution such as "beta(3, 39)".
        n_without: How many people without the condition were tested. Leave empty if true_negatives is not a count.
        level: The interval's level, from 50% to 99.9%. Default 95%.
        sides: "two-sided" (default), "lower" for a lower limit only, or "upper" for an upper limit only.
        output: Names separated by commas, a column each. Default "estimate,lower,upper". Also text, short, problem,
            median, q25, q75, distribution.
        method: How counts become a distribution: "crawford" (default: no prior, unless successes or failures are below
            1), "jeffreys" or "uniform".
    """
    return call("LR_POS", locals())


def lr_neg(
    true_positives: Cells,
    n_with: Cells,
    true_negatives: Cells,
    n_without: Cells = None,
    level: Cells = None,
    sides: Cells = None,
    output: Cells = None,
    method: Cells = None,
) -> Result:
    """The likelihood ratio of a negative result, (1 - sensitivity) / specificity: its median and credible interval.

    Args:
        true_positives: Sensitivity: how many people with the condition tested positive. Or, with n_with left empty, a
            known value (10%) or a distribution such as "beta(3, 39)".
        n_with: How many people with the condition were tested. Leave empty if true_positives is not a count.
        true_negatives: Specificity: how many people without the condition tested negative. Or, with n_without left
            empty, a known value (10%) or a distribution such as "beta(3, 39)".
        n_without: How many people without the condition were tested. Leave empty if true_negatives is not a count.
        level: The interval's level, from 50% to 99.9%. Default 95%.
        sides: "two-sided" (default), "lower" for a lower limit only, or "upper" for an upper limit only.
        output: Names separated by commas, a column each. Default "estimate,lower,upper". Also text, short, problem,
            median, q25, q75, distribution.
        method: How counts become a distribution: "crawford" (default: no prior, unless successes or failures are below
            1), "jeffreys" or "uniform".
    """
    return call("LR_NEG", locals())


def lr_band(
    with_in_band: Cells,
    n_with: Cells,
    without_in_band: Cells,
    n_without: Cells = None,
    level: Cells = None,
    sides: Cells = None,
    output: Cells = None,
    method: Cells = None,
) -> Result:
    """The likelihood ratio of one level of a test that has several: its median and credible interval.

    Args:
        with_in_band: How many people with the condition had a result at this level. Or, with n_with left empty, a known
            value (10%) or a distribution such as "beta(3, 39)".
        n_with: How many people with the condition were tested. Leave empty if with_in_band is not a count.
        without_in_band: How many people without the condition had a result at this level. Or, with n_without left
            empty, a known value (10%) or a distribution such as "beta(3, 39)".
        n_without: How many people without the condition were tested. Leave empty if without_in_band is not a count.
        level: The interval's level, from 50% to 99.9%. Default 95%.
        sides: "two-sided" (default), "lower" for a lower limit only, or "upper" for an upper limit only.
        output: Names separated by commas, a column each. Default "estimate,lower,upper". Also text, short, problem,
            median, q25, q75, distribution.
        method: How counts become a distribution: "crawford" (default: no prior, unless successes or failures are below
            1), "jeffreys" or "uniform".
    """
    return call("LR_BAND", locals())


def lr_from_ci(
    estimate: Cells,
    lower: Cells,
    upper: Cells,
    level: Cells = None,
    output: Cells = None,
) -> Result:
    """A published likelihood ratio such as "20 (13 to 30)", as a distribution for the other formulas.

    Args:
        estimate: The published likelihood ratio, such as 20.
        lower: The lower limit of its two-sided interval. It may be printed as 0.
        upper: The upper limit of its two-sided interval.
        level: The interval's level, from 50% to 99.9%. Default 95%.
        output: Names separated by commas, a column each. Default "distribution". Also estimate, lower, upper, text,
            short, problem, median, q25, q75.
    """
    return call("LR_FROM_CI", locals())


def lr_elsewhere(
    ratio: Cells,
    source: Cells,
    level: Cells = None,
    sides: Cells = None,
    output: Cells = None,
) -> Result:
    """A likelihood ratio that was measured on other patients, widened for use on yours, as a distribution for the other
    formulas.

    Args:
        ratio: A likelihood ratio: a number that is known exactly, or the "distribution" of any LR_ formula but
            LR_RANGE.
        source: "study" if the ratio comes from one study, or "review" if it is the pooled figure of a meta-analysis.
        level: The interval's level, from 50% to 99.9%. Default 95%.
        sides: "two-sided" (default), "lower" for a lower limit only, or "upper" for an upper limit only.
        output: Names separated by commas, a column each. Default "distribution". Also estimate, lower, upper, text,
            short, problem, median, q25, q75.
    """
    return call("LR_ELSEWHERE", locals())


def lr_combine(
    ratios: Cells,
    overlap: Cells,
    groups: Cells = None,
    level: Cells = None,
    sides: Cells = None,
    output: Cells = None,
) -> Result:
    """One likelihood ratio for several results of one patient, allowing for their overlap, as a distribution for the
    other formulas.

    Args:
        ratios: A column with the likelihood ratio of each of up to 24 results. Empty cells are skipped.
        overlap: How far related tests pick up the same thing: "independent", or a number strictly between 0 and 1 such
            as 0.5. It has no default, because treating related tests as independent overstates the evidence.
        groups: A column with a label for each test. Only tests with the same label overlap. Empty labels form one
            group, so by default all tests overlap.
        level: The interval's level, from 50% to 99.9%. Default 95%.
        sides: "two-sided" (default), "lower" for a lower limit only, or "upper" for an upper limit only.
        output: Names separated by commas, a column each. Default "distribution". Also estimate, lower, upper, text,
            short, problem, median, q25, q75.
    """
    return call("LR_COMBINE", locals())


def ptp_series(
    results: Cells,
    overlap: Cells,
    true_positives: Cells,
    n_with: Cells,
    true_negatives: Cells,
    n_without: Cells,
    base_cases: Cells,
    base_total: Cells = None,
    level: Cells = None,
    sides: Cells = None,
    output: Cells = None,
    method: Cells = None,
    groups: Cells = None,
) -> Result:
    """A row for each of a patient's tests: the probability that the condition is PRESENT after that test and those
    above it. The tests' results and counts are columns; the base rate is one value.

    Args:
        results: A column with each test's result: "positive" or "negative".
        overlap: How far related tests pick up the same thing: "independent", or a number strictly between 0 and 1 such
            as 0.5. It has no default, because treating related tests as independent overstates the evidence.
        true_positives: Sensitivity: how many people with the condition tested positive. Or, with n_with left empty, a
            known value (10%) or a distribution such as "beta(3, 39)".
        n_with: How many people with the condition were tested. Leave empty if true_positives is not a count.
        true_negatives: Specificity: how many people without the condition tested negative. Or, with n_without left
            empty, a known value (10%) or a distribution such as "beta(3, 39)".
        n_without: How many people without the condition were tested. Leave empty if true_negatives is not a count.
        base_cases: Base rate: how many people like this patient had the condition. Or, with base_total left empty, a
            known value (10%) or a distribution such as "beta(3, 39)".
        base_total: How many people were in the base-rate study. Leave empty if base_cases is not a count.
        level: The interval's level, from 50% to 99.9%. Default 95%.
        sides: "two-sided" (default), "lower" for a lower limit only, or "upper" for an upper limit only.
        output: Names separated by commas, a column each. Default "estimate,lower,upper". Also text, short, problem,
            median, q25, q75, sd, mean, present, absent.
        method: How counts become a distribution: "crawford" (default: no prior, unless successes or failures are below
            1), "jeffreys" or "uniform".
        groups: A column with a label for each test. Only tests with the same label overlap. Empty labels form one
            group, so by default all tests overlap.
    """
    return call("PTP_SERIES", locals())


def ptp_series_above(
    threshold: Cells,
    results: Cells,
    overlap: Cells,
    true_positives: Cells,
    n_with: Cells,
    true_negatives: Cells,
    n_without: Cells,
    base_cases: Cells,
    base_total: Cells = None,
    output: Cells = None,
    method: Cells = None,
    groups: Cells = None,
) -> Result:
    """The chance that the probability of the condition is above a threshold, after the last of several tests.

    Args:
        threshold: The probability to compare with, such as a treatment threshold of 20%.
        results: A column with each test's result: "positive" or "negative".
        overlap: How far related tests pick up the same thing: "independent", or a number strictly between 0 and 1 such
            as 0.5. It has no default, because treating related tests as independent overstates the evidence.
        true_positives: Sensitivity: how many people with the condition tested positive. Or, with n_with left empty, a
            known value (10%) or a distribution such as "beta(3, 39)".
        n_with: How many people with the condition were tested. Leave empty if true_positives is not a count.
        true_negatives: Specificity: how many people without the condition tested negative. Or, with n_without left
            empty, a known value (10%) or a distribution such as "beta(3, 39)".
        n_without: How many people without the condition were tested. Leave empty if true_negatives is not a count.
        base_cases: Base rate: how many people like this patient had the condition. Or, with base_total left empty, a
            known value (10%) or a distribution such as "beta(3, 39)".
        base_total: How many people were in the base-rate study. Leave empty if base_cases is not a count.
        output: Names separated by commas, a column each. Default "estimate". Also text, problem, present, absent.
        method: How counts become a distribution: "crawford" (default: no prior, unless successes or failures are below
            1), "jeffreys" or "uniform".
        groups: A column with a label for each test. Only tests with the same label overlap. Empty labels form one
            group, so by default all tests overlap.
    """
    return call("PTP_SERIES_ABOVE", locals())


def lr_pooled(
    result: Cells,
    tp: Cells,
    fn: Cells,
    fp: Cells,
    tn: Cells,
    scope: Cells = None,
    level: Cells = None,
    sides: Cells = None,
    output: Cells = None,
) -> Result:
    """The likelihood ratio of a result, from 2 to 500 studies of the test: its median and credible interval.

    Args:
        result: The test's result: "positive" or "negative" (also pos, neg, + or -).
        tp: A column with a row for each study. True positives: had the condition and tested positive.
        fn: A column with a row for each study. False negatives: had the condition but tested negative.
        fp: A column with a row for each study. False positives: did not have the condition but tested positive.
        tn: A column with a row for each study. True negatives: did not have the condition and tested negative.
        scope: "new setting" (default) for the ratio to expect in your patients, or "average" for the average study.
        level: The interval's level, from 50% to 99.9%. Default 95%.
        sides: "two-sided" (default), "lower" for a lower limit only, or "upper" for an upper limit only.
        output: Names separated by commas, a column each. Default "estimate,lower,upper". Also text, short, problem,
            median, q25, q75, distribution.
    """
    return call("LR_POOLED", locals())


def pool_table(
    tp: Cells,
    fn: Cells,
    fp: Cells,
    tn: Cells,
    level: Cells = None,
    output: Cells = None,
    method: Cells = None,
) -> Result:
    """A labelled table of a test's pooled sensitivity, specificity, likelihood ratios and odds ratio, each with its
    interval and its interval for a new setting, and how much the studies differ.

    Args:
        tp: A column with a row for each study. True positives: had the condition and tested positive.
        fn: A column with a row for each study. False negatives: had the condition but tested negative.
        fp: A column with a row for each study. False positives: did not have the condition but tested positive.
        tn: A column with a row for each study. True negatives: did not have the condition and tested negative.
        level: The interval's level, from 50% to 99.9%. Default 95%.
        output: Names separated by commas, a column each. Default "estimate,lower,upper,new_lower,new_upper". Also text,
            short, new_short, problem; and measures, such as sensitivity, lr_pos or correlation, to get only those.
        method: "bayes" (default), or "ml" for maximum likelihood with Wald limits, as Cochrane reviews have.
    """
    return call("POOL_TABLE", locals())


def ptp_range(
    pretest_low: Cells,
    pretest_high: Cells,
    lr_low: Cells,
    lr_high: Cells,
    output: Cells = None,
) -> Result:
    """The lowest and highest probability that the condition is PRESENT, from a range of pre-test probabilities and a
    range of likelihood ratios.

    Args:
        pretest_low: The lowest pre-test probability.
        pretest_high: The highest pre-test probability.
        lr_low: The lowest likelihood ratio of the result.
        lr_high: The highest likelihood ratio of the result.
        output: Names separated by commas, a column each. Default "lower,upper". Also text, problem, present, absent.
    """
    return call("PTP_RANGE", locals())


def lr_range(
    result: Cells,
    sens_low: Cells,
    sens_high: Cells,
    spec_low: Cells,
    spec_high: Cells,
    output: Cells = None,
) -> Result:
    """The lowest and highest likelihood ratio of a result, from ranges of sensitivity and specificity.

    Args:
        result: The test's result: "positive" or "negative" (also pos, neg, + or -).
        sens_low: The lowest sensitivity.
        sens_high: The highest sensitivity.
        spec_low: The lowest specificity.
        spec_high: The highest specificity.
        output: Names separated by commas, a column each. Default "lower,upper". Also text, problem.
    """
    return call("LR_RANGE", locals())


def diag_table(
    tp: Cells,
    fn: Cells,
    fp: Cells,
    tn: Cells,
    base_cases: Cells = None,
    base_total: Cells = None,
    level: Cells = None,
    output: Cells = None,
    method: Cells = None,
) -> Result:
    """A labelled table of a test's sensitivity, specificity, likelihood ratios, odds ratio and Youden's J, with
    intervals. With a base rate, also its predictive values and accuracy.

    Args:
        tp: True positives: had the condition and tested positive.
        fn: False negatives: had the condition but tested negative.
        fp: False positives: did not have the condition but tested positive.
        tn: True negatives: did not have the condition and tested negative.
        base_cases: The base rate for predictive values: a count, a known value (10%) or a distribution. Or "cohort" to
            use the table's own share of cases, which is wrong for a case-control study.
        base_total: How many people were in the base-rate study. Leave empty if base_cases is not a count.
        level: The interval's level, from 50% to 99.9%. Default 95%.
        output: Names separated by commas, a column each. Default "estimate,lower,upper". Also text, short, problem,
            median, q25, q75, sd, sensitivity, specificity, lr_pos, lr_neg, dor, youden, ppv, npv, accuracy.
        method: How counts become a distribution: "crawford" (default: no prior, unless successes or failures are below
            1), "jeffreys" or "uniform". Or a confidence interval for a proportion: "exact" (Clopper-Pearson) or
            "wilson".
    """
    return call("DIAG_TABLE", locals())


def cutoff_table(
    scores: Cells,
    status: Cells,
    condition_label: Cells,
    direction: Cells,
    output: Cells = None,
    cutoffs: Cells = None,
) -> Result:
    """From patients' raw scores, a row for each cut-off: the cut-off, true positives, n with, true negatives and n
    without, ready for the other formulas.

    Args:
        scores: A column with each patient's score.
        status: A column with each patient's true state, in two values such as "ill" and "well".
        condition_label: The value of status that means the condition is present.
        direction: ">=" if high scores are positive, or "<=" if low ones are.
        output: Names separated by commas, a column each. Default
            "cutoff,true_positives,n_with,true_negatives,n_without". Also dropped, problem.
        cutoffs: The cut-offs to use. Default: every distinct score, lowest first.
    """
    return call("CUTOFF_TABLE", locals())


def roc_auc(
    scores: Cells,
    status: Cells,
    condition_label: Cells,
    direction: Cells,
    level: Cells = None,
    output: Cells = None,
) -> Result:
    """From patients' raw scores, the area under the ROC curve, with DeLong's confidence interval.

    Args:
        scores: A column with each patient's score.
        status: A column with each patient's true state, in two values such as "ill" and "well".
        condition_label: The value of status that means the condition is present.
        direction: ">=" if high scores are positive, or "<=" if low ones are.
        level: The interval's level, from 50% to 99.9%. Default 95%.
        output: Names separated by commas, a column each. Default "estimate,lower,upper". Also text, short, problem.
    """
    return call("ROC_AUC", locals())


def diff_ci(
    successes_1: Cells,
    total_1: Cells,
    successes_2: Cells,
    total_2: Cells,
    level: Cells = None,
    output: Cells = None,
) -> Result:
    """The first share minus the second, such as a re-audit's change, with Newcombe's confidence interval.

    Args:
        successes_1: How many of the first group had the outcome.
        total_1: How many are in the first group.
        successes_2: How many of the second group had the outcome.
        total_2: How many are in the second group.
        level: The interval's level, from 50% to 99.9%. Default 95%.
        output: Names separated by commas, a column each. Default "estimate,lower,upper". Also text, short, problem.
    """
    return call("DIFF_CI", locals())


def funnel_table(
    successes: Cells,
    totals: Cells,
    level: Cells = None,
    output: Cells = None,
) -> Result:
    """A row for each unit: the share of all units, and the limits for a unit of its size, widened where units differ by
    more than chance.

    Args:
        successes: A column with how many had the outcome in each unit, such as a ward.
        totals: A column with each unit's total. Rows that are empty, or 0 of 0, are skipped.
        level: The limits' level, from 50% to 99.9%. Default 99.8%.
        output: Names separated by commas, a column each. Default "centre,lower,upper". Also verdict, dispersion, text,
            problem.
    """
    return call("FUNNEL_TABLE", locals())


def target_verdict(
    target: Cells,
    lower: Cells,
    upper: Cells,
    observed: Cells = None,
    output: Cells = None,
) -> Result:
    """Whether a target is met, missed or not yet clear. It is met or missed only if the whole interval is.

    Args:
        target: Such as ">=90%" or "<5%", or a bare 90%.
        lower: The interval's lower limit.
        upper: Its upper limit.
        observed: The observed share. With it, 50 of 50 is never short of 100%, though a credible interval is.
        output: Names separated by commas, a column each. Default "verdict". Also share, urgency, problem.
    """
    return call("TARGET_VERDICT", locals())
