"""feedback.zip, which Moodle or Canvas hands out to the students in one upload."""

import contextlib
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from concentration_columns.course.members import Member
from concentration_columns.course.output import OutputFolder
from concentration_columns.course.pages.student_text import student_text
from concentration_columns.course.record import Record
from concentration_columns.course.results import StudentResult
from concentration_columns.course.saving import replacing
from concentration_columns.lms.annotated import can_hold_feedback, with_feedback
from concentration_columns.submission.unpacking import ZIP_ERRORS, is_code, portable_name
from concentration_columns.support.words import listed

_SIGNATURE = b"concentration-columns"


class Replies:
    def __init__(self, record: Record, members: Mapping[str, Member]) -> None:
        self.archive: zipfile.ZipFile | None = None
        self.in_the_way: Path | None = None
        self._record = record
        self._members = members
        self._left_out: list[str] = []

    @property
    def is_written(self) -> bool:
        return self.archive is not None

    def add(self, result: StudentResult, page: bytes) -> None:
        if self.archive is None or result.outcome is None:
            return
        member = self._members[result.student]
        if member.site == "Canvas":
            reply = self._in_their_own_file(member, result, page)
        else:
            reply = next(((name, page) for name in member.replies.values()), None)
        if reply:
            self.archive.writestr(zipfile.ZipInfo(reply[0]), reply[1], zipfile.ZIP_DEFLATED)
        else:
            self._left_out.append(result.student)

    def notices(self) -> Iterator[str]:
        if self.in_the_way:
            yield f"{self.in_the_way} is your own, and was left. Move it to get one for the site."
        if self._left_out:
            yield (
                f"feedback.zip has nothing for {listed(self._left_out)}, for want of an upload "
                "that the site could attach it to. Send them their pages yourself."
            )

    def _in_their_own_file(
        self, member: Member, result: StudentResult, page: bytes
    ) -> tuple[str, bytes] | None:
        """Canvas shows the reply under the name of the file that it answers."""
        graded = [path.split("/")[0] for path in result.outcome.files] if result.outcome else []
        usable = [name for name in member.replies if can_hold_feedback(name)]
        if not usable:
            return None
        name = min(usable, key=lambda n: (portable_name(n) not in graded, not is_code(n)))
        data = self._record.files(member.id).get(portable_name(name), b"")
        text = student_text(result, self._record.assignment)
        return member.replies[name], with_feedback(name, data, text, page)


@contextlib.contextmanager
def feedback_zip(
    out: OutputFolder, record: Record, members: Mapping[str, Member]
) -> Iterator[Replies]:
    """It is written only if the site takes one."""
    replies = Replies(record, members)
    if not any(member.replies for member in members.values() if member.work):
        if _is_ours(out.feedback_zip):
            with contextlib.suppress(OSError):
                out.feedback_zip.unlink()
        yield replies
    elif out.feedback_zip.exists() and not _is_ours(out.feedback_zip):
        replies.in_the_way = out.feedback_zip
        yield replies
    else:
        with replacing(out.feedback_zip, out.drafts) as file, zipfile.ZipFile(file, "w") as archive:
            archive.comment = _SIGNATURE
            replies.archive = archive
            yield replies


def _is_ours(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment == _SIGNATURE
    except (OSError, *ZIP_ERRORS):
        return False
