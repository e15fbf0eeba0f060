"""The plain solution's main(), in pieces that a test can exchange."""

import concentration_columns as cc

from solutions import edited
from solutions.marking import defined

PLAY = """
def play(m, piece, column):
    print("Dropping", piece, "in column", column)
    m.add_piece(piece, column)
    draw(m)
    while cells := m.find_matches():
        print(len(cells), "blocks go")
        m.remove_and_drop(cells)
        draw(m)
"""
_PROGRAM = """
import copy, logging, pprint, sys
import concentration_columns as cc
def draw(m): print(m)
def make(): return BlockManager(7, 5, ONE), BlockManager(11, 4, TWO)
def moves(m, text):
    for move in text.split():
        play(m, move[:3].translate(str.maketrans("abcwxyz", ONE + TWO)), int(move[3]))
def demo():
    global first, second
    first, second = make()
    draw(first)
    moves(first, "bca0 cba1 cba2")
    draw(second)
    moves(second, "wxy0 xyw1 yzx2 zzz3 wyy3 yww3")
    moves(first, "abc4")
def main(): demo()
"""


def program(changes="", symbols=("abc", "wxyz"), edits=()):
    """`changes` may define draw, play, make or main anew. `edits` are to the class."""
    manager = edited("columns", *edits).partition("def play(")[0]
    return f"{manager}\nONE, TWO = {symbols!r}\n{_PROGRAM}{PLAY}\n{changes}\n"


def checked(source):
    return cc.check(defined(source)["main"])


def lost(report):
    return {check.name for check in report.checks if check.part == "main" and not check.passed}
