"""Time rougekit and its peers side by side, and print a Markdown table for each suite."""

import argparse
import pkgutil
import re
import sys
import warnings
from importlib import import_module
from pathlib import Path

from .data import SHARED, Data
from .harness import Case, median_timing

LEFT, RIGHT = "---", "--:"
COLUMNS = {"Case": LEFT, "Time": RIGHT, "Memory": RIGHT, "Peer": LEFT, "Its time": RIGHT}
COLUMNS |= {"Its memory": RIGHT, "Ratio": RIGHT, "Same result": LEFT, "Target": LEFT}


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}"


def memory(megabytes: float | None) -> str:
    return "" if megabytes is None else f"{megabytes:.0f} MB"


def row(case: Case, with_peer: bool) -> list[str]:
    ours = median_timing(case.ours)
    cells = [case.name, duration(ours.seconds / case.calls), memory(ours.megabytes)]
    if case.peer is None or not with_peer:
        cells += [""] * 5
    else:
        peer = median_timing(case.peer)
        peer = peer._replace(seconds=peer.seconds * case.peer_scale)
        same = "" if case.agree is None else "yes" if case.agree(ours.result, peer.result) else "NO"
        cells += [case.peer_name, duration(peer.seconds / case.calls), memory(peer.megabytes)]
        cells += [f"{peer.seconds / ours.seconds:,.1f}×", same]
    print(f"{case.name}: {cells[1]}", file=sys.stderr)
    return [*cells, case.target]


def markdown(rows: list[list[str]]) -> str:
    """Without the columns that no row fills."""
    table = [list(COLUMNS), list(COLUMNS.values()), *rows]
    used = [at for at in range(len(COLUMNS)) if any(cells[at] for cells in rows)]
    return "\n".join(f"| {' | '.join(cells[at] for at in used)} |" for cells in table)


def main() -> None:
    modules = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
    names = [name for name in modules if name not in ("__main__", "data", "harness")]
    parser = argparse.ArgumentParser(prog="python -m scripts.benchmark", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=", ".join(names))
    parser.add_argument("--only", default="", metavar="REGEX", help="the cases with such a name")
    parser.add_argument("--quick", action="store_true", help="leave out the slow cases")
    parser.add_argument("--no-peers", action="store_true", help="time rougekit alone")
    parser.add_argument("--seed", type=int, default=1, help="of the workloads")
    parser.add_argument("--scratch", type=Path, default=Path("build/benchmark"))
    arguments = parser.parse_args()
    if unknown := set(arguments.suites) - set(names):
        parser.error(f"there is no suite {', '.join(unknown)}")
    if not SHARED.is_dir():
        sys.exit("The benchmark needs the corpora and tools in ../shared.")
    warnings.simplefilter("ignore")
    data = Data(arguments.scratch.resolve(), arguments.seed)
    for name in arguments.suites or names:
        suite = import_module(f".{name}", __package__)
        rows = [
            row(case, not arguments.no_peers)
            for case in suite.cases(data)
            if re.search(arguments.only, case.name) and not (case.slow and arguments.quick)
        ]
        if rows:
            print(f"## `{name}`\n\n{suite.__doc__}\n\n{markdown(rows)}\n", flush=True)


if __name__ == "__main__":
    main()
