"""Topics: the names by which clients ask for views, such as `clock`, `match:1.3` or `standings:top=10`."""

from functools import lru_cache
from urllib.parse import unquote

from msgspec import ValidationError, convert

from roundbook.domain.model.refusal import Malformed, Unknown
from roundbook.domain.model.words import nearest
from roundbook.service.views.table import TOPICS
from roundbook.service.views.view import View, asked_of

LONGEST_TOPIC = 1000


@lru_cache(maxsize=1024)
def read_topic(text: str) -> View:
    """The view that a topic names. A value without `key=` belongs to the first option."""
    if len(text) > LONGEST_TOPIC:
        raise Malformed("bad_topic", f"A topic has at most {LONGEST_TOPIC} characters.", "topics")
    name, *parts = text.split(":")
    if name not in TOPICS:
        hint = nearest(name, TOPICS) or f" Choose from {', '.join(TOPICS)}."
        raise Unknown("unknown_topic", f'There is no topic "{name[:40]}".{hint}', "topics")
    fields = TOPICS[name].__struct_fields__
    options: dict[str, str] = {}
    for part in parts:
        key, named, value = part.partition("=")
        if not named:
            key, value = fields[0] if fields else part, part
        if key not in (*fields, "section"):
            takes = ", ".join(dict.fromkeys((*fields, "section")))
            raise Malformed("bad_topic", f'"{key[:40]}" is not an option of {name}, which takes {takes}.', "topics")
        if key in options:
            raise Malformed("bad_topic", f"The option {key} of {name} is given twice. Give it once.", "topics")
        options[key] = unquote(value)
    section = options.pop("section", None) or None
    try:
        return asked_of(convert(options, TOPICS[name], strict=False), section)
    except ValidationError as error:
        raise Malformed("bad_topic", f"The topic {name} has a bad option: {error}.", "topics") from None
