"""The Columns questions. The rules alone decide a question's size, rounds and kinds of line."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from random import Random

from concentration_columns._engine import BlockManager, Rules
from concentration_columns.labs.columns import quiz_search
from concentration_columns.labs.columns.positions import CLASSIC, engine_board, rows_in
from concentration_columns.labs.columns.quiz_draft import Decoy
from concentration_columns.labs.columns.wording import ADJECTIVES, can_chain, in_words
from concentration_columns.labs.questions import Answer, Exam, Figure, Question, distinguishable
from concentration_columns.student_code.feedback import Cell
from concentration_columns.support.words import counted, listed

_ONE_ROUND = "stops after one round"


def exam(rules: Rules) -> Exam:
    others = "" if rules.steps == CLASSIC.steps else " A run in any other direction is not a line."
    stated = [
        f"A line is {in_words(rules.line_length)} or more equal blocks with no gap: "
        f"{rules._words['directions']}.{others}",
        "In one round, all the blocks that are in a line are removed at once, and the blocks above "
        "them fall as far as they can. Rounds repeat until no line is left.",
        f"A piece has {in_words(rules.piece_length, 'block')}. It lands as it is drawn, on the "
        "highest block of its column or on the floor.",
    ]
    return Exam(stated, [partial(make, rules) for make in (_lines, _cascade, _best_column)])


def _lines(rules: Rules, rng: Random) -> Question | None:
    length = rules.line_length
    # The diagonals go first, while there is room for them.
    *first, last = list(reversed(rules.steps)) * (2 if len(rules.steps) == 1 else 1)
    lines = [*((way, length) for way in first), (last, length + 1)]
    others = [(way, length) for way in _not_counted(rules)[:1]]
    others += [(last, length - 1)] * (length > 2)
    board = quiz_search.with_runs(rules, rng, lines, others)
    if board is None or _rounds(board)[0] != sorted(lines):
        return None

    def marking(cells: Iterable[Cell]) -> Answer:
        marked = frozenset(cells)
        figure = replace(_figure(board), marked=marked)
        return Answer(sorted(map(list, marked)), counted(len(marked), "block"), figure)

    answer = marking(board.find_matches())
    mistakes = [(name, marking(other.find_matches())) for name, other in _misread(board)]
    cut = (cell for line in board.find_lines() for cell in line.cells[:length])
    mistakes.append((f"marks only the first {in_words(length)} of a longer line", marking(cut)))
    if length > 2:
        short = _under(board, Rules(length - 1, rules.piece_length, rules.directions))
        name = f"takes {in_words(length - 1, 'block')} for a line"
        mistakes.append((name, marking(short.find_matches())))
    prompt = "Circle every block whose cell `find_matches()` returns for this board."
    given = {"board": str(board)}
    return Question(
        "lines", prompt, given, [_figure(board)], [], answer, distinguishable(answer, mistakes)
    )


def _cascade(rules: Rules, rng: Random) -> Question | None:
    ways = _chain(rules, 3 if rules.line_length in (3, 4) else 2)
    board = quiz_search.with_chain(rules, rng, ways)
    if board is None or _rounds(board) != [[(way, rules.line_length)] for way in ways]:
        return None

    def after(start: BlockManager, play: Callable[[BlockManager], object]) -> Answer:
        play(end := copy(start))
        return Answer(str(end), figure=_figure(end))

    rounds = f"The rounds remove {listed(copy(board).cascade())} blocks."
    answer = replace(after(board, BlockManager.cascade), text=rounds)
    mistakes = [
        (_ONE_ROUND, after(board, lambda b: b.remove_and_drop(b.find_matches()))),
        ("lets no block fall", after(board, lambda b: b.remove_blocks(b.find_matches()))),
        *((name, after(other, BlockManager.cascade)) for name, other in _misread(board)),
    ]
    start = _figure(board, "Before")
    figures = [start, *[start.blank("Space to work")] * (len(ways) - 1), start.blank("Your answer")]
    prompt = "Draw the board as it is after `cascade()` has returned."
    given = {"board": str(board)}
    return Question(
        "cascade", prompt, given, figures, [], answer, distinguishable(answer, mistakes)
    )


def _best_column(rules: Rules, rng: Random) -> Question | None:
    ways = _chain(rules, 2 if can_chain(rules) else 1)
    found = quiz_search.with_choice(rules, rng, ways, _decoy(rules))
    if found is None:
        return None
    board, piece = found
    removed = _removed(board, piece)
    answer = _choice(removed)
    landed = copy(board)
    landed.add_piece(piece, removed.index(max(removed)))
    is_as_planned = _rounds(landed) == [[(way, rules.line_length)] for way in ways]
    mistakes = [
        (_ONE_ROUND, _choice(_removed(board, piece, rounds=1))),
        ("lands the piece upside down", _choice(_removed(board, piece[::-1]))),
        *((name, _choice(_removed(other, piece))) for name, other in _misread(board)),
    ]
    is_lured = any(isinstance(other.data, int) and other != answer for _, other in mistakes)
    if not (isinstance(answer.data, int) and is_as_planned and is_lured):
        return None
    prompt = (
        "The piece is put in one column with `add_piece`, and then `cascade()` runs. In which "
        "column does that remove the most blocks in all? Exactly one column is best."
    )
    start = _figure(board, "The board")
    figures = [Figure(list(piece), "The piece", look="piece"), start]
    figures += [start.blank("Space to work")] * (2 if rules.line_length <= 4 else 1)
    given = {"board": str(board), "piece": piece}
    wrong_answers = distinguishable(answer, mistakes)
    return Question("best_column", prompt, given, figures, ["Column"], answer, wrong_answers)


def _decoy(rules: Rules) -> Decoy:
    """A longer line than the chain's first, or where none can be made, a run that is no line."""
    (way,), length = _chain(rules, 1), rules.line_length
    if way != "vertical":
        return Decoy(way, length + 1)
    if can_chain(rules):
        return Decoy(way, length, is_upside_down=True)
    return Decoy("horizontal", length + 1)


def _removed(board: BlockManager, piece: str, rounds: int | None = None) -> list[int]:
    """For each column, how many blocks the piece removes there."""
    rows = rows_in(board)
    boards = (engine_board(board.rules, rows, piece) for _ in range(board.cols))
    return [sum(each.drop(piece, column)[:rounds]) for column, each in enumerate(boards)]


def _choice(removed: Sequence[int]) -> Answer:
    best = [column for column, count in enumerate(removed) if count == max(removed)]
    working = f"(blocks removed, by column: {', '.join(map(str, removed))})"
    if len(best) == 1:
        return Answer(best[0], f"Column {best[0]} {working}")
    tie = f"A tie of columns {listed(best, len(best))} {working}"
    return Answer(best, tie if max(removed) else "No column removes a block")


def _misread(board: BlockManager) -> Iterator[tuple[str, BlockManager]]:
    """The board under the rules that a student may follow by mistake."""
    rules = board.rules

    def along(ways: Iterable[str]) -> BlockManager:
        return _under(board, Rules(rules.line_length, rules.piece_length, list(ways)))

    diagonals = [way for way in rules.steps if way.startswith("diagonal")]
    for missed in (diagonals or rules.steps) if len(rules.steps) > 1 else ():
        yield f"misses {ADJECTIVES[missed]} lines", along(w for w in rules.steps if w != missed)
    if _not_counted(rules):
        yield "takes a run in any direction for a line", along(CLASSIC.steps)
    if rules.line_length != CLASSIC.line_length:
        classic = Rules(piece_length=rules.piece_length)
        yield "follows the classic rules, not this lab's", _under(board, classic)


def _under(board: BlockManager, rules: Rules) -> BlockManager:
    return engine_board(rules, rows_in(board))


def _not_counted(rules: Rules) -> list[str]:
    return [way for way in CLASSIC.steps if way not in rules.steps]


def _chain(rules: Rules, rounds: int) -> list[str]:
    """Each round's direction. Vertical comes last, since one block cannot start a chain with it."""
    ways = [way for way in ("horizontal", "diagonal ↗", "diagonal ↘") if way in rules.steps][:2]
    return list(islice(cycle(ways + ["vertical"] * ("vertical" in rules.steps)), rounds))


def _rounds(board: BlockManager) -> list[list[tuple[str, int]]]:
    """The direction and the length of each line, for each round of the board's cascade."""
    board, rounds = copy(board), []
    while lines := board.find_lines():
        rounds.append(sorted((line.direction, len(line)) for line in lines))
        board.remove_and_drop(board.find_matches())
    return rounds


def _figure(board: BlockManager, title: str = "") -> Figure:
    return Figure([[symbol.strip(".") for symbol in row] for row in board.grid], title)
