"""Reads all pairs of a Berkeley DB hash file, in the layout of 1.85 or of later releases."""

import struct
from collections.abc import Iterator

MAGIC = 0x061561
PAGE_SIZES = [2**bits for bits in range(8, 17)]

KeyAndValue = tuple[bytes, bytes]


class UnreadableDatabase(Exception):
    pass


def read_hash_file(data: bytes) -> list[KeyAndValue]:
    try:
        if struct.unpack_from(">2I", data) == (MAGIC, 2):
            return list(_old_pairs(data))
        for order in "<>":
            magic, version = struct.unpack_from(f"{order}2I", data, 12)
            if magic == MAGIC and 7 <= version <= 10:
                return list(_new_pairs(data, order))
    except (struct.error, IndexError):
        raise UnreadableDatabase("it is damaged or cut short") from None
    raise UnreadableDatabase("it is no Berkeley DB hash file")


def _require(condition: bool) -> None:
    if not condition:
        raise UnreadableDatabase("it is damaged or cut short")


def _items(page: bytes, offsets: tuple[int, ...]) -> list[bytes]:
    """Items fill a page from its end, so each ends where the one before it starts."""
    ends = (len(page), *offsets)
    _require(len(offsets) % 2 == 0 and list(ends) == sorted(ends, reverse=True))
    return [page[start:end] for start, end in zip(offsets, ends, strict=False)]


def _new_pairs(data: bytes, order: str) -> Iterator[KeyAndValue]:
    page_size, encrypted, _, checksummed = struct.unpack_from(f"{order}I3B", data, 20)
    (last_page,) = struct.unpack_from(f"{order}I", data, 32)
    if encrypted or checksummed & 1:
        raise UnreadableDatabase("it is encrypted or has checksums")
    _require(page_size in PAGE_SIZES and (last_page + 1) * page_size <= len(data))
    for start in range(page_size, (last_page + 1) * page_size, page_size):
        page = data[start : start + page_size]
        count, _, _, kind = struct.unpack_from(f"{order}2H2B", page, 20)
        if kind in (2, 13):  # a page of pairs, unsorted or sorted
            items = _items(page, struct.unpack_from(f"{order}{count}H", page, 26))
            # An item starts with its type. No word is long enough for any but the plain one.
            _require(all(item[0] == 1 for item in items))
            yield from zip(
                [item[1:] for item in items[::2]], [item[1:] for item in items[1::2]], strict=True
            )


def _old_pairs(data: bytes) -> Iterator[KeyAndValue]:
    header = struct.unpack_from(">49I", data)
    order, page_size = "<" if header[2] == 1234 else ">", header[3]
    last_bucket, header_pages, spares = header[10], header[15], header[17:]
    _require(page_size in PAGE_SIZES and last_bucket * page_size <= len(data))

    def page_of(bucket: int) -> int:
        return int(bucket + header_pages + (spares[bucket.bit_length() - 1] if bucket else 0))

    seen: set[int] = set()
    waiting = [page_of(bucket) for bucket in range(last_bucket + 1)]
    while waiting:
        number = waiting.pop()
        _require(number not in seen)
        seen.add(number)
        page = data[number * page_size : (number + 1) * page_size]
        if not page and not header[14]:  # an empty table's pages are never written
            continue
        (count,) = struct.unpack_from(f"{order}H", page)
        offsets = struct.unpack_from(f"{order}{count}H", page, 2)
        if offsets and offsets[-1] == 0:  # the last pair is the address of an overflow page
            address, offsets = offsets[-2], offsets[:-2]
            waiting.append(page_of((1 << (address >> 11)) - 1) + (address & 0x7FF))
        items = _items(page, offsets)
        yield from zip(items[::2], items[1::2], strict=True)
