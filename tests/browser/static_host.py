"""A plain static host on this machine, which notes what its pages ask for, here or elsewhere."""

import json
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

# Forbids nothing. The browser reports each request that a page or a worker sends to another host.
_WATCH = (
    "default-src 'self' blob: data: 'unsafe-inline' 'unsafe-eval' 'wasm-unsafe-eval'; "
    "report-uri /report"
)


class _Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        # As older hosts do, and nginx for the first.
        is_unknown = path.endswith((".mjs", ".wasm"))
        return "application/octet-stream" if is_unknown else super().guess_type(path)

    def end_headers(self):
        self.send_header("Content-Security-Policy-Report-Only", _WATCH)
        # As GitHub Pages does.
        self.send_header("Cache-Control", "max-age=600")
        for name, value in self.server.extra_headers.items():
            self.send_header(name, value)
        super().end_headers()

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.path != "/report":
            return self.send_error(405)
        self.server.elsewhere.append(json.loads(body)["csp-report"]["blocked-uri"])
        self.send_response(204)
        self.end_headers()

    def log_request(self, code="-", size="-"):
        self.server.requests.append((self.path, int(code)))

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    """Yields a server with its `address`, its `requests`, and those that went `elsewhere`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        server.folder, server.requests, server.elsewhere = folder, [], []
        server.extra_headers = {}
        server.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
