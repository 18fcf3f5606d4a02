"""The version of rougekit, and those of the libraries that decide its results."""

import os
from functools import cache
from importlib.machinery import PathFinder

__version__ = "0.2.0"


@cache
def library_version(module: str, package: str | None = None) -> str:
    """As "name-1.2". Importing importlib.metadata would add a tenth to a run's time."""
    name = package or module
    spec = PathFinder.find_spec(module)
    home = spec and (spec.submodule_search_locations or [spec.origin or ""])[0]
    for entry in _distributions_in(os.path.dirname(home)) if home else ():
        if entry.lower().startswith(f"{name.lower()}-"):
            return name + entry[len(name) : -len(".dist-info")]
    return name


@cache
def _distributions_in(folder: str) -> list[str]:
    return [entry for entry in os.listdir(folder) if entry.endswith(".dist-info")]
