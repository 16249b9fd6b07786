"""Results and times as they are written on screen."""

import math
import re


def result(text: str | None) -> str:
    """`½–½`, `21–15 18–21`."""
    return re.sub(r"(?<=[\d½])-(?=[\d½])", "–", (text or "").replace("1/2", "½"))


def clock_face(milliseconds: int) -> str:
    """`54:59`, `1:30:00`, and `+0:12` in overtime."""
    signed = math.ceil(milliseconds / 1000)
    minutes, seconds = divmod(abs(signed), 60)
    lead = str(minutes) if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}"
    return f"{'+' if signed < 0 else ''}{lead}:{seconds:02}"
