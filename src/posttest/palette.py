"""The colours of every workbook, page and figure. Each text colour meets WCAG AA on white and on every tint."""

INK = "#1F2933"
MUTED = "#55606B"
ACCENT = "#17497A"
GOOD = "#1B6543"
CAUTION = "#7F4F00"
ALERT = "#A32014"

MUTED_TINT = "#F3F5F7"
ACCENT_TINT = "#E6EEF6"
GOOD_TINT = "#E5F3EA"
CAUTION_TINT = "#FDF3DC"
ALERT_TINT = "#FBEAE7"

RULE = "#CDD4DB"
GRID_LINE = "#E4E8EC"
BAND = "#A9C4DF"
INPUT_FILL = "#FFF8DC"
INPUT_BORDER = "#8A8F98"

# For the curves of one chart. They must also differ by dash or marker, and be labelled.
SERIES = (ACCENT, "#B4500A", GOOD, "#7A3E9D", MUTED, "#0B7285")
