"""A real HTTP server on loopback, in threads, so that it serves a bot in this process or in another."""

import json
import socket
import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl, unquote, urlsplit


@dataclass
class Request:
    method: str
    path: str
    query: dict[str, str]
    headers: Message  # names in any letter case
    body: bytes

    def json(self):
        return json.loads(self.body)

    def form(self):
        """The fields of a JSON, URL-encoded or multipart body. A file is a (name, content) pair."""
        kind = self.headers.get_content_type()
        if kind == "application/json":
            return self.json()
        if kind != "multipart/form-data":
            return dict(parse_qsl(self.body.decode(), keep_blank_values=True))
        fields = {}
        for part in (b"\r\n" + self.body).split(b"\r\n--" + self.headers.get_boundary().encode())[1:-1]:
            head, _, content = part.partition(b"\r\n\r\n")
            facts = Message()
            facts["Content-Disposition"] = head.decode().strip().splitlines()[0].partition(":")[2]
            name, file_name = facts.get_param("name", header="Content-Disposition"), facts.get_filename()
            fields[name] = content.decode() if file_name is None else (file_name, content)
        return fields


@dataclass
class Reply:
    body: object = b""  # bytes and str go as they are, anything else as JSON
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    delay: float = 0  # seconds before the first byte
    chunks: Iterable[bytes] | None = None  # a chunked body instead of `body`; it may be endless
    chunk_delay: float = 0
    drop: bool = False  # hang up without answering; with `chunks`, before the body's end


class Server:
    """Subclasses implement `answer`. One that blocks should wait on `closing`, so that the test can end."""

    def __init__(self):
        self.requests: list[Request] = []
        self.closing = threading.Event()
        self._listener = socket.create_server(("127.0.0.1", 0), backlog=512)
        self.port = self._listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._connections: dict[socket.socket, threading.Thread] = {}
        self._acceptor = threading.Thread(target=self._accept, daemon=True)
        self._errors: list[Exception] = []

    def answer(self, request: Request) -> Reply:
        raise NotImplementedError

    def record(self, request):
        self.requests.append(request)

    def __enter__(self):
        self._acceptor.start()
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        if self.closing.is_set():
            return
        self.closing.set()
        self.release()
        if self._acceptor.is_alive():
            socket.create_connection(("127.0.0.1", self.port)).close()
            self._acceptor.join()
        self._listener.close()
        for connection, thread in list(self._connections.items()):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
            thread.join(2)
        if self._errors:
            raise self._errors[0]

    def release(self):
        """Called on closing, to wake whatever `answer` is waiting for."""

    def _accept(self):
        while True:
            connection, address = self._listener.accept()
            if self.closing.is_set():
                connection.close()
                return
            thread = threading.Thread(target=self._converse, args=(connection, address), daemon=True)
            self._connections[connection] = thread
            thread.start()

    def _converse(self, connection, address):
        with connection:
            try:
                _Handler(connection, address, self)
            except (ConnectionError, TimeoutError):
                pass
            except Exception as error:  # a fault in a double or a script must fail the test
                self._errors.append(error)
        del self._connections[connection]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __getattr__(self, name):
        if name.startswith("do_"):
            return self._exchange
        raise AttributeError(name)

    def log_message(self, *_):
        pass

    def _exchange(self):
        target = urlsplit(self.path)
        query = dict(parse_qsl(target.query, keep_blank_values=True))
        request = Request(self.command, unquote(target.path), query, self.headers, self._read_body())
        self.server.record(request)
        reply = self.server.answer(request)
        if (reply.delay and self.server.closing.wait(reply.delay)) or reply.drop:
            self.close_connection = True
            if reply.chunks is None:
                return
        if reply.chunks is None:
            self._write_whole(reply)
        else:
            self._write_chunks(reply)

    def _read_body(self):
        if self.headers.get("Transfer-Encoding") != "chunked":
            return self._read_exactly(int(self.headers.get("Content-Length", 0)))
        body = b""
        while size := int(self.rfile.readline().strip() or b"0", 16):
            body += self._read_exactly(size + 2)[:-2]
        self.rfile.readline()
        return body

    def _read_exactly(self, size):
        content = self.rfile.read(size)
        if len(content) < size:
            raise ConnectionError("The client went away.")
        return content

    def _head(self, reply, defaults):
        headers = defaults | {name.title(): value for name, value in reply.headers.items()}
        lines = [f"HTTP/1.1 {reply.status} Status", *(f"{name}: {value}" for name, value in headers.items()), "", ""]
        return "\r\n".join(lines).encode("latin-1")

    def _write_whole(self, reply):
        if isinstance(reply.body, bytes):
            body, kind = reply.body, "application/octet-stream"
        elif isinstance(reply.body, str):
            body, kind = reply.body.encode(), "text/plain; charset=utf-8"
        else:
            body, kind = json.dumps(reply.body).encode(), "application/json"
        head = self._head(reply, {"Content-Type": kind, "Content-Length": len(body)})
        self.wfile.write(head if self.command == "HEAD" else head + body)

    def _write_chunks(self, reply):
        self.wfile.write(self._head(reply, {"Content-Type": "text/plain", "Transfer-Encoding": "chunked"}))
        for chunk in filter(None, reply.chunks):
            self.wfile.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))
            if self.server.closing.wait(reply.chunk_delay):
                self.close_connection = True
                return
        if not reply.drop:
            self.wfile.write(b"0\r\n\r\n")
