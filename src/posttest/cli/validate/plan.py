"""The options that say what to do with a row for each person."""

import re
from collections.abc import Sequence

import click

from posttest.analyses.validation.people import EVERY_COLUMN, Plan
from posttest.cli.tables.options import number

# The words spare the user from quoting > and <, which a shell takes for redirections.
DIRECTIONS = {"high": ">=", "low": "<=", ">=": ">=", "<=": "<="}
Texts = Sequence[str]


def plan_of(
    tests: Texts,
    scores: Texts,
    by: Texts,
    positive: Texts,
    negative: Texts,
    directions: Texts,
    cutoffs: Texts,
    bands: Texts,
) -> Plan:
    if (positive or negative) and not tests:
        raise click.UsageError("--positive and --negative are for a test's results: name its column with --test.")
    if (directions or cutoffs or bands) and tests and not scores:
        raise click.UsageError("--direction, --cutoff and --bands are for scores: name their column with --score.")
    return Plan(
        tests,
        scores,
        by,
        _by_column(positive, tests),
        _by_column(negative, tests),
        _directions(_by_column(directions, scores), scores),
        {name: [_number(text, "--cutoff") for text in texts] for name, texts in _by_column(cutoffs, scores).items()},
        {name: [edge for text in texts for edge in _edges(text)] for name, texts in _by_column(bands, scores).items()},
    )


def _by_column(texts: Texts, columns: Texts) -> dict[str, list[str]]:
    """COLUMN=VALUE is for that column alone."""
    found: dict[str, list[str]] = {}
    for text in texts:
        name = next((name for name in columns if text.casefold().startswith(f"{name.casefold()}=")), EVERY_COLUMN)
        found.setdefault(name, []).append(text[len(name) + 1 :] if name else text)
    return found


def _directions(given: dict[str, list[str]], scores: Texts) -> dict[str, str]:
    """One holds for every score, and one for each goes with them in order."""
    if len(plain := given.get(EVERY_COLUMN, [])) == len(scores) > 1 and len(given) == 1:
        given = {name: [text] for name, text in zip(scores, plain, strict=True)}
    found = {}
    for name, texts in given.items():
        signs = {DIRECTIONS.get(text.strip().lower(), "") for text in texts}
        if len(signs) > 1 or "" in signs:
            advice = "Give high or low: once for all the scores, or for one of them as in --direction mmse=low."
            raise click.BadParameter(advice, param_hint="--direction")
        found[name] = signs.pop()
    return found


def _number(text: str, option: str) -> float:
    """In the units that the scores are shown in: 6.5% is 6.5."""
    if (value := number(text.strip().removesuffix("%"))) is None:
        example = "0.1,0.3" if option == "--bands" else "0.1 --cutoff 0.2"
        advice = (
            f"Give numbers as in {option} {example}, with a --score's name and = before them if they are for it alone."
        )
        raise click.BadParameter(f'"{text}" is not a number. {advice}', param_hint=option)
    return value


def _edges(text: str) -> list[float]:
    """Semicolons leave the commas free to be decimal marks."""
    parts = text.split(";") if ";" in text else re.split(r",\s*|\s+", text.strip())
    edges = [_number(part, "--bands") for part in parts]
    if edges != sorted(set(edges)) or any(re.match(r"0\d", part) for part in parts):
        advice = (
            "Give the edges in rising order, with decimal points and no thousands marks, as in 0.1,0.3 or 500,1000."
        )
        raise click.BadParameter(advice, param_hint="--bands")
    return edges
