"""A standard as it was recorded, ready to be counted in any groups."""

from dataclasses import dataclass, field
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from posttest.core.distributions import Floats
from posttest.core.targets import Target
from posttest.reading import InputTable

Codes = NDArray[np.integer]


class Standard(Protocol):
    @property
    def name(self) -> str: ...

    def tally(self, codes: Codes, groups: int) -> Floats:
        """For each group, given each row's, how many gave each `YesNo`."""

    def targets(self, codes: Codes, groups: int) -> list[Target | None]:
        """For each group, the target that all its rows share."""


@dataclass(frozen=True)
class Records:
    """A table, read as standards."""

    table: InputTable
    standards: list[Standard]
    is_of_patients: bool
    naming: list[int] = field(default_factory=list)  # the columns that name the standards
    units: list[int] = field(default_factory=list)  # the columns to group by, if the user names none
    combined: Standard | None = None  # "all met"
    # What only the auditor is told, because it quotes a patient's cells. `table.notes` goes into the report too.
    private_notes: list[str] = field(default_factory=list)
