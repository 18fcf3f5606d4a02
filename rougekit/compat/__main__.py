"""Runs a script or a module as Python would, after `install()`."""

import os
import runpy
import sys
from importlib.util import find_spec

from rougekit.compat import install

USAGE = """usage: python -m rougekit.compat SCRIPT [ARGUMENTS]
       python -m rougekit.compat -m MODULE [ARGUMENTS]

Runs it with rougekit's stand-ins in place of rouge_score, rouge and rouge_chinese."""


def main() -> None:
    match sys.argv[1:]:
        case ["-h" | "--help"]:
            print(USAGE)
        case ["-m", module, *arguments]:
            sys.argv[1:] = arguments
            install()
            if find_spec(module.partition(".")[0]) is None:
                sys.exit(
                    f"rougekit: error: there is no module {module}; install it beside rougekit"
                )
            runpy.run_module(module, run_name="__main__", alter_sys=True)
        case [script, *arguments] if not script.startswith("-"):
            if not os.path.exists(script):
                sys.exit(f"rougekit: error: there is no file {script}; for a module, add -m")
            sys.argv[1:] = arguments
            if not sys.flags.safe_path:
                sys.path[0] = os.path.dirname(os.path.realpath(script))
            install()
            runpy.run_path(os.path.abspath(script), run_name="__main__")
        case _:
            print(USAGE, file=sys.stderr)
            sys.exit(2)


if __name__ == "__main__":
    main()
