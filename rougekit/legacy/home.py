"""Writes a ROUGE home that wrappers such as pyrouge take for the real one."""

import os
import shlex
import shutil
import sys
from itertools import count

from rougekit.errors import RougekitError
from rougekit.files import read_bytes
from rougekit.legacy.data_folder import DATABASE, STOP_LIST, TEXT_TABLE_HEADER
from rougekit.text.wordlists import WORDNET, stop_list_path
from rougekit.writing import replacing

SCRIPT = "ROUGE-1.5.5.pl"
OUR_MARK = b"# Written by rougekit legacy-home."


def launcher() -> bytes:
    """A shell script, since perl hands a script to the interpreter that its first line names.

    The path is absolute because a wrapper may clear the environment, and -P keeps the working
    directory off Python's path.
    """
    command = f'exec {shlex.quote(sys.executable)} -P -m rougekit "$@"\n'
    return b"#!/bin/sh\n" + OUR_MARK + b"\n" + os.fsencode(command)


def write_home(folder: str, force: bool, wordnet: bool) -> list[str]:
    """Give a line about each thing done."""
    script, data = os.path.join(folder, SCRIPT), os.path.join(folder, "data")
    is_current = os.path.isfile(script) and read_bytes(script) == launcher()
    if os.path.lexists(script) and not is_current and not force:
        raise RougekitError(f"{script} exists; add --force to replace it and keep a copy")
    has_data = os.path.isdir(data) and bool(os.listdir(data))
    if has_data and not wordnet:
        raise RougekitError(f"{data} exists and is kept as it is; leave out --no-wordnet")
    done = [f"kept {data}" if has_data else f"wrote {data}"]
    if not has_data:
        table = TEXT_TABLE_HEADER + (read_bytes(WORDNET) if wordnet else b"")
        licence = read_bytes(os.path.join(os.path.dirname(WORDNET), "LICENSE-wordnet"))
        stop_list = read_bytes(stop_list_path("en"))
        for name, content in (
            (DATABASE, table),
            (STOP_LIST, stop_list),
            ("LICENSE-wordnet", licence),
        ):
            with replacing(os.path.join(data, name)) as file:
                file.write(content)
    if os.path.lexists(script) and not is_current:
        names = (f"{script}.orig{f'.{number}' if number else ''}" for number in count())
        copy = next(name for name in names if not os.path.lexists(name))
        shutil.copy2(script, copy, follow_symlinks=False)
        done.append(f"kept the old script as {copy}")
        if os.path.islink(script):  # what it points to is not this home's to replace
            os.remove(script)
    with replacing(script) as file:
        file.write(launcher())
    os.chmod(script, 0o755)
    return [*done, f"wrote {script}"]
