"""Makes other packages' names import our stand-ins.

Each folder in `paths/` holds one module with such a name. Nothing sees it until `install` puts
the folder on the search path, which is what worker processes inherit.
"""

import os
import sys
from importlib import import_module
from importlib.machinery import PathFinder
from types import ModuleType

from rougekit.errors import warn
from rougekit.version import library_version

PATHS = os.path.join(os.path.dirname(__file__), "paths")
# Other releases and other packages have these names too, with other numbers.
RELEASES = {"rouge": "rouge-1.0.1", "rouge_chinese": "rouge_chinese-1.0.3"}


def install() -> None:
    """From now on `import rouge_score` gives ours, in this process and those that it starts.

    So do `rouge` and `rouge_chinese`, where the releases that we reproduce are installed.
    """
    known = (name for name, release in RELEASES.items() if library_version(name) == release)
    for name in ("rouge_score", *known):
        folder = os.path.join(PATHS, name)
        _put_first(folder)
        imported = getattr(sys.modules.get(name), "__file__", None)
        if imported and os.path.dirname(imported) != folder:
            warn(
                f"{name} was imported before rougekit.compat.install(), and the code that did so"
                " keeps the original; call install() first"
            )
            for module in [module for module in sys.modules if module.partition(".")[0] == name]:
                del sys.modules[module]


def _put_first(folder: str) -> None:
    sys.path[:] = [folder, *(path for path in sys.path if path != folder)]
    inherited = os.environ.get("PYTHONPATH")
    others = [path for path in inherited.split(os.pathsep) if path != folder] if inherited else []
    os.environ["PYTHONPATH"] = os.pathsep.join([folder, *others])


def stand_in(name: str) -> None:
    """Fill the module `name` with our names. Other submodules come from the original, if any."""
    module, ours = sys.modules[name], import_module(f"rougekit.compat.{name}")
    for part in ours.__all__:
        value = vars(module)[part] = getattr(ours, part)
        if isinstance(value, ModuleType):
            sys.modules[f"{name}.{part}"] = value
    vars(module)["__all__"] = [part for part in ours.__all__ if not part.startswith("_")]
    original = PathFinder.find_spec(name, [path for path in sys.path if PATHS not in str(path)])
    module.__path__ = list(original.submodule_search_locations or ()) if original else []
