"""Filling in a template. Every value is escaped, and a name that is missing is an error."""

import base64
import functools
import hashlib
from importlib.metadata import version

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from posttest import palette


def render(template: str, **values: object) -> str:
    """The page made from `template`, a path within this package, which extends "layout/base.html"."""
    return _environment().get_template(template).render(values)


@functools.cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("posttest", "pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False, "allow_nan": False}
    colours = {
        name.lower().replace("_", "-"): colour
        for name, colour in vars(palette).items()
        if name.isupper() and isinstance(colour, str)
    }
    environment.globals.update(colours=colours, version=version("posttest"))
    environment.filters.update(script_hash=_script_hash, css_text=_css_text)
    return environment


def _script_hash(script: str) -> Markup:
    """How a Content-Security-Policy names the one script that may run."""
    return Markup("'sha256-{}'").format(base64.b64encode(hashlib.sha256(script.encode()).digest()).decode())


def _css_text(text: str) -> str:
    """For a string within a style sheet, where HTML's escapes mean nothing."""
    return "".join(f"\\{ord(character):06x}" for character in text)
