"""The benchmark's inputs, made on first use from the corpora in ../shared."""

import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

SHARED = Path(__file__).resolve().parents[3] / "shared"


class Data:
    def __init__(self, scratch: Path, seed: int) -> None:
        self.corpora = SHARED / "data"
        self.scratch = scratch / f"seed-{seed}"
        self.seed = seed
        self.scratch.mkdir(parents=True, exist_ok=True)

    def workload(self, name: str, scale: float = 1) -> Path:
        """The folder of `tiny`, `news`, `duc` or `long`: config.xml, sys*.txt and ref*.txt."""
        parent = self.scratch / f"scale-{scale:g}"
        last = {"candidates": "groups.jsonl", "pool": "texts.txt"}.get(name, "ref1.txt")
        if not (parent / name / last).exists():
            options = [f"--seed={self.seed}", f"--scale={scale}"]
            tool = SHARED / "tools/make-workloads"
            subprocess.run([sys.executable, tool, parent, name, *options], check=True)
        return parent / name

    def lines(self, workload: str, column: str) -> list[str]:
        """A workload's texts, with <n> between their sentences."""
        path = self.workload(workload) / f"{column}.txt"
        return path.read_text(encoding="utf-8").split("\n")[:-1]

    def file(self, name: str, lines: Iterable[str]) -> Path:
        """A scratch file of these lines, written once. Pass a generator to make them only then."""
        path = self.scratch / name
        if not path.exists():
            partial = path.with_name(f"{name}.partial")
            with partial.open("w", encoding="utf-8") as file:
                file.writelines(f"{line}\n" for line in lines)
            partial.rename(path)
        return path
