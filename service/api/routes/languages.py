"""The languages that the service has, and the script that gives a page its phrases."""

import hashlib
from functools import lru_cache

from litestar import Response, get
from msgspec import Struct, json

from roundbook.service.api.context import ThisRequest
from roundbook.service.api.routes.assets import kept
from roundbook.service.languages import Translation
from roundbook.service.pages.shell import AnyRequest, accepted
from roundbook.service.parts import Service


class Offered(Struct):
    code: str
    name: str


class LanguageList(Struct):
    languages: list[Offered]


@get("/languages", answer=LanguageList)
async def list_languages(ctx: ThisRequest) -> Response[bytes]:
    """List the languages that `lang=` and a tournament's `language` can name, each with its own name for itself."""
    offered = ctx.service.views.languages.names()
    return ctx.cached(json.encode(LanguageList([Offered(*each) for each in offered.items()])))


@lru_cache(maxsize=64)
def _script(language: Translation, _identity: int) -> tuple[bytes, str]:
    given = json.encode([language.code, language.for_pages])
    body = b'import { speak } from "./language.js";\nspeak(...%s);\n' % given
    return body, f'W/"{hashlib.blake2b(body, digest_size=12).hexdigest()}"'


@get("/static/phrases.js", sync_to_thread=False)
def phrases_script(request: AnyRequest) -> Response[bytes]:
    """A page runs this before its own scripts. `lang` lists the languages that are wanted, the best first."""
    service: Service = request.app.state.service
    language = service.views.languages.first_of(accepted(request.query_params.get("lang", "")))
    script = _script(language, id(language)) if isinstance(language, Translation) else (b"", 'W/"en"')
    return kept(request, *script, "text/javascript")
