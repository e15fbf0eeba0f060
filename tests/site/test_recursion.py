"""In a browser, recursion through C would crash Python before it reached the recursion limit."""

from browser.site_visitor import visiting
from solutions import edited

ENDLESS = {
    "a format": "return f'{self}'",
    "print": "print(self)",
    "repr": "return repr([self.__class__(1, 1)])\n    __repr__ = __str__",
    "==": "return self == 1\n    def __eq__(self, other): return self == other",
    "a setter": "self.x = 1\n    x = property(None, lambda self, value: setattr(self, 'x', value))",
}
CHECK_EACH = """
import concentration_columns as cc
for number, body in enumerate({bodies}):
    source = "class Mine(BlockManager):\\n    def __str__(self):\\n        " + body
    get_ipython().run_cell(source, store_history=True)
    feedback = cc.check(Mine, "str", hints=not number).checks[0].feedback
    print(feedback.mistake, "line 3, in __str__" in feedback.details, end="; ")
"""
DEEP_BUT_RIGHT = """
class Deep(BlockManager):
    def plain(self, n):
        return self.plain(n - 1) if n else 0
    def through_c(self, n):
        return sum(map(self.through_c, [n - 1])) if n else 0
    def __str__(self):
        self.plain(800), self.through_c(200)
        return super().__str__()
cc.check(Deep, "str").passed
"""


def test_endless_recursion_gets_a_report_and_deep_recursion_its_marks(host, downloads):
    with visiting("chromium", downloads) as student:
        student.open(host.site, "Open the Columns lab")
        student.run(edited("columns").partition("if __name__")[0])
        shown = student.run(CHECK_EACH.format(bodies=list(ENDLESS.values())))
        assert shown.count("raises RecursionError True;") == len(ENDLESS), shown
        assert student.run(DEEP_BUT_RIGHT) == "True"
        # A slip in the class's name leaves the earlier one in this kernel too.
        slip = DEEP_BUT_RIGHT.replace("class Deep", "class deep").replace(".passed", "")
        assert "Python still has an earlier Deep" in student.run(slip)
        twice = DEEP_BUT_RIGHT.replace('cc.check(Deep, "str").passed', "    def __str__(self): ...")
        shown = student.run(f"{twice.strip()}\ncc.check(Deep, 'str')")
        assert "__str__ is defined twice, on lines 6 and 9 of cell [" in shown, shown
