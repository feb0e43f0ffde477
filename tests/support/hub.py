"""A stand-in for the model hub on this machine, so that no test touches the network."""

import hashlib
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

from sayso.models import voice_model


def pin(monkeypatch, content):
    """Make `content` the published file, as far as its size and checksum go."""
    monkeypatch.setattr(voice_model, "SIZE_BYTES", len(content))
    monkeypatch.setattr(voice_model, "SHA256", hashlib.sha256(content).hexdigest())


@contextmanager
def stand_in_hub(monkeypatch, content=b"", status=200, cut_at=None, stall=None):
    """Serve `content` by way of a redirect, as the hub does. Yields each request's (method, path, headers).

    The first answer ends after `cut_at` bytes, and each waits for the event `stall`.
    """
    asked, cuts = [], [cut_at]

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.answer(
                302 if status == 200 else status,
                {
                    "Location": f"http://localhost:{self.server.server_port}/storage",
                    "X-Repo-Commit": voice_model.REVISION,
                    "X-Linked-Etag": hashlib.sha256(content).hexdigest(),
                    "X-Linked-Size": len(content),
                    "Content-Length": 0,
                },
            )

        def do_GET(self):
            start = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").removesuffix("-"))
            self.answer(206 if start else 200, {"Content-Length": len(content) - start})
            if stall:
                stall.wait()
            self.wfile.write(content[start : cuts.pop() if cuts else None])

        def answer(self, code, headers):
            asked.append((self.command, self.path, self.headers))
            self.send_response(code)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *_: None  # a client that cancels hangs up
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1,localhost")
        monkeypatch.setenv("HF_TOKEN", "a-test-token")
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield asked
        finally:
            if stall:
                stall.set()
            server.shutdown()
            thread.join()
