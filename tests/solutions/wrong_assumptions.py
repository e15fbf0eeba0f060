"""Wrong solutions that work on a small board with small letters, and assume that all are such."""

from solutions import Wrong

WRONG = []
SOME_SYMBOLS = "works only for some symbols"


def columns(name, part, mistake, *edits):
    WRONG.append(Wrong("columns", name, part, mistake, edits))


def concentration(name, part, mistake, *edits):
    WRONG.append(Wrong("concentration", name, part, mistake, edits))


RNG, NO_SEED = "random.Random(seed)", "no seed always gives the same pieces"
columns(
    "no_seed_is_one", "random_piece", NO_SEED, RNG, "random.Random(1 if seed is None else seed)"
)
columns("seed_as_text", "random_piece", NO_SEED, RNG, "random.Random(str(seed))")
columns("default_seed", "random_piece", NO_SEED, "seed=None", "seed=42")
CHOICE, NEVER = "self.rng.choice(self.symbols)", "a symbol is never chosen"
columns("first_ten", "random_piece", NEVER, CHOICE, "self.rng.choice(self.symbols[:10])")
columns("lowered_piece", "random_piece", NEVER, CHOICE, f"{CHOICE}.lower()")
columns("no_stars", "random_piece", NEVER, CHOICE, "self.rng.choice(self.symbols.replace('*', ''))")

ROW = '"".join(row)'
columns("dash_is_hidden", "str", SOME_SYMBOLS, ROW, f"{ROW}.replace('-', EMPTY)")
columns("commas_stripped", "str", SOME_SYMBOLS, ROW, "','.join(row).replace(',', '')")
columns("twenty_rows", "str", None, "for row in self.grid)", "for row in self.grid[:20])")

FREE, PUT = "self.grid[free][column] == EMPTY", "offset][column] = symbol"
columns("dash_is_free", "add_piece", SOME_SYMBOLS, FREE, "self.grid[free][column] in '.-'")
columns("lands_in_small_letters", "add_piece", SOME_SYMBOLS, PUT, f"{PUT}.lower()")
columns("falls_twenty_rows", "add_piece", None, "free < self.rows", "free < min(self.rows, 20)")
columns(
    "columns_as_letters",
    "add_piece",
    "raises ValueError",
    *("0 <= column < self.cols", "0 <= column < min(self.cols, 26)"),
)

SKIP, FOUND = "if symbol == EMPTY:", "return found"
columns(
    "twenty_rows", "find_matches", None, "0 <= row < self.rows", "0 <= row < min(self.rows, 20)"
)
columns("skips_hashes", "find_matches", SOME_SYMBOLS, SKIP, "if symbol in '.#':")
columns("skips_question_marks", "find_matches", SOME_SYMBOLS, SKIP, "if symbol in '.?':")
columns(
    "pads_diagonals",
    "find_matches",
    SOME_SYMBOLS,
    *("len(line) >= 3", "len(line) >= 3 and not (down and across and symbol == '|')"),
)
CELLS = "(r, c) for r in range(self.rows) for c in range(self.cols)"
columns(
    "marks_a_copy",
    "find_matches",
    SOME_SYMBOLS,
    *(FOUND, f"return {{{CELLS} if (r, c) in found or self.grid[r][c] == '@'}}"),
)
columns(
    "digits_run_together",
    "find_matches",
    None,
    *(FOUND, "return list({str(r) + str(c): (r, c) for r, c in found}.values())"),
)
columns(
    "looks_up_digits",
    "find_matches",
    None,
    FOUND,
    "keys = {f'{r}{c}' for r, c in found}\n"
    f"        return {{{CELLS} if f'{{r}}{{c}}' in keys and self.grid[r][c] != EMPTY}}",
)
columns(
    "ten_to_a_row",
    "find_matches",
    None,
    *(FOUND, "return list({r * 10 + c: (r, c) for r, c in found}.values())"),
)

EMPTIED, KEPT = "self.grid[row][col] = EMPTY", "if row[col] != EMPTY"
for marker in "Xx#-?":
    columns(
        f"removed_is_{marker}",
        "remove_and_drop",
        SOME_SYMBOLS,
        *(EMPTIED, f"self.grid[row][col] = {marker!r}", KEPT, f"if row[col] not in '.{marker}'"),
    )
columns(
    "sorted_as_text",
    "remove_and_drop",
    None,
    f"in cells:\n            {EMPTIED}",
    "in sorted(cells, key=str):\n"
    "            for r in range(row, -1, -1):\n"
    "                self.grid[r][col] = self.grid[r - 1][col] if r else EMPTY",
)
columns(
    "marked_in_capitals",
    "remove_and_drop",
    SOME_SYMBOLS,
    *(EMPTIED, "self.grid[row][col] = 'GONE'", KEPT, f"{KEPT} and not row[col].isupper()"),
)
columns(
    "removed_by_digits",
    "remove_and_drop",
    None,
    "for row, col in cells:",
    "keys = {f'{r}{c}' for r, c in cells}\n"
    f"        for row, col in [{CELLS} if f'{{r}}{{c}}' in keys]:",
)
columns(
    "falls_twenty_at_most",
    "remove_and_drop",
    None,
    *(
        "for row in range(self.rows):\n                self",
        "for row in range(self.rows)[-20:]:\n                self",
    ),
)

ROUNDS, EARLY = "while matches := self.find_matches():", "stopped before the last round"
for most in (15, 20):
    columns(
        f"at_most_{most}_rounds",
        "cascade",
        EARLY,
        *(ROUNDS, f"while len(counts) < {most} and (matches := self.find_matches()):"),
    )
columns(
    "counts_its_marks",
    "cascade",
    SOME_SYMBOLS,
    *("len(matches))", "len(matches) + sum(row.count('X') for row in self.grid))"),
)
columns(
    "counts_by_digits",
    "cascade",
    None,
    *("len(matches))", "len({f'{r}{c}' for r, c in matches}))"),
)

FOOS, SHUFFLE = "list(self.possible_tile_values)", "random.shuffle(tiles)"
UNCHOSEN, ELSEWHERE = "an image is never chosen", "an image from elsewhere"
for most in (26, 100):
    concentration(
        f"first_{most}", "fill_board", UNCHOSEN, FOOS, f"{FOOS}[: max({most}, self.size // 2)]"
    )
PAIR = "[Tile(image), Tile(image)]"
concentration("lowered_images", "fill_board", ELSEWHERE, PAIR, PAIR.replace("e)", "e.lower())"))
concentration("cut_images", "fill_board", ELSEWHERE, PAIR, PAIR.replace("e)", "e[:10])"))
concentration(
    "letters_only", "fill_board", "raises ValueError", FOOS, f"list(filter(str.isalpha, {FOOS}))"
)
concentration(
    "shuffles_the_first_100",
    "fill_board",
    "only partly shuffled",
    *(SHUFFLE, "tiles[:100] = random.sample(tiles[:100], len(tiles[:100]))"),
)
DRAW = "self.possible_tile_values.remove_random_foo()"
concentration(
    "first_50_2d",
    "fill_board_2d",
    UNCHOSEN,
    f"[{DRAW} for _ in range(self.size // 2)]",
    f"random.sample({FOOS}[: max(50, self.size // 2)], self.size // 2)",
)
concentration(
    "places_by_digits_2d",
    "fill_board_2d",
    "an image is chosen again",
    *("random.shuffle(images)", "random.shuffle(images); made = {}"),
    *("= Tile(images.pop())", "= made.setdefault(f'{row}{col}', Tile(images.pop()))"),
)

concentration(
    "two_digit_positions", "look_at_tile", None, "game_board[p].turn", "game_board[p % 100].turn"
)
DIFFER = "first.show_face() != second.show_face()"
STAY = "some different tiles stay face-up"
concentration(
    "first_ten_letters", "check_match", STAY, DIFFER, DIFFER.replace("face()", "face()[:10]")
)
concentration(
    "compared_as_numbers",
    "check_match",
    STAY,
    "        first, second =",
    "        def value(text):\n"
    "            return float(text) if text[0].isdigit() else text\n"
    "        first, second =",
    *(DIFFER, "value(first.show_face()) != value(second.show_face())"),
)
concentration(
    "star_is_no_image",
    "check_match",
    None,
    *(DIFFER, f"{DIFFER} or first.show_face() == '*'"),
)

SHOWN = "tile.show_face() if tile.is_face_up() else p,"
concentration(
    "digits_are_positions",
    "print_board",
    None,
    *(SHOWN, SHOWN.replace("up()", "up() and not tile.show_face().isdigit()")),
)
concentration(
    "printed_small", "print_board", None, SHOWN, SHOWN.replace("e() if", "e().lower() if")
)
concentration(
    "widest_is_twelve_2d",
    "print_board_2d",
    "cells have the wrong width",
    *("rjust(spacing)", "rjust(min(spacing, max(12, len(str(shown)) + 1)))"),
)
