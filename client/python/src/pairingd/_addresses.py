"""Where calls go by default, and which addresses may have them in plaintext."""

import contextlib
import os
import re
import socket
import stat
import urllib.parse
from collections.abc import Sequence

import grpc

from pairingd._errors import make_error

# The longest path that fits in sockaddr_un, without its final zero.
_LONGEST_SOCKET_PATH = 107
_UNIX = ("unix:", "unix-abstract:")


class Address:
    """A gRPC target."""

    def __init__(self, name: str) -> None:
        self.name = name

    def check(self) -> object:
        """Raises if the target is unsafe now. If the result changes, the caller must reconnect."""
        return None


class DefaultSocket(Address):
    """This user's socket, in a folder that no other user can write to. It follows net/local.h."""

    def __init__(self) -> None:
        self._runtime = _folder_from_environment("XDG_RUNTIME_DIR")
        temporary = _folder_from_environment("TMPDIR")
        self._temporary = "/tmp" if temporary is None else temporary
        self.check()

    def check(self) -> object:
        folder, status = self._private_folder()
        path = os.fsencode(f"{folder}/pairingd.sock")
        if len(path) > _LONGEST_SOCKET_PATH:
            problem = f"{os.fsdecode(path)} is too long a path for the default socket"
            raise make_error(problem, grpc.StatusCode.UNAVAILABLE)
        self.name = f"unix:{urllib.parse.quote(path)}"
        # gRPC reconnects by itself, perhaps while another user's folder stood in this one's place.
        return self.name, status.st_ino, status.st_ctime_ns

    def _private_folder(self) -> tuple[str, os.stat_result]:
        # After `su`, the variable may still name the other user's folder.
        with contextlib.suppress(OSError):
            if self._runtime and _is_own_folder(status := os.stat(self._runtime), 0o022):
                return self._runtime, status
        folder = f"{self._temporary}/pairingd-{os.geteuid()}"
        try:
            with contextlib.suppress(FileExistsError):
                os.mkdir(folder, 0o700)
            status = os.lstat(folder)
        except OSError as error:
            problem = f"cannot make {folder} for the default socket: {error.strerror}"
            raise make_error(problem, grpc.StatusCode.UNAVAILABLE) from None
        if _is_own_folder(status, 0o077):
            return folder, status
        raise make_error(
            f"{folder} is not a folder of this user's with mode 0700, so the default socket is not"
            " safe there; remove it, or set XDG_RUNTIME_DIR to a private folder",
            grpc.StatusCode.PERMISSION_DENIED,
        )


def _folder_from_environment(variable: str) -> str | None:
    """Ignores a relative path, which would lead each program to a folder of its own."""
    value = os.environ.get(variable, "")
    return value.removesuffix("/") if value.startswith("/") else None


def _is_own_folder(status: os.stat_result, forbidden: int) -> bool:
    mode = status.st_mode
    return stat.S_ISDIR(mode) and status.st_uid == os.geteuid() and not mode & forbidden


def _is_loopback(authority: str) -> bool:
    """Takes HOST or HOST:PORT. No name but localhost is known to be loopback without a look-up."""
    parts = re.fullmatch(r"(?:\[(.*)\]|([^:]*))(?::\d+)?|([^\[]*)", authority)
    host = next(filter(None, parts.groups()), "") if parts else ""
    try:
        if ":" in host:
            return socket.inet_pton(socket.AF_INET6, host) == (1).to_bytes(16, "big")
        return host == "localhost" or socket.inet_pton(socket.AF_INET, host)[0] == 127
    except (OSError, ValueError):
        return False


def _is_local(target: str) -> bool:
    if target.startswith(_UNIX):
        return True
    if literals := re.fullmatch(r"ipv[46]:(?:///|/)?(.*)", target):
        return all(map(_is_loopback, literals[1].split(",")))
    # A name server of the caller's choice, as in dns://SERVER/localhost, may answer anything.
    return _is_loopback(re.sub(r"^dns:(///|/)?", "", target))


def _split(text: str) -> list[str]:
    """Splits a list of addresses at commas, but keeps whole gRPC's own lists, such as ipv4:A,B."""
    if text.startswith(("ipv4:", "ipv6:")):
        return [text]
    return [part.strip() for part in text.split(",")]


def choose(address: str | Sequence[str] | None, tls: bool, allow_plaintext: bool) -> list[Address]:
    """Returns a client's replicas, without a look-up or a connection."""
    source = "address"
    if address is not None:
        targets = [address] if isinstance(address, str) else list(address)
    elif listed := os.environ.get("PAIRINGD_SERVER"):
        source, targets = "PAIRINGD_SERVER", _split(listed)
    else:
        # With TLS the default is the port, since the certificate proves who owns it.
        return [Address("127.0.0.1:50051") if tls else DefaultSocket()]
    if not targets or not all(targets):
        raise ValueError(f"{source}: is empty, or has an empty entry")
    for target in targets:
        if not isinstance(target, str):
            kind = type(target).__name__
            raise TypeError(f"{source}: must be HOST:PORT or unix:PATH in a str, not {kind}")
        if target.startswith(("http://", "https://")):
            raise ValueError(f"{source}: must be HOST:PORT or unix:PATH, not a URL")
        if not target.startswith(_UNIX) and re.search(r"^(/|\./|\.\./|~)|\.sock$", target):
            meant = f"unix:{os.path.expanduser(target)}"
            raise ValueError(f"{source}: {target!r} looks like a path; a socket is {meant!r}")
        if not (tls or allow_plaintext or _is_local(target)):
            raise ValueError(
                f"{source}: {target!r} is not loopback or a Unix socket, and calls carry secrets;"
                " pass tls=Tls(...), or allow_plaintext=True on a network that you trust"
            )
    return list(map(Address, targets))
