"""Bots as students hand them in."""

GREEDY = """
def bot(view):
    def worth(move):
        outcome = view.preview(move)
        return not outcome.game_over, outcome.points, -view.board.height(outcome.column)

    return max(view.moves, key=worth)
"""
LUCKY = """
def bot(view):
    return view.rng.choice(view.moves)
"""
CRASHES = """
class Student03Error(Exception):
    pass

def bot(view):
    raise Student03Error("<b>student03</b>")
"""


def doing(*lines):
    return "import os, sys\ndef bot(view):\n" + "".join(f"    {line}\n" for line in lines)


def defined(code, name="bot"):
    names = {}
    exec(code, names)
    return names[name]
