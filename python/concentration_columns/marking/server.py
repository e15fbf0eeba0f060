"""Serves the page to this computer alone. Nothing of the class is given without the token."""

import contextlib
import hashlib
import logging
import os
import secrets
import socket
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import flask
from waitress.server import create_server

from concentration_columns.course.entries import ManualEntry
from concentration_columns.course.students import Student
from concentration_columns.marking.changes import Refused, make_change
from concentration_columns.marking.publisher import Publisher
from concentration_columns.marking.regrade import Regrade
from concentration_columns.marking.session import Session, key_of
from concentration_columns.marking.views import run_html, student_html
from concentration_columns.submission.errors import CourseError

LOOPBACK = "127.0.0.1"
# A browser keeps unsaved changes by port, so each run tries the same one first.
_USUAL_PORT = 8642
_MOST_BYTES = 10**6
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; connect-src 'self'; img-src data:; "
        "style-src 'self' 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}

Json = dict[str, Any]


def new_token(session: Session) -> str:
    """Its first half tells the browser whose unsaved changes belong to this server."""
    whose = hashlib.sha256(os.fsencode(session.path.resolve())).hexdigest()[:8]
    return f"{whose}.{secrets.token_hex(16)}"


def listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, _USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        raise CourseError(f"Port {port} cannot be used: {os.strerror(error.errno or 0)}.") from None


def serve(app: flask.Flask, listening: socket.socket) -> None:
    """Until Ctrl-C."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    create_server(app, sockets=[listening], max_request_body_size=_MOST_BYTES).run()


def marking_app(
    session: Session, publisher: Publisher, token: str, lab: Path | None = None
) -> flask.Flask:
    app = flask.Flask(__name__)
    lock = threading.Lock()
    runs: dict[str, ManualEntry] = {}

    @app.before_request
    def require_the_token() -> tuple[Json, int] | None:
        given = flask.request.headers.get("X-Token", "").encode("utf-8", "replace")
        is_public = flask.request.endpoint in ("page", "static")
        if is_public or secrets.compare_digest(given, token.encode()):
            return None
        return {"problem": "Open the link that the mark command printed."}, 403

    @app.after_request
    def add_headers(response: flask.Response) -> flask.Response:
        response.headers.update(_HEADERS)
        if flask.request.path.endswith(".js"):
            # Windows' registry may call it plain text, which a browser will not run.
            response.mimetype = "text/javascript"
        return response

    @app.errorhandler(CourseError)
    def say_what_to_fix(error: CourseError) -> tuple[Json, int]:
        return {"problem": str(error)}, 503

    @app.errorhandler(Refused)
    def refuse(error: Refused) -> tuple[Json, int]:
        return {"problem": str(error), **error.details}, 409

    @contextlib.contextmanager
    def working() -> Iterator[None]:
        """Asking again would not help a ValueError, unless it is about the folder."""
        with lock:
            session.refresh()
            try:
                yield
            except (CourseError, Refused):
                raise
            except ValueError as error:
                raise Refused(str(error)) from None

    def asked() -> Json:
        data = flask.request.get_json()
        return data if isinstance(data, dict) else {}

    def student_of(key: object) -> Student:
        if not isinstance(key, str) or key not in session.overview:
            raise Refused("That student is no longer in the class.")
        return session.student(key)

    def progress() -> Json:
        undo = [
            {"id": step.id, "label": step.label, "key": key_of(step.student)}
            for step in session.steps[-1:]
        ]
        return {
            "lab": session.listing.assignment.lab.rubric.lab,
            "marker": session.marker,
            "revision": session.revision,
            "students": list(session.overview.values()),
            "undo": next(iter(undo), None),
            "grades": {"are_current": publisher.is_up_to_date, "problem": publisher.problem},
        }

    @app.get("/")
    def page() -> flask.Response:
        return app.send_static_file("mark.html")

    @app.get("/class")
    def whole_class() -> Json:
        with working():
            return progress()

    @app.get("/student/<key>")
    def one_student(key: str) -> Json:
        with working():
            student = student_of(key)
            shown = student_html(session, student, flask.request.args.get("version"))
            return shown | {"version": student.version, "revision": session.revision}

    @app.post("/change")
    def change() -> Json:
        with working():
            make_change(session, student_of(asked().get("key")), asked(), runs)
            return progress()

    @app.post("/undo")
    def undo() -> Json:
        with working():
            session.undo(str(asked().get("id")))
            return progress()

    @app.post("/run")
    def run() -> Json:
        with working():
            student = student_of(asked().get("key"))
            regrade = Regrade(session, student, asked(), lab)
        # Outside the lock, so that marks are saved meanwhile.
        entry = regrade.run()
        runs[entry.id] = entry
        return {"html": run_html(entry, regrade.hide, regrade.assignment)}

    @app.post("/update")
    def update() -> Json:
        publisher.update()
        return whole_class()

    return app
