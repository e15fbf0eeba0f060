"""The mutants of our own right solutions."""

import ast
import textwrap
from dataclasses import dataclass

from concentration_columns import Rules
from concentration_columns.authoring.mutants import compiled, slips_in
from solutions import FOLDER, FOR_ANY_RULES, under, with_numbers

CLASSIC = Rules()
SOLUTIONS = [
    *(f"columns/{style}" for style in ("plain", "camel_case", "four_loops", "run_lengths")),
    "columns/eight_directions",
    *(f"concentration/{style}" for style in ("plain", "camel_case", "by_hand")),
]


@dataclass(frozen=True)
class Mutant:
    solution: str
    owner: str
    method: str
    change: str
    source: str
    rules: Rules

    @property
    def lab(self):
        return self.solution.split("/")[0]

    def __str__(self):
        return f"{self.solution}.py, {self.owner}.{self.method}, {self.change}"

    def load(self):
        namespace = {"__name__": "mutant"}
        exec(compiled(self.source), namespace)
        return namespace


def mutants_of(solution, rules=CLASSIC):
    style = solution.removeprefix("columns/")
    if style in FOR_ANY_RULES or rules != CLASSIC:
        tree = ast.parse(with_numbers(under(rules, style)))
    else:
        tree = ast.parse((FOLDER / f"{solution}.py").read_text("utf-8"))
    tree.body = [s for s in tree.body if not isinstance(s, ast.Expr | ast.If | ast.FunctionDef)]
    whole = ast.unparse(tree)
    for owner in (statement for statement in tree.body if isinstance(statement, ast.ClassDef)):
        # Concentration's starter gives the constructors.
        given = "__init__" if solution.startswith("concentration") else None
        for method in (each for each in owner.body if each.name != given):
            for line, change, text in slips_in(method):
                source = whole.replace(ast.unparse(owner), _class_with(owner, method, text))
                yield Mutant(
                    solution, owner.name, method.name, f"line {line}: {change}", source, rules
                )


def _class_with(owner, method, text):
    methods = (text if each is method else ast.unparse(each) for each in owner.body)
    return f"class {owner.name}:\n" + textwrap.indent("\n".join(methods), "    ")
