"""Whether the kernels are compiled, and a warning once it shows that they are not."""

import os
import threading
import time
from collections.abc import Callable
from functools import cache
from importlib.machinery import EXTENSION_SUFFIXES
from typing import ParamSpec, TypeVar

from rougekit.errors import warn

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

PACKAGE = os.path.dirname(__file__)
NOTICEABLE_SECONDS = 0.5

_seconds_spent = 0.0
_has_warned = threading.Lock()  # taken once, and never released


@cache
def are_compiled() -> bool:
    """Each kernel is optional to the build, so all are looked for."""
    files = os.listdir(os.path.join(PACKAGE, "kernels"))
    kernels = [name[:-3] for name in files if name.endswith(".py") and not name.startswith("_")]
    return all(any(kernel + suffix in files for suffix in EXTENSION_SUFFIXES) for kernel in kernels)


def watched(work: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """With interpreted kernels, such work warns once its time in this process has added up."""
    if are_compiled():
        return work

    def timed(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        global _seconds_spent
        start = time.monotonic()
        result = work(*arguments, **keywords)
        _seconds_spent += time.monotonic() - start
        if _seconds_spent > NOTICEABLE_SECONDS and _has_warned.acquire(blocking=False):
            warn(
                f"the kernels in {PACKAGE} are not compiled, so scoring is over twenty times"
                " slower. If that is a clone, start Python in another folder, or install it with"
                " `pip install --editable .`; else install a C compiler, then rougekit again"
            )
        return result

    return timed
