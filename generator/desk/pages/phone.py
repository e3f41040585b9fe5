"""The desk's address as a code that a phone's camera can read, since its key is too long to type."""

from functools import cache

import segno

from generator.desk.access import Access


def codes(access: Access) -> dict[str, str]:
    """By address, a picture's source."""
    return {address: _code(address) for address in access.network_addresses}


@cache
def _code(address: str) -> str:
    return str(segno.make(address).svg_data_uri(scale=5, light="white"))
