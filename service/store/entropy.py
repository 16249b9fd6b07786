"""Random digits for salts and seeds. They come from the operating system in bulk, not by a system call for each."""

import secrets
import threading

_BULK_BYTES = 4096


class _Supply(threading.local):
    digits = ""
    used = 0


_supply = _Supply()


def hex_digits(count: int) -> str:
    """Digits that are never handed out again."""
    if _supply.used + count > len(_supply.digits):
        _supply.digits, _supply.used = secrets.token_hex(max(_BULK_BYTES, count)), 0
    _supply.used = end = _supply.used + count
    return _supply.digits[end - count : end]


def seed() -> int:
    """52 bits, which JavaScript can still read exactly."""
    return int(hex_digits(13), 16)
