"""Long JSON is kept compressed in its column."""

import zlib

Packed = str | bytes

_SHORT = 8_000


def packed(text: str) -> Packed:
    return text if len(text) < _SHORT else zlib.compress(text.encode(), 1)


def unpacked(stored: Packed) -> str:
    try:
        return stored if isinstance(stored, str) else zlib.decompress(stored).decode()
    except zlib.error as error:
        raise ValueError(error) from error
