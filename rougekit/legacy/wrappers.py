"""Where each wrapper of ROUGE-1.5.5.pl looks for it, and how to put our home there."""

import configparser
import io
import json
import os
import shlex
from collections.abc import Callable
from importlib.util import find_spec

from rougekit.errors import RougekitError
from rougekit.files import read_bytes
from rougekit.legacy.data_folder import DATABASE
from rougekit.legacy.home import SCRIPT, data_of, write_home, write_table
from rougekit.writing import replacing

_ELSEWHERE = f"give the folder that holds its {SCRIPT}, with --force"


def _package_folder(package: str) -> str | None:
    spec = find_spec(package)
    return os.path.dirname(spec.origin) if spec and spec.origin else None


def _inside(package: str, folder: str) -> str:
    installed = _package_folder(package)
    if installed is None:
        raise RougekitError(
            f"{package} is not installed beside rougekit; install it, or {_ELSEWHERE}"
        )
    return os.path.join(installed, folder)


def _pyrouge(wordnet: bool) -> list[str]:
    path, section = os.path.expanduser("~/.pyrouge/settings.ini"), "pyrouge settings"
    settings = configparser.ConfigParser(interpolation=None)
    try:
        settings.read(path, encoding="utf-8")
    except (configparser.Error, UnicodeError):
        raise RougekitError(f"{path} is damaged; remove it, or {_ELSEWHERE}") from None
    if os.path.isdir(folder := settings.get(section, "home_dir", fallback="")):
        return write_home(folder, True, wordnet)
    folder = os.path.join(os.path.dirname(path), "ROUGE-1.5.5")
    done = write_home(folder, True, wordnet)
    settings.read_dict({section: {"home_dir": folder.replace("%", "%%")}})
    settings.write(text := io.StringIO())
    with replacing(path) as file:
        file.write(os.fsencode(text.getvalue()))
    return [*done, f"wrote {path}"]


def _files2rouge(wordnet: bool) -> list[str]:
    folder, installed = os.path.expanduser("~/.files2rouge"), _package_folder("files2rouge")
    if installed and os.path.isfile(path := os.path.join(installed, "settings.json")):
        try:
            folder = os.path.dirname(json.loads(read_bytes(path))["ROUGE_path"])
        except (ValueError, KeyError, TypeError):
            raise RougekitError(f"{path} names no ROUGE_path; {_ELSEWHERE}") from None
    if not os.path.isdir(folder):
        raise RougekitError(
            f"there is no {folder}. Run files2rouge's setup_rouge.py first, as that fails on a"
            f" folder that exists; or {_ELSEWHERE}"
        )
    return write_home(folder, True, wordnet)


def _sacrerouge(wordnet: bool) -> list[str]:
    root = os.environ.get("SACREROUGE_DATA_ROOT") or os.path.expanduser("~/.sacrerouge")
    return write_home(os.path.join(root, "metrics", "ROUGE-1.5.5"), True, wordnet)


def _summeval(wordnet: bool) -> list[str]:
    named = os.environ.get("ROUGE_HOME")
    folder = named or _inside("summ_eval", "ROUGE-1.5.5")
    # The home that it would download has an empty table.
    done = write_home(folder, True, wordnet and data_of(folder) is not None)
    return done if named else [*done, f"SummEval needs: export ROUGE_HOME={shlex.quote(folder)}"]


def _pythonrouge(wordnet: bool) -> list[str]:
    return write_home(_inside("pythonrouge", "RELEASE-1.5.5"), True, wordnet)


def _rouge_metric(wordnet: bool) -> list[str]:
    folder = _inside("rouge_metric", "RELEASE-1.5.5")
    done = write_home(folder, True, wordnet)
    table = os.path.join(folder, "data", DATABASE)
    if os.path.lexists(table):
        return done
    # It would build an empty one on first use, and without Perl's DB_File none at all.
    write_table(table, wordnet=False)
    return [*done, f"wrote {table}"]


WRAPPERS: dict[str, Callable[[bool], list[str]]] = {
    "pyrouge": _pyrouge,
    "presumm": _pyrouge,
    "files2rouge": _files2rouge,
    "sacrerouge": _sacrerouge,
    "summeval": _summeval,
    "summ-eval": _summeval,
    "pythonrouge": _pythonrouge,
    "rouge-metric": _rouge_metric,
}


def write_named_home(name: str, force: bool, wordnet: bool) -> list[str]:
    """`name` is a wrapper, unless a folder of that name is a home already, or else a folder."""
    wrapper = WRAPPERS.get(name.lower().replace("_", "-"))
    if wrapper is None or os.path.lexists(os.path.join(name, SCRIPT)):
        return write_home(name, force, wordnet)
    return wrapper(wordnet)
