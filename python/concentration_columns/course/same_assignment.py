"""A folder belongs to one assignment and one class. This tells when a run brings another."""

from collections.abc import Collection, Iterator

from concentration_columns.course.store import Store
from concentration_columns.lms import SITES
from concentration_columns.lms.gradebook import Gradebook
from concentration_columns.submission.assignment import Assignment
from concentration_columns.submission.model import Submission
from concentration_columns.support.words import listed

_TOO_MANY_TO_RESUBMIT = 5


def lab_name(assignment: Assignment) -> str:
    return assignment.lab.folder.resolve().name


def signs_of_another(
    store: Store,
    assignment: Assignment,
    arrivals: list[Submission],
    book: Gradebook | None,
    leaving: Collection[str],
) -> Iterator[str]:
    """`store` is as the last run left it. Those who are `leaving` are removed on request."""
    downloaded = {
        who: own
        for who, history in store.histories().items()
        if (own := [each for each in history if not each.added_as])
    }
    known = [own[-1] for own in downloaded.values()]
    back = [each for each in arrivals if each.student in downloaded]
    unchanged = [
        each
        for each in back
        if any(
            (old.copy, old.attempt) == (each.copy, each.attempt) or not old.copy
            for old in downloaded[each.student]
        )
    ]
    absent = downloaded.keys() - {each.student for each in back} - set(leaving)
    is_the_same_work = not absent and 2 * len(unchanged) >= len(back)
    changes = list(_changes_of_lab(store, assignment))
    if len(changes) > 1 or (not is_the_same_work and downloaded):
        yield from changes

    old_book = store.gradebook()
    if book and old_book and book.assignment != old_book.assignment:
        yield f"Its grades go under {old_book.title!r}, and these under {book.title!r}."
    then, now = ({each.assignment for each in some} - {""} for some in (known, arrivals))
    if then and now and then.isdisjoint(now):
        yield f"Its download was of the assignment {min(then)}, and this one is of {min(now)}."

    staying = [each for each in known if each.student not in leaving]
    strangers = _unlisted(book, staying) - _unlisted(old_book, staying)
    if len(strangers) > 1 and 2 * len(strangers) >= len(staying):
        yield f"This gradebook does not list its students {listed(sorted(strangers))}."

    if book and old_book and _have_other_numbers(old_book, book, staying):
        yield "This gradebook gives its students other numbers."

    # Late work is a small part of a class, and a fresh download holds the earlier work again.
    are_others = 2 * len(absent) > len(known) and 2 * len(back) < len(arrivals)
    if len(arrivals) < 2 or (unchanged and not are_others):
        return
    listing = book or old_book
    if not back and listing and not _unlisted(listing, [*known, *arrivals]):
        return  # It is another section.
    is_from_a_site = any(each.site for each in arrivals)
    # Whoever fills a plain folder may put only the resubmissions in it.
    is_large = 2 * len(arrivals) >= len(known) and (is_from_a_site or 2 * len(back) < len(arrivals))
    has_other_signs = assignment.checks != store.assignment.checks or (book and not old_book)
    if absent and (is_large or has_other_signs or (is_from_a_site and not back)):
        lacked = listed(sorted(absent))
        yield f"These submissions have little or none of its work, and lack {lacked}."
    elif len(back) >= _TOO_MANY_TO_RESUBMIT and 2 * len(back) > len(known) and not unchanged:
        yield f"All {len(back)} of its students among these submissions have different work."


def _have_other_numbers(old: Gradebook, new: Gradebook, known: list[Submission]) -> bool:
    """A site may number the students again for each assignment."""
    then, now = (SITES[book.site].ROSTER(book, known).rows for book in (old, new))
    both = [each.student for each in known if each.student in then and each.student in now]
    return bool(both) and all(then[who][0].id != now[who][0].id for who in both)


def _changes_of_lab(store: Store, assignment: Assignment) -> Iterator[str]:
    earlier, name = store.assignment, store.index.lab_name
    if name and name != lab_name(assignment):
        yield f"It was graded with the lab {name}, not {lab_name(assignment)}."
    if earlier.lab.rubric.variant != assignment.lab.rubric.variant:
        yield "Its lab had other rules or names."
    elif not name and earlier.checks != assignment.checks:
        yield "Its lab had other checks or points."


def _unlisted(book: Gradebook | None, submissions: list[Submission]) -> set[str]:
    return SITES[book.site].ROSTER(book, submissions).unlisted if book else set()
