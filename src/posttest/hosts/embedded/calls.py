"""Calls to our formulas as spreadsheet programs write them, respelled so that any host reads them."""

import re

import formualizer
from formualizer import TokenSubType

from posttest.formulas import FORMULAS

# Excel puts the add-in before the name, as [1]! or 'C:\...\posttest.xlam'!, or _xludf. where it found none.
PREFIX = re.compile(r".*!|_xludf\.", re.IGNORECASE)
SINGLE = "_xlfn.SINGLE("  # How Excel stores @.
FIRST_VALUE = "INDEX(IF({1},", "),1,1)"  # What @ does to a call. IF makes an array of a lone value.


def our_name(function: str) -> str | None:
    name = PREFIX.sub("", function).upper()
    return name if name in FORMULAS else None


def respell(formula: str) -> str:
    """Give our functions their bare names, and "" for an omitted argument, which would otherwise arrive as 0."""
    try:
        tokens = formualizer.tokenize("=" + formula).tokens()
    except formualizer.TokenizerError:
        return formula
    parts = []
    open_brackets = [(False, "")]  # Whether it is a call of ours, and what is to close it instead.
    argument_is_empty = False
    for token, following in zip(tokens, [*tokens[1:], *tokens[:1]], strict=True):
        text, subtype = token.value, token.subtype
        if text.isspace():
            parts.append(text)
            continue
        if argument_is_empty and open_brackets[-1][0] and subtype in (TokenSubType.Arg, TokenSubType.Close):
            parts.append('""')
        argument_is_empty = subtype in (TokenSubType.Open, TokenSubType.Arg)
        if subtype == TokenSubType.Open:
            name = our_name(text[:-1])
            is_first_of_ours = text == SINGLE and our_name(following.value[:-1])
            text, closing = FIRST_VALUE if is_first_of_ours else (f"{name}(" if name else text, "")
            open_brackets.append((name is not None, closing))
        elif subtype == TokenSubType.Close:
            text = open_brackets.pop()[1] or text
        parts.append(text)
    return "".join(parts)
