"""Wrong solutions to the Columns lab, with one realistic mistake each."""

from solutions import Wrong

WRONG = []


def add(name, part, mistake, *edits, also=()):
    WRONG.append(Wrong("columns", name, part, mistake, edits, also))


GRID = "[[EMPTY] * cols for _ in range(rows)]"
add("aliased_rows", "constructor", "the rows are one shared list", GRID, "[[EMPTY] * cols] * rows")
add(
    "transposed",
    "constructor",
    "rows and columns are swapped",
    GRID,
    "[[EMPTY] * rows for _ in range(cols)]",
)
add("rows_as_strings", "constructor", "a row is not a list", GRID, "[EMPTY * cols] * rows")
add("blank_cells", "constructor", 'empty cells are not "."', GRID, GRID.replace("EMPTY", "' '"))

RNG = "random.Random(seed)"
CHOICE = "self.rng.choice(self.symbols)"
PIECE = f'"".join({CHOICE} for _ in range(3))'
add("unseeded", "random_piece", "the seed is not used", RNG, "random.Random()")
add("fixed_seed", "random_piece", "the seed is not used", RNG, "random.Random(42)")
add(
    "falsy_seed", "random_piece", "seed 0 is treated as no seed", RNG, "random.Random(seed or None)"
)
add(
    "fixed_symbols",
    "random_piece",
    "ignores the manager's symbols",
    CHOICE,
    "self.rng.choice('abcdef')",
)
add("one_choice", "random_piece", "one symbol fills the piece", PIECE, f"{CHOICE} * 3")
add(
    "last_symbol",
    "random_piece",
    "a symbol is never chosen",
    CHOICE,
    "self.symbols[int(self.rng.random() * (len(self.symbols) - 1))]",
)
add(
    "sampled",
    "random_piece",
    "a piece never repeats a symbol",
    PIECE,
    "self.rng.sample(self.symbols, 3)",
)

TEXT = r'"\n".join("".join(row) for row in self.grid)'
add("spaced", "str", "spaces between or after the cells", '"".join(row)', '" ".join(row)')
add(
    "bottom_up",
    "str",
    "the board is upside down",
    "for row in self.grid)",
    "for row in self.grid[::-1])",
)
add("list_repr", "str", "shows Python's brackets and quotes", TEXT, "str(self.grid)")
add(
    "prints_text",
    "str",
    "prints instead of returning",
    f"return {TEXT}",
    f"print({TEXT})",
    also=("no_printing",),
)

FULL = 'raise ValueError("the column is full")'
add(
    "reversed_piece",
    "add_piece",
    "the piece is upside down",
    "enumerate(piece)",
    "enumerate(piece[::-1])",
)
add(
    "negative_column",
    "add_piece",
    "index -1 wrapped around the edge",
    "not 0 <= column < self.cols",
    "column >= self.cols",
)
add("overflow", "add_piece", "index -1 wrapped around the edge", "if free < 3:", "if free < 1:")
add("needs_four", "add_piece", "raises ValueError", "if free < 3:", "if free <= 3:")
add("silent_refusal", "add_piece", "refuses without raising", FULL, "return False")
add(
    "always_floor",
    "add_piece",
    "the piece overwrites a block",
    "[free - 3 + offset]",
    "[self.rows - 3 + offset]",
)
add(
    "eager",
    "add_piece",
    "removes lines, which is cascade's job",
    "[column] = symbol\n",
    "[column] = symbol\n        self.cascade()\n",
)

BOUNDS = "0 <= row < self.rows and 0 <= col < self.cols"
add("no_up_diagonal", "find_matches", "misses the ↗ diagonal", ", (-1, 1)]", "]")
add("no_down_diagonal", "find_matches", "misses the ↘ diagonal", "(1, 1), ", "")
add("no_vertical", "find_matches", "misses vertical lines", "(1, 0), ", "")
add("no_horizontal", "find_matches", "misses horizontal lines", "(0, 1), ", "")
add(
    "wraps",
    "find_matches",
    "index -1 wrapped around the edge",
    BOUNDS,
    "row < self.rows and col < self.cols",
)
add(
    "last_column", "find_matches", "misses a line at the edge of the board", BOUNDS, f"{BOUNDS} - 1"
)
add("top_row", "find_matches", "misses a line at the edge of the board", "0 <= row <", "0 < row <")
add(
    "off_the_board",
    "find_matches",
    "raises IndexError",
    "0 <= row < self.rows",
    "0 <= row <= self.rows",
)
add(
    "first_three",
    "find_matches",
    "a line of four counted as three",
    "if len(line) >= 3:",
    "if len(line) >= 3 and self.symbol_at(row - down, col - across) != symbol:",
    "found.update(line)",
    "found.update(line[:3])",
)
add(
    "pairs_match",
    "find_matches",
    "two blocks counted as a line",
    "len(line) >= 3",
    "len(line) >= 2",
)
add(
    "empty_lines",
    "find_matches",
    "empty cells counted as a line",
    "if symbol == EMPTY:",
    "if symbol is None:",
)
add(
    "listed_twice",
    "find_matches",
    "a block is counted twice",
    "found = set()",
    "found = []",
    "found.update(line)",
    "found.extend(line)",
)
add(
    "first_line_only",
    "find_matches",
    "misses a line when there are several",
    "found.update(line)",
    "return set(line)",
)
add(
    "x_and_y",
    "find_matches",
    "cells are (col, row) instead of (row, col)",
    "return found",
    "return {(c, r) for r, c in found}",
)
add("no_return", "find_matches", "returns nothing", "return found", "self.found = found")
add("none_for_none", "find_matches", "returns nothing", "return found", "return found or None")
add(
    "default_argument",
    "find_matches",
    "keeps something from an earlier call",
    "def find_matches(self):\n        found = set()",
    "def find_matches(self, found=set()):",
    also=("independence",),
)

PILE = "[row[col] for row in self.grid if row[col] != EMPTY]"
SETTLE = "pile = [EMPTY] * (self.rows - len(pile)) + pile"
ONE_STEP = """pile = [row[col] for row in self.grid]
            for r in range(self.rows - 1, 0, -1):
                if pile[r] == EMPTY:
                    pile[r], pile[r - 1] = pile[r - 1], EMPTY"""
add(
    "no_gravity",
    "remove_and_drop",
    "the blocks do not fall",
    PILE,
    "[row[col] for row in self.grid]",
)
add("one_step", "remove_and_drop", "the blocks do not fall all the way", SETTLE, ONE_STEP)
add("flipped_pile", "remove_and_drop", "falling changes the blocks' order", PILE, f"{PILE}[::-1]")
add(
    "ignores_cells",
    "remove_and_drop",
    "removes the lines instead of the given cells",
    "for row, col in cells:",
    "for row, col in self.find_matches():",
)
add(
    "compares",
    "remove_and_drop",
    "nothing is removed",
    "self.grid[row][col] = EMPTY",
    "self.grid[row][col] == EMPTY",
)

add("one_round", "cascade", "stopped after one round", "while matches :=", "if matches :=")
add(
    "total",
    "cascade",
    "adds the rounds together",
    "return counts",
    "return counts and [sum(counts)]",
)
add("an_int", "cascade", "does not return a list of counts", "return counts", "return sum(counts)")
add("final_zero", "cascade", "counts the last, empty round", "return counts", "return [*counts, 0]")

add(
    "global_stream",
    "independence",
    "managers share their symbols or one random stream",
    f"self.rng = {RNG}",
    "random.seed(seed)",
    "self.rng.choice",
    "random.choice",
)
add(
    "static_symbols",
    "independence",
    "managers share their symbols or one random stream",
    "self.symbols = symbols",
    "BlockManager.symbols = symbols",
)
add(
    "static_size",
    "independence",
    "managers share class-level state",
    "self.rows = rows",
    "BlockManager.rows = rows",
)
add(
    "static_grid",
    "independence",
    "managers share one grid",
    "self.grid = [[",
    "BlockManager.grid = [[",
)

add(
    "debug_print",
    "no_printing",
    "the manager prints",
    "return found",
    "print(found)\n        return found",
)
add(
    "prints_refusal",
    "no_printing",
    "the manager prints",
    'raise ValueError("no such',
    'print("Oops")\n            raise ValueError("no such',
)

KEPT = "keeps something from an earlier call"
SYMBOLS = "self.symbols = symbols"
add(
    "cells_kept_on_self",
    "find_matches",
    KEPT,
    *(
        SYMBOLS,
        f"{SYMBOLS}; self.found = set()",
        "found = set()\n        for",
        "found = self.found\n        for",
    ),
)
add(
    "counts_kept_on_self",
    "cascade",
    KEPT,
    *("counts = []", "counts = self.counts", SYMBOLS, f"{SYMBOLS}; self.counts = []"),
)
add(
    "text_kept_on_self",
    "str",
    KEPT,
    *(SYMBOLS, f"{SYMBOLS}; self.text = ''", 'return "\\n".join', 'self.text += "\\n".join'),
    *("for row in self.grid)\n", "for row in self.grid); return self.text\n"),
)
add(
    "plain_exception",
    "add_piece",
    "raises the wrong kind of error",
    'ValueError("the column is full")',
    'Exception("the column is full")',
)
add(
    "blanks_left_behind",
    "remove_and_drop",
    'empty cells are not "."',
    "self.grid[row][col] = EMPTY",
    "self.grid[row][col] = ' '",
)
add("misspelled", "cascade", "a method's name is misspelled", "def cascade", "def casade")
add("unindented", "cascade", "a method is outside its class", "    def cascade", "def cascade")

add(
    "none_for_empty",
    "constructor",
    "a cell is not one character",
    GRID,
    GRID.replace("EMPTY", "None"),
)
add(
    "grid_on_the_class",
    "constructor",
    "managers share one grid",
    *(
        "class BlockManager:\n",
        "class BlockManager:\n    grid = []\n",
        "self.grid = [[",
        "self.grid += [[",
    ),
    also=("independence",),
)
add(
    "symbols_in_a_set",
    "random_piece",
    "the pieces depend on the order of a set",
    SYMBOLS,
    "self.symbols = list(set(symbols))",
)
add(
    "first_six",
    "random_piece",
    "a symbol is never chosen",
    CHOICE,
    "self.rng.choice(self.symbols[:6])",
)
add(
    "ends_alike",
    "random_piece",
    "some pieces can never appear",
    PIECE,
    f"(lambda s: s + s[0])({CHOICE} + {CHOICE})",
)
add("framed", "str", None, f"return {TEXT}", f'return "Board:\\n" + {TEXT} + "\\n---"')
add("blank_first_line", "str", "an extra empty line", f"return {TEXT}", f'return "\\n" + {TEXT}')
add(
    "column_against_rows",
    "add_piece",
    "raises ValueError",
    "column < self.cols",
    "column < self.rows",
)
add(
    "heights",
    "add_piece",
    "keeps a second record of the board",
    *(SYMBOLS, f"{SYMBOLS}; self.heights = [0] * cols"),
    *(
        "        if free < 3:",
        "        free = self.rows - self.heights[column]\n        if free < 3:",
    ),
    *("        for offset,", "        self.heights[column] += 3\n        for offset,"),
    *(SETTLE, f"self.heights[col] = len(pile); {SETTLE}"),
)
add(
    "second_name_for_the_grid",
    "str",
    "works only on its first grid",
    *(
        "self.grid = [[",
        "self.grid = self.shown = [[",
        "for row in self.grid)",
        "for row in self.shown)",
    ),
)
add(
    "identical_symbols",
    "find_matches",
    "compares symbols with `is`",
    "c) == symbol",
    "c) is symbol",
)
add(
    "skips_found_cells",
    "find_matches",
    "misses a line when there are several",
    *("(-1, 1)]", "(-1, 1), (0, -1), (-1, 0), (-1, -1), (1, -1)]"),
    *("if symbol == EMPTY:", "if symbol == EMPTY or (row, col) in found:"),
)
add(
    "return_in_the_loop",
    "find_matches",
    "the search stops early, as when `return` is inside a loop",
    *("        return found", "            return found"),
)
add(
    "rising",
    "remove_and_drop",
    "the blocks rise instead of falling",
    SETTLE,
    "pile += [EMPTY] * self.rows",
)
add(
    "top_row_kept",
    "remove_and_drop",
    "the top row is never emptied",
    "for row, col in cells:\n            self.grid[row][col] = EMPTY",
    "for row, col in sorted(cells):\n            for r in range(row, 0, -1):\n"
    "                self.grid[r][col] = self.grid[r - 1][col]",
)
