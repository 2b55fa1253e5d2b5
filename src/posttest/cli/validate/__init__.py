"""`posttest validate`: a test's accuracy, from a row for each person or from a review's 2x2 tables."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from posttest.analyses.settings import COHORT
from posttest.analyses.validation.people import EVERY_COLUMN, read_study
from posttest.analyses.validation.review import POOL_METHODS, Pooling, labelled_by_study, review_of
from posttest.analyses.validation.scores import PEOPLE, SCORES, SCORES_SHEET, is_our_workbook_of_scores
from posttest.analyses.validation.studies import DEFAULTS, STUDIES, Studies, without_spare_rows
from posttest.cli.tables.delivery import destination, say_what_was_read
from posttest.cli.tables.options import Pair, Request, probability, table_options
from posttest.cli.validate.delivery import deliver_review, deliver_study
from posttest.cli.validate.plan import Texts, plan_of
from posttest.reading import Finder, status_code


def _base_rate(context: click.Context, option: click.Parameter, text: str | None) -> Pair | None:
    return (COHORT, "") if text and text.strip().lower() == COHORT else probability(context, option, text)


@click.command()
@table_options
@click.option(
    "--base-rate",
    metavar="10/100|3%|cohort",
    callback=_base_rate,
    help="Adds predictive values at this base rate. cohort takes each table's own.",
)
@click.option("--by", metavar="NAME", multiple=True, help="The column of subgroups.")
@click.option(
    "--figures",
    metavar="FOLDER",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write each figure there, as SVG and as PNG at 300 dpi.",
)
@click.option("--status", metavar="NAME", help="The column that says who has the condition.")
@click.option("--condition", metavar="VALUE", help="The status that means the condition is present.")
@click.option("--test", "tests", metavar="NAME", multiple=True, help="A column of positive and negative results.")
@click.option("--positive", metavar="VALUE", multiple=True, help="A result that is positive, where that is unclear.")
@click.option("--negative", metavar="VALUE", multiple=True, help="One that is negative. Others are then indeterminate.")
@click.option("--score", "scores", metavar="NAME", multiple=True, help="A column of raw scores.")
@click.option(
    "--direction",
    "directions",
    metavar="high|low",
    multiple=True,
    help="Which scores point to the condition. A score at the cut-off is positive.",
)
@click.option("--cutoff", "cutoffs", metavar="NUMBER", multiple=True, help="A cut-off to show in the table.")
@click.option("--bands", metavar="0.1,0.3", multiple=True, help="Adds a likelihood ratio for each band of scores.")
@click.option("--pool", is_flag=True, help="Pool the studies of each test, by the bivariate model.")
@click.option(
    "--pool-method",
    type=click.Choice(POOL_METHODS, case_sensitive=False),
    help="ml is maximum likelihood, as Cochrane reviews use. [default: bayes]",
)
@click.option("--pool-all", is_flag=True, help="Pool all rows together, even those of different tests or subgroups.")
def validate(
    base_rate: Pair | None,
    by: Texts,
    figures: Path | None,
    status: str | None,
    condition: str | None,
    pool: bool,
    pool_method: str | None,
    pool_all: bool,
    **given: Any,
) -> None:
    """Give a test's accuracy, compare tests, or pool studies.

    IN is a CSV file or a workbook, with a row for each person, or with a 2x2 table in each row (columns TP, FN, FP
    and TN, or counts with their totals). Intervals are exact unless you give another --method.

    Repeat --test or --score to compare several. --positive, --negative, --direction, --cutoff and --bands can be
    repeated too, and can name one column, as in --cutoff mmse=24.

    \b
      posttest validate people.csv --test swab --test pcr --status culture --condition yes
      posttest validate people.csv --score mmse --status dementia --condition yes --direction low
      posttest validate studies.csv --pool --base-rate 3% -o report.html
    """
    of_people = {
        name: given.pop(name) for name in ("tests", "scores", "positive", "negative", "directions", "cutoffs", "bands")
    }
    plan, request = plan_of(by=by, **of_people), Request(**given)
    has_people, wants_pool = bool(status or condition or any(of_people.values())), bool(pool or pool_method or pool_all)
    if has_people and wants_pool:
        raise click.UsageError("--pool is for a 2x2 table in each row, not a row for each person. Leave one out.")
    with destination(request) as results:
        direction = plan.directions.get(EVERY_COLUMN)
        settings = request.settings(
            base_rate, DEFAULTS, condition=condition and status_code(condition), direction=direction
        )
        is_of_scores = not wants_pool and is_our_workbook_of_scores(request.source, settings)
        chosen = request.chosen | ({"status": status} if status else {})
        if plan.tests or len(plan.scores) > 1:
            layouts = [PEOPLE]
        else:
            chosen |= {"score": plan.scores[0]} if plan.scores else {}
            layouts = [SCORES] if has_people or is_of_scores else [STUDIES] if wants_pool else [STUDIES, SCORES]
        source = replace(request.source, sheet=SCORES_SHEET) if is_of_scores else request.source
        found = source.find(Finder(layouts, chosen, named=[*plan.tests, *plan.scores, *by]))
        if found.layout is STUDIES:
            found = without_spare_rows(found)
            asked = Pooling("ml" if pool_method == "ml" else "bayes" if wants_pool else None, by, pool_all)
            pooling = asked.or_as_saved_in(request.source, keep_method=not pool_method)
            if found.table.totals:
                found.table.note("A row that adds up the others is kept out of figures and pooling.")
            if pooling.method and results.suffix == ".xlsx":
                found = found.without_totals()
            review = review_of(Studies(labelled_by_study(found), settings), pooling)
            say_what_was_read(found)
            deliver_review(results, figures, review, settings)
        else:
            found = found.without_totals()
            study = read_study(found, plan, settings)
            if study.is_one_score:
                settings = replace(settings, direction=">=" if study.scored[0].scale.high_is_positive else "<=")
            say_what_was_read(found)
            deliver_study(results, figures, found, study, settings)
