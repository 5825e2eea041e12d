"""A web server on this machine that stands in for every host, as a mirror.

with Mirror({"GDS2107.soft.gz": path_or_bytes}) as mirror:
    run_workflow(folder, config | {"downloads": mirror.settings})
"""

import threading
import zlib
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


@dataclass
class Reply:
    """One answer. After `cut_at` bytes of the body the connection drops or, with `hang`, falls silent."""

    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    cut_at: int | None = None
    hang: bool = False


class Mirror(ThreadingHTTPServer):
    """`files` maps a real address, or its end, to bytes, a Path, a Reply, or a list of those to give in turn.

    The last of a list is repeated, any other address is a 404, and `requests` lists what was asked for.
    """

    def __init__(self, files=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files = dict(files or {})
        self.requests = []
        self.ranges = []
        self.closing = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.settings = {"mirror": self.url, "retries": 2, "pause": 0}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def reply_to(self, path):
        self.requests.append(path.lstrip("/"))
        for address, reply in self.files.items():
            if path.endswith(address.split("://")[-1]):
                if isinstance(reply, list):
                    reply = reply.pop(0) if len(reply) > 1 else reply[0]
                if isinstance(reply, Reply):
                    return reply
                return Reply(reply.read_bytes() if isinstance(reply, Path) else reply)
        return Reply(b"<html>Not found</html>", status=404)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        reply = self.server.reply_to(self.path)
        body, status, version = reply.body, reply.status, f'"{zlib.crc32(reply.body)}"'
        if status == 200 and self.headers["If-Range"] == version:
            self.server.ranges.append(int(self.headers["Range"].removeprefix("bytes=").rstrip("-")))
            body, status = body[self.server.ranges[-1] :], 206
        self.send_response(status)
        for name, value in ({"Content-Length": len(body), "ETag": version} | reply.headers).items():
            if value is not None:
                self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body[: reply.cut_at])
        if reply.hang:
            self.server.closing.wait()

    def log_message(self, *_):
        pass
