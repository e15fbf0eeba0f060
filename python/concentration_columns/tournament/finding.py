"""Finds the file or notebook that holds a student's bot."""

import re
from typing import NamedTuple

from concentration_columns.submission.discovery.candidates import candidates_named
from concentration_columns.submission.discovery.version import (
    LabNames,
    Version,
    defined_names,
    file_name,
    meant_name,
)
from concentration_columns.submission.entries import natural_order
from concentration_columns.submission.errors import NeedsReview
from concentration_columns.submission.unpacking import Files, is_code
from concentration_columns.support.files import decode_text
from concentration_columns.support.words import listed
from concentration_columns.tournament.contest import BOT_NAME

BOT_FILE = f"{BOT_NAME}.py"
# Not the `bot` of a loop over several.
NAMES_THE_BOT = re.compile(
    rf"(?m)^(?:(?:def|class)\s+{BOT_NAME}\b|{BOT_NAME}\s*[=:]|from .* import .*\b{BOT_NAME}\b)"
)


class FoundBot(NamedTuple):
    files: Files
    version: Version
    names: tuple[str, ...]
    """What the bot may be called, the likeliest first."""
    note: str


def find_bot_file(files: Files, lesson_name: str) -> FoundBot:
    """Raises NeedsReview if there is nothing to run."""
    names: tuple[str, ...] = (BOT_NAME, lesson_name)
    naming = [p for p in files if is_code(p) and NAMES_THE_BOT.search(decode_text(files[p]))]
    main = file_name(min(naming, key=_is_misnamed, default=BOT_FILE))
    try:
        found = candidates_named(files, LabNames(main, names, (), frozenset(names)))
    except NeedsReview:
        if not any(map(is_code, files)):
            raise
        code = listed(sorted(filter(is_code, files)))
        raise NeedsReview(f"It is unclear where {' or '.join(names)} is, in {code}.") from None

    def names_the_bot(version: Version) -> bool:
        scripts = (decode_text(found.files[path]) for path in version.sources)
        texts = [cell.code for cell in version.cells] or scripts
        return any(map(NAMES_THE_BOT.search, texts))

    def preference(version: Version) -> tuple[object, ...]:
        path = version.sources[0]
        is_whole = not version.problem
        plain = -_is_misnamed(path), -path.count("/")
        return is_whole, names_the_bot(version), *plain, natural_order(meant_name(path)), len(path)

    best, *others = sorted(found.versions, key=preference, reverse=True)
    if best.problem:
        raise NeedsReview(best.problem)
    names = names if names_the_bot(best) else names[::-1]
    # An earlier draft, or the lesson's own bot, must not play in a broken one's place.
    for broken in best.broken_definitions:
        if not defined_names(broken.lost).isdisjoint({BOT_NAME, names[0]}):
            raise NeedsReview(f"Python cannot read {broken.place}: {broken.error}.")
    passed_over = listed(version.sources[0] for version in others)
    note = f"{listed(best.sources)} played, and not {passed_over}." if others else ""
    return FoundBot(found.files, best, names, note)


def _is_misnamed(path: str) -> bool:
    return file_name(meant_name(path)) != BOT_FILE
