"""Turns a file's bytes into text and lines."""

import re

from turbohtml.detect import detect

from roundbook.domain.model.refusal import Malformed

LINE_END = re.compile(r"\r{0,2}\n|\r")
SAMPLE = 64 * 1024


def decode(data: bytes, encoding: str | None = None) -> tuple[str, list[str]]:
    """The text, and a repair if its encoding had to be guessed."""
    if encoding:
        return _as_stated(data, encoding, "strict"), []
    found = detect(data)
    text = data.decode(found.codec or "ascii").lstrip("\ufeff")  # Only an empty file has no codec.
    guessed = f"The file is not UTF-8 and was read as {found.encoding}. If names look wrong, state the encoding."
    return text, [] if found.bom or found.encoding == "UTF-8" or text.isascii() else [guessed]


def opening(data: bytes, encoding: str | None = None) -> str:
    """The start of a file as text, which is enough to tell its format."""
    return _as_stated(data[:SAMPLE], encoding, "replace") if encoding else decode(data[:SAMPLE])[0]


def lines(text: str) -> list[str]:
    """Split at LF, CRLF or CR, and at nothing else that Unicode calls a line end."""
    return LINE_END.split(text)


def check_size(data: bytes, what: str, megabytes: int, most_lines: int) -> None:
    """Refuse at once what no file of its kind could need."""
    if len(data) > megabytes * 2**20 or max(data.count(b"\n"), data.count(b"\r")) > most_lines:
        detail = f"{what} may have at most {megabytes} MB and {most_lines:,} lines. Check that this is the right file."
        raise Malformed("too_large", detail)


def _as_stated(data: bytes, encoding: str, errors: str) -> str:
    try:
        return data.decode(encoding, errors).lstrip("\ufeff")
    except LookupError:
        raise Malformed("unknown_encoding", f"“{encoding}” is no encoding. Try utf-8 or cp1252.") from None
    except ValueError:
        detail = f"The file is not valid {encoding}. State another encoding, or save it again as UTF-8."
        raise Malformed("wrong_encoding", detail) from None
