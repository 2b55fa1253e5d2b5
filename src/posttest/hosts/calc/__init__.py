"""LibreOffice Calc as a host.

A Basic function for each formula (`formulas.bas`) calls a small Python object inside LibreOffice (`bridge`), which
passes the cells to one long-lived `worker` in our own environment. Basic rather than a UNO add-in, because Calc hands
an add-in 0 for an empty cell, and that would pass for a count. The bridge undoes what Calc does even so to errors, to
TRUE (`ranges`) and to an argument that is left out (`typed`).
"""

from posttest.hosts.calc.diagnosis import checks, real_call
from posttest.hosts.calc.installer import install, uninstall
from posttest.hosts.calc.office import find, launch, profile_of

__all__ = ["checks", "find", "install", "launch", "profile_of", "real_call", "uninstall"]
