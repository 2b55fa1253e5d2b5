"""The look that all our workbooks share. A style is XlsxWriter format properties, and styles can be layered."""

from typing import Any

from posttest.palette import ACCENT as ACCENT
from posttest.palette import ACCENT_TINT as ACCENT_TINT
from posttest.palette import ALERT as ALERT
from posttest.palette import INK as INK
from posttest.palette import INPUT_BORDER, INPUT_FILL
from posttest.palette import MUTED as MUTED
from posttest.palette import RULE as RULE

Style = dict[str, Any]


TITLE_HEIGHT = 32
LINE_HEIGHT = 15  # Points that a line of wrapped text needs: rows do not grow with a formula's result.

TITLE: Style = {"bold": True, "font_size": 18, "font_color": ACCENT, "valign": "vcenter"}
HEADING: Style = {"bold": True, "font_size": 12, "font_color": ACCENT, "bottom": 2, "bottom_color": ACCENT}
HEADER: Style = {"bold": True, "font_color": "#FFFFFF", "bg_color": ACCENT, "valign": "vcenter", "text_wrap": True}
TEXT: Style = {"font_color": INK, "valign": "vcenter"}
HINT: Style = {"font_color": MUTED, "font_size": 10, "valign": "vcenter"}
PROBLEM: Style = {"font_color": ALERT, "valign": "vcenter"}
RESULT: Style = {"bold": True, "font_color": ACCENT, "bg_color": ACCENT_TINT, "valign": "vcenter"}
# The border marks an input for those who cannot see its colour.
INPUT: Style = {"bg_color": INPUT_FILL, "border": 1, "border_color": INPUT_BORDER, "locked": False, "valign": "vcenter"}

BOLD: Style = {"bold": True}
WRAP: Style = {"text_wrap": True}
SHRINK: Style = {"shrink": True}
TOP: Style = {"valign": "top"}
LEFT: Style = {"align": "left"}
CENTRE: Style = {"align": "center"}
RIGHT: Style = {"align": "right"}
INDENT: Style = {"align": "left", "indent": 1}
RULED: Style = {"bottom": 1, "bottom_color": RULE}

AS_TYPED: Style = {"num_format": "@"}
# Typing 75% would turn a General cell into a percentage for good, and the 60 typed to mend it would become 60%.
PLAIN: Style = {"num_format": "General_)"}
DATE: Style = {"num_format": "yyyy-mm-dd"}
PERCENT: Style = {"num_format": "0.0%"}
# More decimals near the ends, where one would round a small chance to 0% or 100%.
PROBABILITY: Style = {"num_format": "[<0.001]0.000%;[>0.999]0.000%;0.0%"}
RATIO: Style = {"num_format": "[<0.1]0.0000;[<10]0.00;#,##0.0"}
