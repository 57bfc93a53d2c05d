"""How a client connects, and how it tries again."""

import os
import pathlib
import random
import ssl
from dataclasses import dataclass

import grpc

Path = str | os.PathLike[str]


@dataclass(frozen=True, kw_only=True)
class Tls:
    """Files in PEM, read when the client is made, and again when it cannot connect.

    Attributes:
        ca_file: The authorities that may vouch for the server; by default, gRPC's.
        cert_file: For mutual TLS, the client's chain.
        key_file: Its unencrypted key.
        server_name: The name that the server's certificate must bear, if not the address's host.
    """

    ca_file: Path | None = None
    cert_file: Path | None = None
    key_file: Path | None = None
    server_name: str | None = None

    def _credentials(self) -> grpc.ChannelCredentials:
        if (self.cert_file is None) != (self.key_file is None):
            raise ValueError("Tls: cert_file and key_file go together")
        files = (self.ca_file, self.key_file, self.cert_file)
        contents = [None if file is None else pathlib.Path(file).read_bytes() for file in files]
        # gRPC would say no more of a bad file than that every handshake fails.
        trial = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        problem = f"ca_file: {self.ca_file} holds no certificate in PEM"
        try:
            if self.ca_file is not None:
                trial.load_verify_locations(self.ca_file)
            problem = (
                f"cert_file, key_file: {self.cert_file} and {self.key_file} are not a certificate"
                " and its unencrypted key in PEM"
            )
            if self.cert_file is not None:
                trial.load_cert_chain(self.cert_file, self.key_file, password=lambda: b"")
        except ssl.SSLError:
            raise ValueError(problem) from None
        return grpc.ssl_channel_credentials(*contents)


@dataclass(frozen=True, kw_only=True)
class Retry:
    """For calls that are lost, or that an overloaded server refuses. Times are in seconds.

    A refusal that says when to come back is followed until the deadline, and counts towards neither
    limit.

    Attributes:
        max_attempts: With the first, so 1 turns all retries off.
        initial_backoff: The first wait, which doubles up to `max_backoff`.
        max_total_wait: For all the waits of one message.
    """

    max_attempts: int = 5
    initial_backoff: float = 0.02
    max_backoff: float = 1.0
    max_total_wait: float = 2.0

    def __post_init__(self) -> None:
        if self.max_attempts < 1:
            raise ValueError("Retry: max_attempts must be at least 1")

    def _wait(self, failures: int, pushback: float | None) -> float:
        backoff = min(self.initial_backoff * 2.0 ** min(failures - 1, 64), self.max_backoff)
        return max(backoff, pushback or 0) * random.uniform(1, 1.5)
