"""Addresses inside the site, as pages hold them while they are drawn."""

from functools import lru_cache
from urllib.parse import quote

ROOT = "\0"  # Stands for the way back to the site's root until a page is finished. No user's text holds it.


@lru_cache(maxsize=20_000)
def href(address: str) -> str:
    return ROOT + quote(address)
