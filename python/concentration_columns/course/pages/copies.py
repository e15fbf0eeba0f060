"""What the class page shows of the search for copies."""

import json
from pathlib import Path
from typing import Any

from concentration_columns.support.extras import install_command

WORTH_A_LOOK = 0.5
MOST_LINES = 1500
"""Of one submission."""
MOST_PARTNERS = 3
"""Of one student, so that the list grows with the class and not with its square."""
MOST_LINES_SHOWN = 200


def read_copies(path: Path) -> dict[str, Any]:
    """What the last search found, which the file has under the version that searched."""
    try:
        return dict(*json.loads(path.read_bytes()).values())
    except (OSError, ValueError, TypeError, AttributeError):
        return {}


def section_values(path: Path | None) -> dict[str, object]:
    return {
        "copies": read_copies(path) if path else {},
        "install": install_command('"concentration-columns[copies]"'),
        "WORTH_A_LOOK": WORTH_A_LOOK,
        "MOST_LINES": MOST_LINES,
        "MOST_PARTNERS": MOST_PARTNERS,
        "MOST_LINES_SHOWN": MOST_LINES_SHOWN,
    }
