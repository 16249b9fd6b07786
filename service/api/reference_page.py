"""The API's reference as one page, from its OpenAPI document."""

import json
import operator
import re
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

Json = dict[str, Any]

_BOUNDS = {
    "minimum": "from {:,}",
    "maximum": "to {:,}",
    "maxLength": "up to {:,} characters",
    "maxItems": "up to {:,} items",
    "format": "{}",
}
_WIDEST_UNION = 8


def render(document: Json) -> str:
    """The page."""
    templates = Environment(loader=PackageLoader(__package__, "templates"), autoescape=True, undefined=StrictUndefined)
    templates.filters |= {"kind": kind, "prose": prose, "literal": json.dumps, "merged": operator.or_}
    headings: dict[str, list[Json]] = {}
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            headings.setdefault(operation["tags"][0], []).append(operation | {"method": method.upper(), "path": path})
    schemas = document["components"]["schemas"]
    return templates.get_template("reference.html").render(
        info=document["info"],
        headings=headings,
        commands={name: schema for name, schema in schemas.items() if "x-role" in schema},
        shapes={name: schema for name, schema in sorted(schemas.items()) if "x-role" not in schema},
    )


def prose(text: str) -> Markup:
    """Text with its `code` marked."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def kind(schema: Json) -> Markup:
    """A schema in a few words, with links to the shapes that it names."""
    if reference := schema.get("$ref"):
        return Markup('<a href="#shape-{0}">{0}</a>').format(reference.rpartition("/")[2])
    if options := schema.get("anyOf"):
        if len(options) > _WIDEST_UNION or "discriminator" in schema:
            return Markup('<a href="#commands">command</a>')
        if any(each.get("type") == "number" for each in options):
            options = [each for each in options if each.get("type") != "integer"]
        kinds = sorted(dict.fromkeys(map(kind, options)), key=lambda words: words.startswith(("array", "null")))
        return Markup(" or ").join(kinds)
    if values := schema.get("enum"):
        return Markup(" | ").join(Markup("<code>{}</code>").format(json.dumps(value)) for value in values)
    if items := schema.get("prefixItems"):
        return Markup("[{}]").format(Markup(", ").join(map(kind, items)))
    words = escape(schema.get("type", "anything"))
    if inner := schema.get("items") or schema.get("additionalProperties"):
        words += Markup(" of ") + kind(inner)
    bounds = " ".join(form.format(schema[key]) for key, form in _BOUNDS.items() if key in schema)
    return words + Markup(" <small>({})</small>").format(bounds) if bounds else words
