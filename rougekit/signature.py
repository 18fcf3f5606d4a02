"""A signature names all that a result depends on: `rougekit:VERSION|key:value|…|uses:A,B`.

It has the options that differ from that release's defaults, and facts about the data, such as the
number of references. What it `uses`, such as libraries, word lists and models, cannot be set; a
rerun only checks it.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from rougekit.errors import RougekitError, warn
from rougekit.version import __version__

GIVEN = "given"
"""For what was passed in Python, and has no name by which to find it again"""
STOP_LIST = "stoplist@"

# Release 0.1.0 wrote every option, so these say what it meant by those that came later.
LONG_RELEASE = "0.1.0"
_UNSAID = {"word-rules": "1", "keep-reasoning": "yes", "ties": "first", "check-claims": "no"}
_UNSAID |= {"allow-unknown": "yes", "own-pooling": "no", "reference-order": "given"}
_METRICS_OF_COMMANDS = {
    "pyramid-auto": "pyramid.auto",
    "pyramid-annotate": "pyramid.annotate",
    "pyramid score": "pyramid.manual",
}


class Signature(NamedTuple):
    command: str
    """Empty for the scores of measures"""
    entries: Mapping[str, str]
    """As they are written, still escaped"""
    uses: tuple[str, ...] = ()
    release: str = __version__

    @classmethod
    def of(cls, command: str, entries: Mapping[str, str], uses: Iterable[str]) -> "Signature":
        keyed = {key.replace("_", "-"): value for key, value in entries.items()}
        return cls(command, keyed, tuple(dict.fromkeys(uses)))

    def __str__(self) -> str:
        entries = {"command": self.command, **self.entries, "uses": ",".join(self.uses)}
        written = (f"|{key}:{value}" for key, value in entries.items() if value)
        return f"rougekit:{self.release}{''.join(written)}"

    def options(self, names: Collection[str]) -> dict[str, Any]:
        """The values of those of its entries that have these names."""
        values = {key.replace("-", "_"): unescaped(text) for key, text in self.entries.items()}
        return {name: value for name, value in values.items() if name in names}

    def check_against(self, first: "Signature", facts: Collection[str]) -> None:
        """Say where this rerun differs from the first run, in its release, facts and uses."""
        if first.release != self.release:
            warn(f"the signature is of rougekit {first.release}, and this is {self.release}")
        for key in facts:
            before, now = (side.entries.get(key.replace("_", "-")) for side in (first, self))
            if before not in (None, now):
                warn(f"the signature has {key}:{before}, but this run has {key}:{now}")
        kinds = {re.split("@|-(?=[0-9])", used)[0]: used for used in self.uses}
        for used in first.uses:
            now = kinds.get(re.split("@|-(?=[0-9])", used)[0])
            if now is None or used in self.uses or now.startswith(f"{used}+"):
                continue
            if used.startswith(STOP_LIST):
                raise RougekitError(
                    f"the signature's stop list is {used}, but this run's is {now}; give the same"
                    " list with --stoplist"
                )
            warn(f"the signature has {used}, but this run has {now}")


def read_signature(text: str, command: str = "") -> Signature:
    parts = [part.partition(":") for part in text.strip().split("|")]
    entries = {key: value for key, _, value in parts}
    if parts[0][0] != "rougekit" or not all(colon for _, colon, _ in parts):
        raise RougekitError(
            "that is no rougekit signature; copy all of one, from 'rougekit:' on, and quote it"
        )
    release, own, uses = (entries.pop(key, "") for key in ("rougekit", "command", "uses"))
    signature = Signature(own, entries, tuple(filter(None, uses.split(","))), release)
    if release == LONG_RELEASE:
        signature = _shortened(signature)
    if signature.command != command:
        made_by, wanted = signature.command or "score", command or "score"
        raise RougekitError(f"the signature is for {made_by!r}, not for {wanted!r}")
    return signature


def _shortened(long: Signature) -> Signature:
    """A signature of 0.1.0, whose entries were `key:value@fact`, or `key:none` if not set."""
    entries, uses = dict(_UNSAID), []
    for switch, choice in (("stem", "stemmer"), ("stopwords", "stoplist")):
        entries[switch] = "no" if long.entries.get(choice, "none")[:4] == "none" else "yes"
    for key, text in long.entries.items():
        value, _, fact = text.partition("@")
        if value != "none":
            entries[key] = value
        if key == "stoplist" and fact:
            uses.append(STOP_LIST + fact)
        elif key in ("tokenizer", "stemmer", "sentence-sep"):
            uses += fact.split(",")
        elif fact:
            uses.append(text)
    command = long.command
    if command in ("score", "divergence", *_METRICS_OF_COMMANDS):
        metrics = entries.get("metrics") or _METRICS_OF_COMMANDS.get(command, "")
        metrics = "pyramid.lite" if entries.get("method") == "lite" else metrics
        command, entries["metrics"] = "", re.sub(r"(?i)\ball\b", "divergence", metrics)
    return Signature(command, entries, tuple(filter(None, uses)), long.release)


def signatures_in(text: str) -> list[str]:
    """A result that rests on others has their signatures after its own."""
    return [signature for signature in re.split(" (?=rougekit:)", text.strip()) if signature]


def escaped(text: str, also: str = "") -> str:
    """Make user text safe between the separators, and inside single quotes in a shell."""
    unsafe = rf"[%|@'\"\\\x00-\x20{also}]"
    return re.sub(unsafe, lambda match: f"%{ord(match[0]):02X}", text)


def unescaped(text: str) -> str:
    return re.sub("%([0-9A-F]{2})", lambda match: chr(int(match[1], 16)), text)


def value_text(value: object, also: str = "") -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple | list):
        return escaped(",".join(map(str, value)), also)
    if isinstance(value, frozenset) or callable(value):
        return GIVEN
    return escaped(
        str(int(value) if isinstance(value, float) and value.is_integer() else value), also
    )


def count_text(counts: Collection[int]) -> str:
    """For example, how many references the examples have: "4" or "1-3"."""
    return "-".join(map(str, sorted({min(counts, default=0), max(counts, default=0)})))
