"""Records what a release prints and stores for its manual's examples, for tests/releases.

Run it from a checkout of the release, with that release installed: record_release.py FOLDER
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

BLOCK = re.compile(r"^(?:<!-- ([^\n]*?) -->\n+)?```(sh|python)\n(.*?)^```", re.M | re.S)
NEWS = "--hyp configs/news/summaries/*.txt"
REFERENCE = "--ref configs/news/reference.txt"
SOURCE = "--source configs/news/source.txt"
# Each is a command with its inputs, then the settings that its signature must bring back.
SIGNED = {
    "plain": (f"score {NEWS} {REFERENCE}", ""),
    "stemmed": (f"score {NEWS} {REFERENCE}", "--stem --stopwords --metrics rouge2,rougeSU4,rougeW"),
    "perl": (f"score {NEWS} {REFERENCE}", "--preset rouge155 --stem --word-limit 12 --alpha 0.3"),
    "google": (f"score {NEWS} {REFERENCE}", "--preset rouge-score --stem --average corpus"),
    "several": (f"score {NEWS} {REFERENCE} configs/news/source.txt", "--multi-ref jackknife"),
    "languages": ("score --input configs/report/languages.jsonl --hyp summary --ref reference", ""),
    "divergence": (f"divergence {NEWS} {REFERENCE} {SOURCE}", "--metrics all,js2 --stem"),
    "pooled": (f"divergence {NEWS} {REFERENCE} configs/news/source.txt", "--multi-ref pool"),
    "simetrix": (f"divergence {NEWS} {SOURCE}", "--preset simetrix"),
    "s3": (f"divergence {NEWS} {REFERENCE}", "--preset s3"),
    "extracted": (f"pyramid auto {NEWS} {REFERENCE}", "--presence l3c"),
    "annotated": ("pyramid score configs/pyramids/annotations", "--preset ducview --jackknife"),
}


def shell(code: str, folder: Path, kind: str = "sh") -> str:
    command = ["bash", "-euo", "pipefail"] if kind == "sh" else [sys.executable]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        [*command, "-c", code],
        cwd=folder,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
        check=True,
    )
    return done.stdout.replace(str(folder), ".")


def record_page(page: Path) -> list[dict[str, str]]:
    blocks = [(kind, code) for note, kind, code in BLOCK.findall(page.read_text()) if not note]
    python = "\n".join(code for kind, code in blocks if kind == "python")
    programs = [block for block in blocks if block[0] == "sh"]
    programs += [("python", python)] if python else []
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree("configs", Path(scratch, "configs"))
        return [
            {"kind": kind, "code": code, "printed": shell(code, Path(scratch), kind)}
            for kind, code in programs
        ]


def record(target: Path) -> None:
    target.mkdir(parents=True)
    shutil.copytree("configs", target / "configs", ignore=shutil.ignore_patterns("results"))
    pages = [Path("README.md"), *sorted(Path("docs").glob("*.md"))]
    manual = {page.stem: programs for page in pages if (programs := record_page(page))}
    (target / "manual.json").write_text(json.dumps(manual, indent=1, ensure_ascii=False) + "\n")
    for name, (command, settings) in SIGNED.items():
        for ending in ("json", "csv") if name in ("plain", "divergence") else ("json",):
            shell(f"rougekit {command} {settings} --per-example -o scores/{name}.{ending}", target)
    commands = {name: command for name, (command, _) in SIGNED.items()}
    (target / "commands.json").write_text(json.dumps(commands, indent=1) + "\n")
    shell(
        "rougekit pyramid auto --hyp configs/demo/careful.txt --ref configs/demo/reference.txt"
        " --save-units units.txt --save-pan annotations --per-example -o scores/saved-units.json",
        target,
    )


if __name__ == "__main__":
    record(Path(sys.argv[1]).absolute())
