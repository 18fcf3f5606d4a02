"""A signature names all that a result depends on: `key:value|key:value@fact|…`.

A value can be set again by the option of the same name. A fact, such as a version or a hash,
cannot; a rerun only checks it.
"""

import re
from collections.abc import Collection, Mapping

from rougekit.errors import RougekitError, warn
from rougekit.version import __version__

NONE = "none"

UNSAID = {
    "0.1.0": {
        "word-rules": "1",
        "keep-reasoning": "yes",
        "ties": "first",
        "check-claims": "no",
        "allow-unknown": "yes",
        "own-pooling": "no",
    }
}
"""By release: what its signatures meant where they did not say, as the option came later."""


def escaped(text: str) -> str:
    """Make user text safe between the separators, and inside single quotes in a shell."""
    if text == NONE:
        return "%6Eone"
    return re.sub(r"[%|@'\"\\\x00-\x20]", lambda match: f"%{ord(match[0]):02X}", text)


def unescaped(text: str) -> str:
    return re.sub("%([0-9A-F]{2})", lambda match: chr(int(match[1], 16)), text)


def value_text(value: object) -> str:
    if value is None:
        return NONE
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple | list):
        return ",".join(map(value_text, value)) or NONE
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return escaped(str(value))


def count_text(counts: Collection[int]) -> str:
    """For example, how many references the examples have: "4" or "1-3"."""
    return "-".join(map(str, sorted({min(counts, default=0), max(counts, default=0)})))


def write_signature(command: str, entries: Mapping[str, str]) -> str:
    entries = {"rougekit": __version__, "command": command, **entries}
    return "|".join(f"{key}:{value}" for key, value in entries.items())


def read_signature(signature: str, command: str, keys: Collection[str] = ()) -> dict[str, str]:
    """The entries as written, still escaped, and those of the `keys` that went without saying."""
    parts = [part.partition(":") for part in signature.strip().split("|")]
    entries = {key: value for key, _, value in parts}
    if "rougekit" not in entries or "command" not in entries or not all(part[1] for part in parts):
        raise RougekitError(
            "that is no rougekit signature; copy all of one, from 'rougekit:' on, and quote it"
        )
    if entries["command"] != command:
        raise RougekitError(f"the signature is for {entries['command']!r}, not for {command!r}")
    unsaid = UNSAID.get(entries["rougekit"], {})
    return {key: value for key, value in unsaid.items() if key in keys} | entries


def check_rerun(wanted: Mapping[str, str], signature: str) -> None:
    """Refuse a rerun with another stop list, and say where else it differs from the first run."""
    found = dict(part.partition(":")[::2] for part in signature.split("|"))
    unsaid = UNSAID.get(wanted.get("rougekit", ""), {})
    for key, value in wanted.items():
        if unsaid.get(key) == value:
            continue  # it was filled in, and the run may have no use for it
        now = found.get(key)
        if now is None:
            warn(f"the signature has {key}:{value}, which this run does not use")
        elif key == "stoplist" and value.partition("@")[2] != now.partition("@")[2]:
            raise RougekitError(
                f"the signature's stop list is {value}, but this run's is {now};"
                " give the same list with --stoplist"
            )
        elif value != now:
            warn(f"the signature has {key}:{value}, but this run has {key}:{now}")
