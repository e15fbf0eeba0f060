"""Does what the marking page does, without a browser."""

import json
import re

from concentration_columns.course.folder import GradesFolder
from concentration_columns.marking import server
from concentration_columns.marking.publisher import Publisher
from concentration_columns.marking.session import Session


class Marker:
    def __init__(self, out, name="marker1", hides_names=False, lab=None):
        folder = GradesFolder(out)
        session = Session(folder, name, hides_names)
        app = server.marking_app(session, Publisher(folder), "secret", lab)
        self.client = app.test_client()
        self.client.environ_base["HTTP_X_TOKEN"] = "secret"
        self.keys = [student["key"] for student in self.students()]

    def students(self):
        return self.client.get("/class").json["students"]

    def see(self, number):
        return self.client.get(f"/student/{self.keys[number - 1]}").json

    def do(self, number, do, status=200, **details):
        """A box is changed from whatever it holds, unless `seen` says what the page showed."""
        shown = self.see(number)
        change = {"key": self.keys[number - 1], "version": shown["version"], "do": do}
        if do in ("mark", "comment"):
            name = details.get("part", details.get("place"))
            html = "".join([*shown["html"].values(), *shown["notes"].values()])
            box = re.search(rf"""data-p\w+="{re.escape(name)}"[^>]*?data-stored='(.*?)'""", html)
            change["from"] = [details.pop("seen", json.loads(box[1]) if box else "")]
        answer = self.client.post("/change", json=change | details)
        assert answer.status_code == status, answer.json
        return answer.json

    def buttons(self, number, words):
        found = re.findall(rf"data-change='([^']*)'>{words}<", self.see(number)["html"]["marks"])
        return list(map(json.loads, found))

    def press(self, number, words, which=0):
        return self.do(number, **self.buttons(number, words)[which])["students"][number - 1]

    def undo(self, status=200):
        answer = self.client.post("/undo", json=self.client.get("/class").json["undo"])
        assert answer.status_code == status, answer.json

    def scores(self):
        return [student["score"] for student in self.students()]
