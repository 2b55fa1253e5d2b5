"""Pieces of formula text. Each function takes and returns expressions, without the leading "="."""

NOTHING = '""'


def say(sentence: str, *parts: str) -> str:
    """A sentence with an expression in place of each {}."""
    literals = ['"' + text.replace('"', '""') + '"' for text in sentence.split("{}")]
    pieces = [piece for pair in zip(literals, (*parts, NOTHING), strict=True) for piece in pair]
    return "&".join(piece for piece in pieces if piece != NOTHING) or NOTHING


def first(*cases: tuple[str, str], otherwise: str = NOTHING) -> str:
    """The value of the first (condition, value) whose condition holds. Later conditions are not evaluated."""
    return "".join(f"IF({condition},{value}," for condition, value in cases) + otherwise + ")" * len(cases)


def when(condition: str, value: str) -> str:
    return first((condition, value))
