"""A pathway as one page, whose script looks each outcome up."""

import math
import re
from collections.abc import Iterable

from posttest import wording
from posttest.lookup import Lookup
from posttest.pages.rendering import render
from posttest.patient import credits_of, evidence_of
from posttest.wording.patient import WIDER_NAME, interval_name, title

# Up to this many, the page also lists its outcomes: for whoever approves it, and for a viewer that runs no script.
MOST_LISTED = 200
# With more rows of tests and levels than this, a patient's sheet of paper leaves out what they did not use.
MOST_PRINTED = 12
CLAUSE_END = re.compile(r"(?<=[.;,:] )")


def pathway_page(lookup: Lookup) -> str:
    pathway = lookup.pathway
    return render(
        "patient/pathway.html",
        lookup=lookup,
        pathway=pathway,
        data=_data(lookup),
        is_listed=len(lookup.outcomes) <= MOST_LISTED,
        is_long=sum(1 + len(test.measures) + len(test.levels) for test in pathway.tests) > MOST_PRINTED,
        interval_name=interval_name(pathway.credibility, pathway.sides.value),
        wider_name=WIDER_NAME,
        stated_percent=wording.stated_percent,
        evidence=evidence_of(pathway),
        credits=credits_of(pathway, nomogram=False),
    )


def _data(lookup: Lookup) -> dict[str, object]:
    """What the script needs: for each named text, and for the marks, a list with an entry for each outcome."""
    pieces: dict[str, int] = {}

    def packed(texts: Iterable[str]) -> list[object]:
        """Outcomes share most of their clauses. A text is the numbers of its own, or the one number."""
        numbers = ([pieces.setdefault(piece, len(pieces)) for piece in CLAUSE_END.split(text)] for text in texts)
        return [each[0] if len(each) == 1 else each for each in numbers]

    # The pieces that are repeated most come first, and so get the shortest numbers.
    names = sorted(lookup.texts, key=lambda name: len(set(lookup.texts[name])))
    texts = {name: packed(lookup.texts[name]) for name in names}
    return {
        "pieces": list(pieces),
        "texts": texts,
        "places": lookup.places,
        "icons": lookup.icons,
        "titles": [title(lookup.pathway.condition, done) for done in range(len(lookup.strides) + 1)],
        "groupStride": lookup.group_stride,
        "strides": lookup.strides,
        "leastValues": [test.least_value for test in lookup.pathway.tests],
        "bounds": [
            [level.bounds and [end if math.isfinite(end) else None for end in level.bounds] for level in test.levels]
            for test in lookup.pathway.tests
        ],
    }
