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
OUR_MARK = "# Written by rougekit legacy-home."
# Perl runs a script itself only if its first line says "perl". No system passes that word on to
# sh: Linux reads 256 bytes of the line, and macOS reads 512 but stops at a "#".
FIRST_LINE = "#!/bin/sh".ljust(300) + "# perl"


def _shell_command() -> str:
    """The path is absolute because a wrapper may clear the environment, and -P keeps the working
    directory off Python's path.
    """
    return f'exec {shlex.quote(sys.executable)} -P -m rougekit "$@"'


def launcher() -> bytes:
    """A script in two languages: sh stops at its `exec`, and to Perl that part is documentation."""
    python = sys.executable.replace("\\", "\\\\").replace("'", "\\'")
    return os.fsencode(f"""{FIRST_LINE}
{OUR_MARK}

=pod 2>/dev/null
{_shell_command()}

=cut

my $python = '{python}';
exec $python, '-P', '-m', 'rougekit', @ARGV or die "cannot run $python: $!\\n";
""")


def _is_replaceable(script: str) -> bool:
    """Whether there is none, or just what this release or 0.1.0 writes."""
    of_first_release = os.fsencode(f"#!/bin/sh\n{OUR_MARK}\n{_shell_command()}\n")
    is_ours = os.path.isfile(script) and read_bytes(script) in (launcher(), of_first_release)
    return is_ours or not os.path.lexists(script)


def data_of(folder: str) -> str | None:
    data = os.path.join(folder, "data")
    return data if os.path.isdir(data) and os.listdir(data) else None


def write_table(path: str, wordnet: bool) -> None:
    with replacing(path) as file:
        file.write(TEXT_TABLE_HEADER + (read_bytes(WORDNET) if wordnet else b""))


def write_home(folder: str, force: bool, wordnet: bool) -> list[str]:
    """Give a line about each thing done."""
    script, data = os.path.join(folder, SCRIPT), os.path.join(folder, "data")
    needs_copy = not _is_replaceable(script)
    if needs_copy and not force:
        raise RougekitError(f"{script} exists; add --force to replace it and keep a copy")
    has_data = data_of(folder) is not None
    if has_data and not wordnet:
        raise RougekitError(f"{data} exists and is kept as it is; leave out --no-wordnet")
    done = [f"kept {data}" if has_data else f"wrote {data}"]
    if not has_data:
        write_table(os.path.join(data, DATABASE), wordnet)
        licence = os.path.join(os.path.dirname(WORDNET), "LICENSE-wordnet")
        for name, source in ((STOP_LIST, stop_list_path("en")), ("LICENSE-wordnet", licence)):
            with replacing(os.path.join(data, name)) as file:
                file.write(read_bytes(source))
    if needs_copy:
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
