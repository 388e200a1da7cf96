"""The room's secrets: the referee key, its short code, and the keys of watchers, seats and TVs."""

import hmac
import json
import re
import secrets
import threading
import time
import unicodedata
from collections import deque
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from pathlib import Path

from companion.home import data_dir, written

_FORMAT = 1
_CODE_DIGITS = 8


@dataclass(frozen=True)
class Keys:
    """One generation of secrets."""

    referee: str
    code: str
    watch_secret: str
    replaced: tuple[str, ...] = ()
    """A `seat_links.seat_id` for each seat's link that the referee has replaced."""

    def watch_key(self, table_id: str) -> str:
        """The key that shows this one table."""
        message = table_id.encode(errors="replace")
        return hmac.new(self.watch_secret.encode(), message, "sha256").hexdigest()[:24]

    def seat_key(self, table_id: str, seat: str, holder: str = "") -> str:
        """The key for one holder of one seat: a signature, and after a dash the holder's tag."""
        suffix = holder and f"-{holder}"
        secret, message = f"seat {self.watch_secret}", f"{seat}{suffix} {table_id}"
        signature = hmac.new(secret.encode(), message.encode(errors="replace"), "sha256")
        return signature.hexdigest()[:24] + suffix

    def holder_of(self, table_id: str, seat: str, key: str) -> str | None:
        """The holder's tag in a key of that seat, or None if it is no such key."""
        holder = key.partition("-")[2]
        if not re.fullmatch(r"[0-9]{1,2}-[0-9a-f]{0,8}", f"{seat}-{holder}"):
            return None
        return holder if _same(key, self.seat_key(table_id, seat, holder)) else None

    def opens(self, key: str) -> bool:
        """Whether this is the referee key."""
        return _same(key, self.referee)

    def shows(self, table_id: str, key: str) -> bool:
        """Whether this is that table's watch key."""
        return _same(key, self.watch_key(table_id))

    def accepts_code(self, typed: str) -> bool:
        """Whether this is the short code, however it was spaced."""
        return _same(_unspaced(typed), self.code)

    def opens_tv(self, key: str) -> bool:
        """Whether this is the TV's key."""
        return _same(key, self.tv_key)

    def accepts_tv_code(self, typed: str) -> bool:
        """Whether this is the TV's code, however it was spaced."""
        return _same(_unspaced(typed), _unspaced(self.tv_code))

    @property
    def tv_key(self) -> str:
        """It is derived from the watch links' secret, so it is revoked with them."""
        return hmac.new(f"tv {self.watch_secret}".encode(), b"key", "sha256").hexdigest()[:24]

    @property
    def tv_code(self) -> str:
        """The digits that a remote control types in place of the TV's key, as they are shown."""
        digest = hmac.digest(f"tv {self.watch_secret}".encode(), b"code", "sha256")
        return _spaced(str(int.from_bytes(digest) % 10**_CODE_DIGITS).zfill(_CODE_DIGITS))

    @property
    def admission(self) -> str:
        """A name for the referee key that opens nothing."""
        return hmac.new(self.referee.encode(), b"admission", "sha256").hexdigest()[:12]

    @property
    def spaced_code(self) -> str:
        """The short code as it is shown: `1234 5678`."""
        return _spaced(self.code)


def _spaced(code: str) -> str:
    return f"{code[:4]} {code[4:]}"


def _unspaced(typed: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed))


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


def _fresh() -> Keys:
    code = str(secrets.randbelow(10**_CODE_DIGITS)).zfill(_CODE_DIGITS)
    return Keys(secrets.token_hex(16), code, secrets.token_hex(16))


class Keyring:
    """The keys, kept in a file so that devices stay in across restarts.

    Where the file cannot be written they live in memory, and last until the server stops.
    """

    def __init__(self, path: Path) -> None:
        self.lasting = True  # Whether the keys in force are in the file.
        self._path = path
        self._lock = threading.RLock()
        self._keys: Keys | None = None
        self._stamp: tuple[int, int] | None = None

    def current(self) -> Keys:
        """The keys in force, read again if another process has changed them."""
        with self._lock:
            stamp = self._file_stamp()
            if stamp != self._stamp:
                self._stamp = stamp
                self._keys = self._read() or self._keys
            if self._keys is None:
                self._keys = _fresh()
                self._write(self._keys)
            return self._keys

    def revoke_referee(self) -> None:
        """Replace the referee key and the short code."""
        with self._lock:
            fresh = _fresh()
            self._keys = replace(self.current(), referee=fresh.referee, code=fresh.code)
            self._write(self._keys)

    def revoke_watchers(self) -> None:
        """Replace every watch link, every seat's link and the TV's."""
        with self._lock:
            self._keys = replace(self.current(), watch_secret=_fresh().watch_secret, replaced=())
            self._write(self._keys)

    def replace_link(self, seat_id: str) -> None:
        """End every link that plays this one seat, and give the seat a new one."""
        with self._lock:
            keys = self.current()
            self._keys = replace(keys, replaced=(*keys.replaced, seat_id))
            self._write(self._keys)

    def _file_stamp(self) -> tuple[int, int] | None:
        try:
            status = self._path.stat()
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns

    def _read(self) -> Keys | None:
        try:
            data = json.loads(self._path.read_bytes())
            values = [data["referee"], data["code"], data["watch_secret"]]
            replaced = tuple(map(str, data.get("replaced", ())))
        except (OSError, ValueError, KeyError, TypeError):
            return None
        sound = all(isinstance(v, str) and re.fullmatch(r"[0-9a-f]{8,}", v) for v in values)
        return replace(Keys(*values), replaced=replaced) if sound else None

    def _write(self, keys: Keys) -> None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with written(self._path, mode=0o600) as file:
                file.write(json.dumps({"format": _FORMAT, **asdict(keys)}).encode())
        except OSError:
            self.lasting = False
        else:
            self.lasting, self._stamp = True, self._file_stamp()


@lru_cache(maxsize=8)
def _keyring_in(folder: Path) -> Keyring:
    return Keyring(folder / "keys.json")


def keyring() -> Keyring:
    """The keyring of the data folder."""
    return _keyring_in(data_dir())


class GuessLimit:
    """Wrong short codes allowed in any minute: a few for each address, and a few more in all."""

    WINDOW = 60.0
    PER_ADDRESS = 5
    IN_ALL = 20

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._misses: deque[tuple[float, str]] = deque()

    def allows(self, address: str) -> bool:
        """Whether this address may try a code now."""
        while self._misses and self._misses[0][0] <= self._clock() - self.WINDOW:
            self._misses.popleft()
        own = sum(who == address for _, who in self._misses)
        return own < self.PER_ADDRESS and len(self._misses) < self.IN_ALL

    def miss(self, address: str) -> None:
        """Count a wrong code."""
        self._misses.append((self._clock(), address))
