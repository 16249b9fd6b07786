"""QR codes for links and table cards. The texts come in a body, since they hold tokens that no log may keep."""

import asyncio
from typing import Annotated

import segno
from litestar import post
from msgspec import Meta, Struct

from roundbook.service.api.context import ThisRequest

Address = Annotated[
    str, Meta(min_length=1, max_length=500, pattern=r"^[ -~]+$", examples=["http://192.168.1.20:8000/t/club-night"])
]


class Texts(Struct, forbid_unknown_fields=True):
    texts: Annotated[list[Address], Meta(min_length=1, max_length=100)]


class Images(Struct):
    images: Annotated[list[str], Meta(description="An SVG `data:` address for each text, in the same order.")]


def qr_image(text: str) -> str:
    """Black on white with its quiet zone, whatever the colours of the page around it."""
    return segno.make(text, micro=False, error="m").svg_data_uri(light="#fff", omitsize=True)


@post("/tournaments/{t:str}/qr-codes", status_code=200, body=Texts)
async def draw_qr_codes(ctx: ThisRequest) -> Images:
    """Draw addresses as QR codes. Nothing is written."""
    texts = (await ctx.body(Texts)).texts
    return Images(await asyncio.to_thread(lambda: [qr_image(text) for text in texts]))
