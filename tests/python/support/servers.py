"""The servers that tests talk to, all on loopback."""

import json
import select
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from .user import PATIENCE_SECONDS, User


@contextmanager
def hub(home: Path, settings: str) -> Iterator[str]:
    """Runs our own hub, as the real binary, and gives its URL."""
    # A hub is nobody's client, and nothing can listen on port 0.
    owner = User(home, "http://127.0.0.1:0/api/l0")
    (owner.data_dir / "hub").mkdir(parents=True)
    (owner.data_dir / "hub" / "hub.toml").write_text(settings)
    with owner.spawn("hub", "--listen", "127.0.0.1:0", "--difficulty", "4") as process:
        try:
            assert process.stdout and select.select([process.stdout], [], [], PATIENCE_SECONDS)[0], "the hub is silent"
            yield json.loads(process.stdout.readline())["base_url"]
        finally:
            process.kill()


@contextmanager
def without_extensions(url: str) -> Iterator[str]:
    """Stands before a hub, so that it looks like any other server: one with no cards. Gives its own URL."""
    behind = urlsplit(url)

    class Relay(BaseHTTPRequestHandler):
        def relay(self) -> None:
            request = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            path = self.path.replace("/cards/", "/no-such-route/")
            with closing(HTTPConnection(behind.netloc, timeout=PATIENCE_SECONDS)) as connection:
                connection.request(self.command, path, request, dict(self.headers))
                response = connection.getresponse()
                reply = response.read()
            self.send_response_only(response.status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(reply)))
            self.end_headers()
            self.wfile.write(reply)

        do_GET = do_POST = do_PUT = relay

    with ThreadingHTTPServer(("127.0.0.1", 0), Relay) as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{behind.path}"
        finally:
            server.shutdown()
