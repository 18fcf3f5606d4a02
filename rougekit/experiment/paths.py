"""The paths in an experiment's file, which start from its folder."""

import glob
import os
from typing import Any

from rougekit.by_file import entries_of
from rougekit.experiment.sections import Overriding, texts
from rougekit.files import FilePath
from rougekit.io.places import matches, split_column
from rougekit.io.table import is_frame
from rougekit.measures.registry import options_covering
from rougekit.yamlfile import Fields

NAMES_OR_FILES = ("stoplist", "lang")
_FILE_ENDINGS = (".txt", ".yaml", ".yml", ".tsv", ".csv", ".gz")


class Paths:
    """Resolves paths from the experiment's folder, and remembers the inputs."""

    def __init__(self, experiment: FilePath, output_folder: FilePath | None) -> None:
        self._folder = os.path.dirname(experiment)
        self._output_folder = self._folder if output_folder is None else os.fspath(output_folder)
        self.patterns: list[str] = []
        self.inputs = dict.fromkeys([os.fspath(experiment)])

    def output(self, path: str) -> str:
        return _from(self._output_folder, path)

    def file(self, path: str) -> str:
        """It may end in :COLUMN."""
        resolved = _from(self._folder, path)
        self.inputs[split_column(resolved)[0]] = None
        return resolved

    def table(self, fields: Fields, key: str) -> Any:
        """A file, or the frame that a Python caller has put in its place."""
        if is_frame(fields.get(key)):
            return fields[key]
        path = fields.text(key)
        return path and self.file(path)

    def by_file(self, fields: Fields, key: str) -> list[str]:
        """Values as [FILE=]VALUE, or a mapping from files."""
        given = fields[key]
        words = (
            [f"{path}={given.text(path)}" for path in given]
            if isinstance(given, Fields)
            else texts(fields, key)
        )
        entries = zip(words, entries_of(words), strict=True)
        return [
            f"{_from(self._folder, type(word)(path))}={value}" if path else value
            for word, (path, value) in entries
        ]

    def files(self, fields: Fields, key: str, table: Any = None) -> list[Any]:
        """Each is [NAME=]PATH, and a path may be a pattern. Beside a `table`, words are columns."""
        if is_frame(fields.get(key)):
            return [fields[key]]
        if isinstance(fields.get(key), Fields):
            named = [(name, path) for name in fields[key] for path in texts(fields[key], name)]
        else:
            named = [self._split(entry) for entry in texts(fields, key)]
        places = []
        for name, path in named:
            resolved = _from(self._folder, path)
            file, column = split_column(resolved)
            is_file = "/" in path or column is not None or ("." in path and os.path.exists(file))
            if table is not None and not is_file:
                found = [f"{table}:{path}" if isinstance(table, str) else path]
            elif column is None and glob.has_magic(path) and not os.path.exists(resolved):
                self.patterns.append(_from(glob.escape(self._folder), path))
                with fields.at(key):
                    found = matches(self.patterns[-1])
                self.inputs |= dict.fromkeys(found)
            else:
                found = [self.file(path)]
            places += [f"{name}={place}" if name else place for place in found]
        return places

    def setting(self, key: str, value: Any) -> Any:
        """A value such as a stop list's may be a name that rougekit knows, or a path."""
        name = key.replace("-", "_")
        if not isinstance(value, str) or name == "metrics":
            return value
        metavar = options_covering([name])[name].metadata["metavar"]
        if key in NAMES_OR_FILES or metavar == "MODEL":
            exists = os.path.isdir if metavar == "MODEL" else os.path.isfile
            looks_like_path = value.startswith((".", "~")) or value.lower().endswith(_FILE_ENDINGS)
            return (
                self.file(value) if looks_like_path or exists(_from(self._folder, value)) else value
            )
        return self.file(value) if metavar == "FILE" else value

    def _split(self, entry: str) -> tuple[str | None, str]:
        name, equals, path = entry.partition("=")
        if equals and name and "/" not in name and not os.path.exists(_from(self._folder, entry)):
            return name, type(entry)(path)
        return None, entry


def _from(folder: str, path: str) -> str:
    is_whole = path == "-" or isinstance(path, Overriding)
    return os.path.join("" if is_whole else folder, os.path.expanduser(path))
