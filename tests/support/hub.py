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
def stand_in_hub(monkeypatch, content=b"", status=200, cut_at=None):
    """Serve `content` by way of a redirect, as the hub does. Yields the list of paths asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            if self.path != "/storage":
                self.send_response(302)
                self.send_header("Location", "/storage")
                self.end_headers()
                return
            self.send_response(status)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content[:cut_at])

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *_: None  # a client that cancels hangs up
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield asked
        finally:
            server.shutdown()
            thread.join()
