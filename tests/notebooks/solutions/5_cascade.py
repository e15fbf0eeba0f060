class BlockManager:
    def remove_and_drop(self, cells):
        for row, col in cells:
            self.grid[row][col] = "."
        for col in range(self.cols):
            blocks = [row[col] for row in self.grid if row[col] != "."]
            for row in reversed(self.grid):
                row[col] = blocks.pop() if blocks else "."

    def cascade(self):
        counts = []
        while matches := self.find_matches():
            counts.append(len(matches))
            self.remove_and_drop(matches)
        return counts


def show_drop(manager, piece, column):
    print("Dropping", piece, "in column", column)
    manager.add_piece(piece, column)
    print(manager)
    while matches := manager.find_matches():
        print(len(matches), "blocks go")
        manager.remove_and_drop(matches)
        print(manager)


def main():
    first = BlockManager(6, 5, "abc")
    print(first)
    for piece, column in [("aaa", 0), ("abc", 0), ("bac", 1), ("abc", 2)]:
        show_drop(first, piece, column)
    second = BlockManager(8, 4, "wxyz", seed=1)
    print("A second manager")
    print(second)
    show_drop(second, second.random_piece(), 2)
    show_drop(first, "aac", 3)
