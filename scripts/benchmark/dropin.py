"""Perl's flags against ROUGE-1.5.5.pl, whole process."""

import operator
from collections.abc import Iterator

from .data import SHARED, Data
from .harness import Case, Command, rougekit

RUNS = [
    ("tiny", 1, "-n 2 -m -a", "4×"),
    ("news", 1, "-n 2 -m -a", "220×, 200 MB"),
    ("duc", 1, "-n 4 -w 1.2 -2 4 -U -m -a", "600×, 150 MB"),
    ("long", 1, "-n 2 -m -a", "1,000×, 150 MB"),
    ("news", 0.1, "-2 -1 -U -n 4 -w 1.2 -m -a", "100×, 150 MB"),
]


def cases(data: Data) -> Iterator[Case]:
    for name, scale, flags, target in RUNS:
        folder, arguments = data.workload(name, scale), [*flags.split(), "config.xml"]
        yield Case(
            f"`{name}`{f' × {scale}' * (scale != 1)}, `{flags}`",
            rougekit(*arguments, folder=folder),
            Command([SHARED / "tools/perl-rouge", *arguments], folder),
            "ROUGE-1.5.5.pl",
            operator.eq,
            target,
            slow=name != "tiny",
        )
