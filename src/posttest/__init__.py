"""Post-test probabilities with credible intervals.

Every spreadsheet formula is a function here, in lower case, that takes numbers or arrays:

>>> import posttest
>>> round(posttest.ptp_pos(60, 80, 135, 150, 10, 100).lower, 4)
0.2582

A bad row raises `InputError`, unless "problem" is among the outputs: then it is NaN, with its reason.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from posttest.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> Any:
        # On first use, so that commands which compute nothing do not wait for numpy. Submodules import as usual.
        if name == "__all__" or not (name.startswith("__") or find_spec(f"posttest.{name}")):
            api = import_module("posttest.api")
            globals().update({each: getattr(api, each) for each in api.__all__}, __all__=api.__all__)
            if name in globals():
                return globals()[name]
        raise AttributeError(f"module 'posttest' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return list(import_module("posttest.api").__all__)
