"""What the checks say that depends on the rules."""

from concentration_columns._engine import Rules

FOLLOWS_THE_CLASSIC_RULES = "follows the classic rules, not this lab's"
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
ADJECTIVES = {
    "horizontal": "horizontal",
    "vertical": "vertical",
    "diagonal ↘": "↘ diagonal",
    "diagonal ↗": "↗ diagonal",
}
"""For each direction, as a Line spells it."""


def in_words(number: int, noun: str = "") -> str:
    """Such as "four", "one block" or "two blocks"."""
    word = _NUMBERS[number] if number < len(_NUMBERS) else str(number)
    return f"{word} {noun}{'s' * (number != 1)}" if noun else word


def reminder(rules: Rules) -> str:
    return f"Your code is written for the classic game, but this lab has {rules}."


def line_of(rules: Rules) -> str:
    """Such as "line of three". It names the directions unless they all count."""
    words = f"line of {in_words(rules.line_length)}"
    is_any = rules.directions == Rules().directions
    return words if is_any else f"{words} that goes {rules._words['directions']}"


def kind_counts(rules: Rules, kind: str) -> bool:
    """Whether any line of this kind counts, where "diagonal" means either of the two."""
    return any(direction.startswith(kind) for direction in rules.steps)


def can_chain(rules: Rules) -> bool:
    """False if a piece's line always ends at the top of its column, so that nothing falls."""
    return rules.piece_length > 1 or rules.directions != ("vertical",)


def titles(rules: Rules) -> dict[str, str]:
    """By check, the title that is true of these rules. A docstring is true of the classic ones."""
    line, piece, classic = rules.line_length, rules.piece_length, Rules()
    made = {
        "own_symbols": f"A piece is {in_words(piece)} of the manager's own symbols",
        "just_fits": f"A piece fits in a column with exactly {in_words(piece, 'free cell')}, "
        "and no fewer",
        "long_lines": f"Finds every block of a line of {in_words(line + 1)} or more",
    }
    if piece == 1:
        made["varied"] = "Any symbol can be chosen for a piece"
        made["on_the_floor"] = "A piece lands at the bottom of an empty column"
    if len(rules.directions) == 1:
        made["crossing_lines"] = "Finds several lines at once"
    for check, direction in zip(classic.directions, classic.steps, strict=True):
        if check not in rules.directions:
            made[check] = f"Finds lines, but does not count a {ADJECTIVES[direction]} run"
    for kind in ("horizontal", "vertical", "diagonal"):
        if not kind_counts(rules, kind):
            made[f"shows_{kind}"] = f"Shows a {kind} run of {in_words(line)} staying on the board"
    return made
