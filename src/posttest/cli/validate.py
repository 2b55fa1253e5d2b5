"""`posttest validate`: a test's accuracy with intervals, from 2x2 tables or from raw scores."""

from typing import TYPE_CHECKING, Any

import click

from posttest.analyses.settings import COHORT
from posttest.analyses.validation.scores import SCORES, CutOffs, Scores
from posttest.analyses.validation.studies import STUDIES, Studies
from posttest.cli.tables.delivery import Tally, destination, say_what_was_read
from posttest.cli.tables.options import Pair, Request, number, probability, table_options
from posttest.reading import Finder, status_code

if TYPE_CHECKING:
    from posttest.workbooks.rows.edition import Edition

# The words spare the user from quoting > and <, which a shell takes for redirections.
DIRECTIONS = {"high": ">=", "low": "<=", ">=": ">=", "<=": "<="}


def _base_rate(context: click.Context, option: click.Parameter, text: str | None) -> Pair | None:
    return (COHORT, "") if text and text.strip().lower() == COHORT else probability(context, option, text)


def _cutoffs(_: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> list[float]:
    cutoffs = [cutoff for cutoff in map(number, texts) if cutoff is not None]
    if len(cutoffs) < len(texts):
        raise click.BadParameter("Give one number each time, as in --cutoff 0.1 --cutoff 0.2.")
    return sorted(set(cutoffs))


@click.command()
@table_options
@click.option(
    "--base-rate",
    metavar="10/100|3%|cohort",
    callback=_base_rate,
    help="Adds predictive values at this base rate. cohort takes each table's own.",
)
@click.option("--score", metavar="NAME", help="The column of raw scores.")
@click.option("--status", metavar="NAME", help="The column that says who has the condition.")
@click.option("--condition", metavar="VALUE", help="The status that means the condition is present.")
@click.option(
    "--direction",
    type=click.Choice(list(DIRECTIONS), case_sensitive=False),
    help="Which scores point to the condition. A score at the cut-off is positive.",
)
@click.option(
    "--cutoff",
    "cutoffs",
    metavar="NUMBER",
    multiple=True,
    callback=_cutoffs,
    help="Only this cut-off; repeat for more.",
)
def validate(
    base_rate: Pair | None,
    score: str | None,
    status: str | None,
    condition: str | None,
    direction: str | None,
    cutoffs: list[float],
    **common: Any,
) -> None:
    """Give a test's accuracy, with intervals.

    IN is a CSV file or a workbook, with a 2x2 table in each row (columns TP, FN, FP and TN, or counts with their
    totals) or with each person's raw score and true status.

    \b
      posttest validate studies.csv --base-rate 3% -o validation.xlsx
      posttest validate scores.csv --score mmse --status dementia --condition yes --direction low
    """
    request = Request(**common)
    chosen = request.chosen | {role: name for role, name in (("score", score), ("status", status)) if name}
    with destination(request) as results:
        settings = request.settings(
            base_rate, condition=condition and status_code(condition), direction=direction and DIRECTIONS[direction]
        )
        found = request.source.find(
            Finder([SCORES] if condition or direction or cutoffs else [STUDIES, SCORES], chosen)
        )
        if found.layout is STUDIES:
            analysis = Studies(found, settings)
            say_what_was_read(found)
        else:
            scores = Scores(found)
            scores.require_choices(settings)
            say_what_was_read(found)
            left_out = Tally(scores)
            scores.kept_blocks = list(left_out.blocks())
            left_out.report()
            analysis = CutOffs(scores, settings, cutoffs)

        def workbook(edition: "Edition") -> bytes:
            from posttest.workbooks.validation import filled

            return filled(analysis, settings, edition)

        results.deliver(analysis, workbook)
