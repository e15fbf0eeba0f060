"""One block or tile as coloured text. Every state has a sign of its own as well as a colour."""

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from concentration_columns.display.pictures.board_html import block_colour

INK = "#111111"
BLOCK_WIDTH = 3
# With only 256 colours, the notebook's red and yellow come out much like its orange.
_STRONGER = {"a": "#ff5f5f", "c": "#ffff5f"}


def centred(text: str, width: int) -> str:
    spare = width - cell_len(text)
    return " " * (spare // 2) + text + " " * (spare - spare // 2)


def block(symbol: str, badge: str | None = None) -> Text:
    """The falling piece is in [brackets], and a block in a line is between two of its badge."""
    colour = _STRONGER.get(symbol) or block_colour(symbol)
    text = f"{badge}{symbol}{badge}" if badge else f" {symbol} " if badge is None else f"[{symbol}]"
    # A wide symbol, such as an emoji, leaves room for one sign only.
    return Text(set_cell_size(text, BLOCK_WIDTH), f"bold {INK} on {'#ffffff' if badge else colour}")
