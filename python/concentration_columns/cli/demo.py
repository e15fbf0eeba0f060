"""``concentration-columns demo``: both labs, played from start to finish."""

from collections.abc import Iterable

import click

from concentration_columns import BlockManager, Board, JavaRandom


def drop_pieces(manager: BlockManager, columns: Iterable[int]) -> None:
    for column in columns:
        piece = manager.random_piece()
        print(f"dropping piece {' '.join(piece)} in column {column}")
        manager.add_piece(piece, column)
        print(manager)
        while matches := manager.find_matches():
            print(f"{len(matches)} blocks will be removed")
            manager.remove_and_drop(matches)
            print(manager)
        print("drop complete")
        print(manager)


def try_manager(ordinal: str, manager: BlockManager, columns: Iterable[int]) -> None:
    print(f"Test {ordinal} block manager")
    print(
        f"create empty block manager with {manager.rows} rows, {manager.cols} cols, "
        f"{len(manager.symbols)} block types"
    )
    print(manager)
    print("drop pieces in even columns to start")
    drop_pieces(manager, [*range(0, manager.cols, 2), *columns])


def demo_columns() -> None:
    """Print the handout's sample output, whose two managers share one Java generator."""
    generator = JavaRandom(1)
    first = BlockManager(6, 5, 3, rng=generator)
    second = BlockManager(10, 8, 5, rng=generator)
    try_manager("first", first, [3, 3, 1, 4, 2])
    try_manager("second", second, [5, 3, 6, 4, 3, 7, 5, 1, 6])
    print("test first manager again")
    print(first)
    drop_pieces(first, [3, 0, 1])


def demo_concentration() -> None:
    """Play a seeded game as a player who forgets nothing."""
    board = Board(4, seed=1)
    print("A 4 by 4 game of Concentration. A face-down tile shows its position.")
    board.print_board()
    unseen = list(range(board.size))
    seen: dict[int, str] = {}

    def known_twin(position: int) -> int | None:
        return next((p for p in seen if p != position and seen[p] == seen[position]), None)

    def look(position: int | None) -> int:
        position = unseen.pop(0) if position is None else position
        seen[position] = board.look_at_tile(position)
        return position

    turns = 0
    while not board.all_tiles_up():
        turns += 1
        first = look(next((p for p in seen if known_twin(p) is not None), None))
        second = look(known_twin(first))
        print(f"\nTurn {turns}: tile {first} is {seen[first]}, tile {second} is {seen[second]}.")
        board.print_board()
        if board.check_match(first, second):
            print("A match! They stay face-up.")
            del seen[first], seen[second]
        else:
            print("No match, so both are turned back over.")
    print(f"\nAll {board.size // 2} pairs found in {turns} turns.")


@click.command("demo")
@click.argument("lab", type=click.Choice(["concentration", "columns"]), required=False)
def command(lab: str | None) -> None:
    """Watch both labs being played, or just the one you name."""
    if lab != "columns":
        demo_concentration()
    if lab is None:
        print("\nNow Columns: two block managers, as in the lab's sample output.\n")
    if lab != "concentration":
        demo_columns()
