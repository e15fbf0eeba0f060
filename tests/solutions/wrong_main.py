"""Wrong demonstrations of a right BlockManager, with one realistic mistake each."""

from solutions import Wrong

WRONG = []


def add(name, part, mistake, *edits):
    WRONG.append(Wrong("columns", name, part, mistake, edits))


COUNT = 'print(len(cells), "blocks go")'
SECOND = 'BlockManager(8, 4, "wxyz", seed=2)'
AGAIN = 'show("The first again", first, [("abc", 4)])'
add("no_count", "main", "a count is wrong or missing", COUNT, "pass")
add(
    "always_three",
    "main",
    "a count is wrong or missing",
    COUNT,
    'print(len(cells) + 1, "blocks go")',
)
add("no_board_after_adding", "main", "a board is missing", "column)\n    print(manager)", "column)")
add(
    "no_first_board",
    "main",
    "a board is missing",
    "print(title)\n    print(manager)",
    "print(title)",
)
add(
    "stale_board",
    "main",
    "a board is missing",
    "manager.remove_and_drop(cells)\n        print(manager)",
    "text = str(manager)\n        manager.remove_and_drop(cells)\n        print(text)",
)
add("main_one_round", "main", "stopped after one round", "while cells :=", "if cells :=")
add(
    "same_size",
    "main",
    "the managers are alike",
    "BlockManager(7, 5,",
    "BlockManager(8, 5,",
    SECOND,
    SECOND.replace("8, 4", "8, 5"),
)
add("no_return_to_first", "main", "no return to the first manager", AGAIN, "pass")
add(
    "new_first",
    "main",
    "no return to the first manager",
    AGAIN,
    AGAIN.replace("first,", "BlockManager(7, 5, 'abc'),"),
)
add("no_chain", "main", "no chain reaction is shown", 'show("A chain", second, ', "list(")
add(
    "unrepeatable",
    "main",
    "main is not repeatable",
    AGAIN,
    f'{AGAIN}; show("", BlockManager(30, 9), [("abc", random.randrange(9)) for _ in range(9)])',
)
add(
    "prints_a_mirror_image",
    "main",
    "a printed board is wrong",
    "manager.remove_and_drop(cells)\n        print(manager)",
    "manager.remove_and_drop(cells)\n        print(str(manager)[::-1])",
)
add("crash_at_the_end", "main", "raises ValueError", AGAIN, AGAIN.replace("4)", "4), ('abc', 5)"))
