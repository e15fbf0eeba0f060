from concentration_columns.authoring.definition import LabDefinition, Part
from concentration_columns.student_code.feedback import wrong
from concentration_columns.student_code.objects import as_int, call, construct, invoke


def total_after(definitions, amounts):
    tally = construct(definitions.definition("Tally"))
    return [as_int(call(tally, "add_up", amount)) for amount in amounts][-1]


def printed_by_demo(definitions):
    invoke(definitions.definition("demo"))
    return definitions.printed()


def adds_up(student):
    """Returns the sum so far."""
    amounts = [student.rng.randint(1, 9) for _ in range(3)]
    if student.run(total_after, amounts) != sum(amounts):
        raise wrong(f"After {amounts} the sum is {sum(amounts)}.", "forgets the sum")


def prints_a_total(student):
    """Prints a number."""
    if not student.run(printed_by_demo).strip().isdecimal():
        raise wrong("demo() should print a number.")


LAB = LabDefinition(
    "tally",
    {
        "add_up": Part("Tally", (adds_up,)),
        "demo": Part("Tally", (prints_a_total,), function="demo"),
    },
)
