"""An instructor's own version of a lab: its rules, its names for the methods, its exercises."""

import keyword
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from concentration_columns._engine import Rules
from concentration_columns.authoring import probes
from concentration_columns.authoring.definition import LabDefinition
from concentration_columns.authoring.stored import OwnLab
from concentration_columns.bindings.spellings import camel_case
from concentration_columns.labs.built_in import LAB_NAMES, folder_of, lab_definition, module_of
from concentration_columns.labs.settings import RUBRIC_FILE, as_table, lab_named_in, read_settings
from concentration_columns.student_code.feedback import Feedback
from concentration_columns.support.files import decode_text
from concentration_columns.support.words import listed

# A name of one word is no example of camelCase.
_NO_EXAMPLE = re.compile(r"Names such as `(\w+)` are accepted as well as `\1`")
_RULES = ("line_length", "piece_length", "directions")


@dataclass(frozen=True)
class Variant:
    lab: str
    rules: Rules = field(default_factory=Rules)
    names: Mapping[str, str] = field(default_factory=dict, hash=False)
    """By its built-in name, what this lab calls a method."""
    own: OwnLab | None = field(default=None, compare=False)
    """What the instructor has added. If `lab` is not built in, that is all of it."""

    def __reduce__(self) -> tuple[Any, ...]:
        """Without what is cached, since a grader is sent its lab as a pickle."""
        return type(self), (self.lab, self.rules, self.names, self.own)

    @property
    def has_a_built_in_lab(self) -> bool:
        return self.lab in LAB_NAMES

    @property
    def _built_in(self) -> LabDefinition:
        return lab_definition(self.lab) if self.has_a_built_in_lab else LabDefinition(self.lab, {})

    @property
    def module(self) -> str:
        """Importing it loads all the lab's probes."""
        return module_of(self.lab) if self.has_a_built_in_lab else probes.__name__

    @property
    def starters(self) -> list[str]:
        built_in = [self.text("starter.txt")] if self.has_a_built_in_lab else []
        return [*built_in, self.own.starter] if self.own else built_in

    @cached_property
    def definition(self) -> LabDefinition:
        """The lab, with its parts under this version's names."""
        lab = self._built_in
        parts = {
            self.name_of(name): replace(
                part, other_names=tuple(map(self.name_of, part.other_names))
            )
            for name, part in lab.parts.items()
        }
        lab = replace(lab, parts=parts)
        return self.own.added_to(lab) if self.own else lab

    @cached_property
    def _words(self) -> dict[str, str]:
        """Each word that changes: a method in either spelling, or a part named after one."""
        words = {camel_case(old): camel_case(new) for old, new in self.names.items()}
        for name, part in self._built_in.parts.items():
            for old in self.names.keys() & part.other_names:
                words[name] = name.replace(old, self.names[old])
        return words | dict(self.names)

    def name_of(self, part_or_method: str) -> str:
        return self._words.get(part_or_method, part_or_method)

    def text(self, file: str) -> str:
        """One of the lab's own files, such as handout.md, as it reads in this version."""
        lab, template = lab_definition(self.lab), _template(self.lab, file)
        text = self.reworded(lab.fill_in(template, self.rules) if lab.fill_in else template)
        return _NO_EXAMPLE.sub("The methods' camelCase spellings are accepted too", text)

    def rule_settings(self) -> dict[str, Any]:
        return {key: getattr(self.rules, key) for key in _RULES}

    def command(self, folder: str) -> str:
        """The one that makes an instructor's folder for this version."""
        words = ["concentration-columns new", self.lab, folder, "--instructor"]
        for key, value in self.rule_settings().items():
            if value != getattr(Rules(), key):
                typed = ",".join(value) if isinstance(value, tuple) else value
                words.append(f"--{key.replace('_', '-')} {typed}")
        return " ".join([*words, *(f"--rename {old}={new}" for old, new in self.names.items())])

    def reworded(self, text: str) -> str:
        """With this version's names. One in single quotes is the student's own word, and stays."""

        def word(found: re.Match[str]) -> str:
            article, name = found[1] or "", found[2]
            is_english = article and name.isalpha() and name.islower()
            return found[0] if is_english else article + self._words[name]

        names = rf"\b((?i:an?|the) )?(?<!')\b({'|'.join(self._words)})\b"
        return re.sub(names, word, text) if self.names else text

    def reworded_feedback(self, feedback: Feedback) -> Feedback:
        is_their_error = feedback.cause == "crash" and feedback.details
        return replace(
            feedback,
            message=feedback.message if is_their_error else self.reworded(feedback.message),
            mistake=feedback.mistake and self.reworded(feedback.mistake),
            panels=tuple(replace(p, title=self.reworded(p.title)) for p in feedback.panels),
            reproduce=self.reworded(feedback.reproduce),
            mend_first=tuple(map(self.name_of, feedback.mend_first)),
        )


def _template(lab: str, file: str) -> str:
    return decode_text((folder_of(lab) / file).read_bytes())


def methods_of(variant: Variant) -> list[str]:
    """Those that students write, and that a part is named after."""
    defined = re.findall(r"(?m)^ +def (\w+)", _template(variant.lab, "starter.txt"))
    return [variant.name_of(name) for name in lab_definition(variant.lab).parts if name in defined]


def checked_variant(lab: str, rules: Rules, renames: Iterable[tuple[str, object]]) -> Variant:
    """Raises ValueError for rules or names that cannot work."""
    if not lab_definition(lab).fill_in and rules != Rules():
        raise ValueError(f"the {lab} lab has no rules to change, only its methods' names.")
    variant = Variant(lab, rules)
    for old, new in renames:
        method = _method_meant(lab, old)
        if method in variant.names:
            raise ValueError(f"{method} is renamed twice.")
        if problem := _why_not_a_name(variant, method, new):
            raise ValueError(f"{method} cannot be renamed {new!r}: {problem}.")
        variant = replace(variant, names={**variant.names, method: str(new)})
    return variant


def _method_meant(lab: str, old: str) -> str:
    methods = methods_of(Variant(lab))
    for method in methods:
        if old in (method, camel_case(method)):
            return method
    raise ValueError(
        f"{old!r} cannot be renamed. The {lab} lab's methods that can are "
        f"{listed(methods, len(methods))}."
    )


def _why_not_a_name(so_far: Variant, method: str, new: object) -> str | None:
    if not (isinstance(new, str) and re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", new)):
        return (
            "use only lowercase letters, digits and single _, as in find_runs. Students may "
            "use its camelCase spelling too"
        )
    if keyword.iskeyword(new):
        return "that is a keyword of Python"
    if new == method:
        return "that is its name already"
    classic = Variant(so_far.lab)
    if new in methods_of(classic):
        return "that is the built-in name of another method, and names cannot be swapped or reused"
    code = re.sub(r'(?s)""".*?"""|#[^\n]*', "", _template(so_far.lab, "starter.txt"))
    taken = {
        *re.findall(r"\w+", code),
        *re.findall(r"self\.(\w+)", _template(so_far.lab, "handout.md")),
        *(n for name, part in so_far.definition.parts.items() for n in (name, *part.other_names)),
    }
    then = replace(so_far, names={**so_far.names, method: new})
    is_part_lost = len(then.definition.parts) < len(classic.definition.parts)
    if is_part_lost or camel_case(new) in map(camel_case, taken):
        return "the lab uses that name for something else"
    return None


def variant_in(rubric: Mapping[str, Any]) -> Variant:
    """The version that a rubric's TOML describes. Raises ValueError."""
    settings = as_table(rubric.get("rules", {}), "rules", _RULES)
    try:
        rules = Rules(**settings)
    except (TypeError, ValueError) as error:
        raise ValueError(f"in [rules], {error}") from None
    names = as_table(rubric.get("names", {}), "names")
    return checked_variant(rubric.get("lab", ""), rules, names.items())


def variant_here(lab: str) -> Variant:
    """That of the current folder's rubric, if it is one of this lab's. Raises LabError."""
    is_here = lab_named_in(Path()) == lab
    return read_settings(Path(RUBRIC_FILE), variant_in) if is_here else Variant(lab)
