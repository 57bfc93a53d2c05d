"""A DNS server on loopback, for tests in Python."""

import contextlib
import socket
import socketserver
import threading
from collections.abc import Iterator


class NameServer(socketserver.UDPServer):
    """Every name has the IPv4 address `host`, or does not exist while that is None."""

    def __init__(self, host: str | None) -> None:
        super().__init__(("127.0.0.1", 0), _Answer)
        self.host = host
        self.address = f"127.0.0.1:{self.server_address[1]}"
        self.queries = 0


class _Answer(socketserver.BaseRequestHandler):
    """RFC 1035, section 4.1."""

    server: NameServer

    def handle(self) -> None:
        query, connection = self.request
        self.server.queries += 1
        host = self.server.host
        question = query[12 : query.index(0, 12) + 5]
        answer = b""
        if host and question[-4:-2] == b"\0\1":
            # The question's name, A, IN, a second to live, and four bytes.
            answer = bytes.fromhex("c00c 0001 0001 00000001 0004") + socket.inet_aton(host)
        header = bytes.fromhex(f"818{0 if host else 3} 0001 {bool(answer):04x} 0000 0000")
        connection.sendto(query[:2] + header + question + answer, self.client_address)


@contextlib.contextmanager
def serve_names(host: str | None = "127.0.0.1") -> Iterator[NameServer]:
    with NameServer(host) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
