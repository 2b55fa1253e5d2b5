"""A column as labels, such as wards, or as answers of yes and no."""

from collections import Counter
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from posttest.reading.numbers import MISSING, tidy
from posttest.reading.table import Table, as_text


class Labels(NamedTuple):
    names: list[str]  # in order of first appearance, each in its commonest spelling; "" is that of empty cells
    codes: NDArray[np.int32]  # for each row, the index of its name


class Answer(IntEnum):
    NO = 0
    YES = 1
    NOT_APPLICABLE = 2
    MISSING = 3
    OTHER = 4


WORDS = {
    word: answer
    for answer, words in {
        Answer.YES: "yes,y,true,met,positive,pos,+ve,detected,reactive,1,+",
        Answer.NO: "no,n,false,not met,negative,neg,-ve,not detected,non-reactive,nonreactive,0,-",
        Answer.NOT_APPLICABLE: "n/a,na,n.a.,not applicable",
    }.items()
    for word in words.split(",")
}


def read_labels(table: Table, index: int) -> Labels:
    """Spellings that differ only in letter case or spaces are one label."""
    column = table.columns[index]
    counts = Counter(column)
    keys = {cell: tidy(as_text(cell)).casefold().replace(" ", "") for cell in counts}
    names = dict.fromkeys(keys.values(), "")
    for cell, _ in reversed(counts.most_common()):
        names[keys[cell]] = tidy(as_text(cell))
    codes = {key: code for code, key in enumerate(names)}
    return Labels(list(names.values()), np.array([codes[keys[cell]] for cell in column], np.int32))


def read_answers(table: Table, index: int) -> NDArray[np.int8]:
    """Each row's `Answer`."""
    names, codes = read_labels(table, index)
    answers = [
        WORDS.get(name.casefold(), Answer.MISSING if name.casefold() in MISSING else Answer.OTHER) for name in names
    ]
    return np.array(answers, np.int8)[codes]
