"""Measures how alike submissions are, by copydetect's fingerprints. It needs the copies extra."""

import functools
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from typing import Any

import numpy as np

from concentration_columns.similarity.passages import CodePassage

RUN = 25
"""The characters in a fingerprint, where a name is one. This is copydetect's own default."""
LEAST_FINGERPRINTS = 200
"""About ten lines. Less code than that tells nothing."""


@functools.cache
def _copydetect_utils() -> Any:
    """Without the package's __init__, which takes most of a second to load matplotlib."""
    spec = find_spec("copydetect")
    assert spec, "the caller has looked for it"
    sys.modules["_copydetect"] = module_from_spec(spec)
    return import_module("_copydetect.utils")


class Comparison:
    """Of every submission with every other. Each is known by its index in `works`."""

    def __init__(
        self, works: Sequence[Sequence[CodePassage]], given: Iterable[CodePassage]
    ) -> None:
        self._works = works
        self._given = _all_fingerprints(given)
        self._own = [np.setdiff1d(_all_fingerprints(work), self._given) for work in works]
        self.compared = [n for n, own in enumerate(self._own) if len(own) >= LEAST_FINGERPRINTS]

    def shares(self) -> Iterator[tuple[int, list[float]]]:
        """For each that is compared, how much of the shorter it shares with each of `compared`."""
        if not self.compared:
            return
        sizes = [len(self._own[n]) for n in self.compared]
        starts = np.cumsum([0, *sizes[:-1]])
        everyone = np.concatenate([self._own[n] for n in self.compared])
        _, kinds, holders = np.unique(everyone, return_inverse=True, return_counts=True)
        # What much of the class wrote counts for less: an idiom, or a line from a lecture.
        weights = np.rint(100 * np.log1p(len(sizes) / holders)).astype(np.int32)
        totals = np.add.reduceat(weights[kinds], starts)
        for n, start, size, total in zip(self.compared, starts, sizes, totals, strict=True):
            mine, held = kinds[start : start + size], np.zeros_like(weights)
            held[mine] = weights[mine]
            yield n, (np.add.reduceat(held[kinds], starts) / np.minimum(totals, total)).tolist()

    def counterparts(self, one: int, other: int) -> Iterator[list[tuple[CodePassage, list[bool]]]]:
        """Each passage of `one` with its likest in `other`, and which of their lines are shared."""
        shared = set(np.intersect1d(self._own[one], self._own[other]).tolist())
        theirs = [(each, shared.intersection(_fingerprints(each))) for each in self._works[other]]
        for passage in self._works[one]:
            if mine := shared.intersection(_fingerprints(passage)):
                likest, its = max(theirs, key=lambda each: len(mine & each[1]))
                yield [(each, _lines_within(each, mine & its)) for each in (passage, likest)]


@functools.lru_cache(maxsize=50_000)
def _skeleton(line: str) -> str:
    """The line with no spaces, and one letter for every name."""
    plain = re.sub(r"\bself\b", "name", line)
    return str(_copydetect_utils().filter_code(plain, "", language="python")[0])


def _fingerprints(passage: CodePassage) -> list[int]:
    """One for each run of characters, in order."""
    skeleton = "".join(_skeleton(line.bare) for line in passage.lines)
    return list(_copydetect_utils().hashed_kgrams(skeleton, RUN).tolist())


def _all_fingerprints(passages: Iterable[CodePassage]) -> Any:
    return np.array([each for passage in passages for each in _fingerprints(passage)], np.int64)


def _lines_within(passage: CodePassage, shared: set[int]) -> list[bool]:
    """For each line, whether most of it lies in runs with these fingerprints."""
    covered = {
        position
        for start, each in enumerate(_fingerprints(passage))
        if each in shared
        for position in range(start, start + RUN)
    }
    within, start = [], 0
    for line in passage.lines:
        size = len(_skeleton(line.bare))
        within.append(2 * len(covered.intersection(range(start, start + size))) > size)
        start += size
    return within
