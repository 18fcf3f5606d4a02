"""ROUGE-1.5.5's report, and its numbers as JSON."""

import re
from array import array
from collections.abc import Iterator
from typing import Any, NamedTuple

from rougekit.kernels import DoubleArray
from rougekit.kernels.resample import running_sum
from rougekit.legacy.averages import bootstrap_averages
from rougekit.legacy.flags import Flags

COUNT_PARTS = ("hits", "model_count", "peer_count")


class Peer(NamedTuple):
    name: str
    evaluations: list[str]
    """Those that have the peer, in the byte order of their keys"""
    rows: DoubleArray
    """[evaluation, measure, 3]: scores, or counts under -t 1 and -t 2"""

    def key(self, position: int) -> str:
        return f"{self.evaluations[position]}.{self.name}"

    def row(self, position: int) -> DoubleArray:
        width = len(self.rows) // len(self.evaluations)
        return self.rows[position * width : (position + 1) * width]

    def totals(self) -> list[float]:
        width = len(self.rows) // len(self.evaluations)
        return [running_sum(self.rows[column::width]) for column in range(width)]


def gather_peer(name: str, ids: list[str], values: memoryview) -> Peer:
    """From the peer's row for each evaluation, NaN where it is absent."""
    width = len(values) // len(ids)
    keys = [f"{identifier}.{name}" for identifier in ids]
    present = [at for at, first in enumerate(values[::width]) if first == first]
    present.sort(key=keys.__getitem__)
    rows = array("d", b"".join([values[at * width : (at + 1) * width] for at in present]))
    return Peer(name, [ids[at] for at in present], rows)


def report(peer: Peer, flags: Flags) -> Iterator[str]:
    size = len(peer.evaluations)
    totals = peer.totals() if flags.counting == 2 else []
    averages = [] if totals else bootstrap_averages(peer.rows, size, flags)
    listed = _listing_order(peer) if "-d" in flags.given else []
    confidence = flags.given.get("-c", "95")
    for number, label in enumerate(flags.measures):
        title, at = f"{peer.name} {label}", 3 * number
        yield "-" * 45 + "\n"
        if totals:
            hits, models, peers = (int(total) for total in totals[at : at + 3])
            yield f"{title} M_count: {models} P_count: {peers} H_count: {hits}\n"
        for part, (mean, low, high) in zip("RPF", averages[at : at + 3], strict=False):
            interval = f"{confidence}%-conf.int. {low:.5f} - {high:.5f}"
            yield f"{title} Average_{part}: {mean:.5f} ({interval})\n"
        if listed:
            yield "." * 45 + "\n"
        for position in listed:
            first, second, third = peer.row(position)[at : at + 3]
            if flags.counting:
                fields = f"R:{second:.15g} P:{third:.15g} F:{first:.15g}"
            else:
                fields = f"R:{first:.5f} P:{second:.5f} F:{third:.5f}"
            yield f"{title} Eval {peer.key(position)} {fields}\n"


def _listing_order(peer: Peer) -> list[int]:
    """Keys that start with digits go by that number, and the others by bytes."""

    def rank(position: int) -> tuple[str, float]:
        digits = re.match("[0-9]+", peer.key(position))
        return ("0", float(digits[0])) if digits else (peer.key(position), 0)

    return sorted(range(len(peer.evaluations)), key=rank)


def document(peers: list[Peer], flags: Flags, signature: str) -> dict[str, Any]:
    """The report's numbers, in the shape that `rougekit score --format json` has."""
    measures = flags.measures.values()
    columns = [column for measure in measures for column in measure.columns]
    counts = [f"{measure.name}.{part}" for measure in measures for part in COUNT_PARTS]
    result: dict[str, Any] = {"signature": signature, "systems": {}}
    for peer in peers:
        if flags.counting == 2:
            entries = {
                title: {"total": total} for title, total in zip(counts, peer.totals(), strict=True)
            }
        else:
            averages = bootstrap_averages(peer.rows, len(peer.evaluations), flags)
            entries = {
                column: {part: round(value, 5) for part, value in average._asdict().items()}
                for column, average in zip(columns, averages, strict=True)
            }
        result["systems"][peer.name] = entries
    if "-d" in flags.given:
        names = counts if flags.counting else columns
        result["examples"] = [
            {"system": peer.name, "example": peer.evaluations[at]}
            | dict(zip(names, peer.row(at), strict=True))
            for peer in peers
            for at in _listing_order(peer)
        ]
    return result
