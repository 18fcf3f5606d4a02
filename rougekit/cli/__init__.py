"""The command line. It decides between Perl's flags and a subcommand, and loads only one."""

import gc
import os
import sys
import warnings
from types import ModuleType

from rougekit.cli.commands import COMMANDS
from rougekit.errors import RougekitError, RougekitWarning, printable


def main() -> None:
    # rougekit shares work among its own threads, and starting OpenBLAS's takes time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()  # a run is short, and makes many objects but few cycles
    status = run(sys.argv[1:])
    registry = sys.modules.get("rougekit.measures.registry")
    if registry and registry.has_plugins():
        gc.enable()  # or what they have written to an open file would be lost
    else:
        _spare_cleanup()
    sys.exit(status)


def _spare_cleanup() -> None:
    """On its way out, Python would take a tenth of a small run to free its objects one by one."""
    modules = [module for module in list(sys.modules.values()) if type(module) is ModuleType]
    held: list[object] = [vars(module).copy() for module in modules]
    held.append(held)  # a cycle, which is never collected once it is frozen
    gc.freeze()


def run(arguments: list[str]) -> int:
    """Give the exit status: 1 for bad input, 2 for bad usage."""
    from rougekit.writing import protecting_inputs  # only now, with the collector off

    try:
        with warnings.catch_warnings(), protecting_inputs():
            warnings.simplefilter("always", RougekitWarning)
            warnings.showwarning = lambda message, *_, **__: _say(f"warning: {message}")
            status = _dispatch(arguments)
            if sys.stdout is not None:
                sys.stdout.flush()
            return status
    except RougekitError as error:
        _say(f"error: {error}")
    except MemoryError:
        _say("error: out of memory; score fewer systems or examples at once")
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # Python would otherwise fail again when it flushes the output at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1 if sys.stdout is None else sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            _say(f"error: {error.filename or 'cannot write'}: {error.strerror}")
    return 1


def _dispatch(arguments: list[str]) -> int:
    if not _is_for_perl(arguments):
        from rougekit.cli.group import run_subcommand

        return run_subcommand(arguments)
    from rougekit.legacy.flags import UsageError
    from rougekit.legacy.run import run as run_legacy

    try:
        run_legacy(arguments)
    except UsageError as error:
        hint = " --hyp needs a command before it, such as score." * ("--hyp" in arguments)
        _say(f"error: {error}.{hint} See rougekit --help")
        return 2
    return 0


def _is_for_perl(arguments: list[str]) -> bool:
    if not arguments or arguments[0] in (*COMMANDS, "--help", "--version"):
        return False
    first = arguments[0]  # a bare word that names no file is a mistyped subcommand
    return first.startswith("-") or not first.replace("-", "").isalpha() or os.path.isfile(first)


def _say(message: str) -> None:
    lines = map(printable, message.split("\n"))  # a message may quote the input
    print("rougekit:", "\n".join(lines), file=sys.stderr)
