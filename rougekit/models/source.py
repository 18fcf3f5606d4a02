"""Finding a model's files by hub name or folder, and telling one version from another."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from rougekit.errors import RougekitError
from rougekit.signature import escaped

_CONFIG = "config.json"
_MODEL_SUFFIXES = {".json", ".safetensors", ".bin", ".model", ".txt"}
_USUAL_POOLING = "1_Pooling"
_USUAL_POOLING_FILE = f"{_USUAL_POOLING}/{_CONFIG}"
_READ_BYTES = 1 << 20


class Module(NamedTuple):
    kind: str
    folder: str


@dataclass(frozen=True)
class ModelSource:
    """A model's place and version: its hub commit, or a digest of its folder."""

    name: str
    version: str
    is_folder: bool

    @classmethod
    def find(cls, name: str) -> "ModelSource":
        """Locate `name`. A model downloaded before keeps its version and needs no network."""
        folder = Path(name).expanduser()
        if not folder.is_dir():
            return cls(name, _hub_commit(name), is_folder=False)
        if not (folder / _CONFIG).is_file():
            raise RougekitError(
                f"{name} has no {_CONFIG}; give a folder written by save_pretrained, or a hub name"
            )
        # Other subfolders, such as checkpoints, are no part of the model.
        modules = cls(str(folder), "", is_folder=True).modules()
        parts = dict.fromkeys([folder, *(folder / module.folder for module in modules)])
        return cls(str(folder), _digest(filter(Path.is_dir, parts)), is_folder=True)

    @property
    def identity(self) -> str:
        """The name and version, as the value of a signature's entry."""
        return f"{escaped(self.name)}@{self.version[:8]}"

    @property
    def revision(self) -> str | None:
        """The hub revision to load."""
        return None if self.is_folder else self.version

    def file(self, filename: str) -> Path | None:
        """One of the model's files, or None if it has none or the hub cannot say."""
        if self.is_folder:
            path = Path(self.name, filename)
            return path if path.is_file() else None
        from huggingface_hub import hf_hub_download

        try:
            return Path(hf_hub_download(self.name, filename, revision=self.revision))
        except Exception:  # The hub's errors share no base class across its versions.
            return None

    def config(self, filename: str) -> Any:
        """What one of the model's JSON files holds, or None."""
        path = self.file(filename)
        return None if path is None else _read_json(path)

    def modules(self) -> list[Module]:
        """The steps that sentence-transformers would take, if it wrote the model."""
        listed = self.config("modules.json")
        if listed is None:
            return [Module("Pooling", _USUAL_POOLING)] if self.file(_USUAL_POOLING_FILE) else []
        try:
            return [Module(entry["type"].rpartition(".")[2], entry["path"]) for entry in listed]
        except (KeyError, TypeError, AttributeError):
            raise RougekitError(
                f"the modules.json of {self.name} is damaged; save the model again"
            ) from None


def _read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise RougekitError(f"cannot read {path} ({error}); save the model again") from None


def _hub_commit(name: str) -> str:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        config = try_to_load_from_cache(name, _CONFIG)
        if not isinstance(config, str):
            config = hf_hub_download(name, _CONFIG)
    except Exception as error:  # The hub's errors share no base class across its versions.
        raise RougekitError(
            f"cannot find the model {name!r} as a folder or on the Hugging Face hub "
            f"({type(error).__name__}); check the name and the network"
        ) from error
    return Path(config).parent.name


def _digest(folders: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in (path for folder in folders for path in sorted(folder.iterdir())):
        if path.suffix in _MODEL_SUFFIXES and path.is_file():
            with path.open("rb") as file:
                while block := file.read(_READ_BYTES):
                    digest.update(block)
    return digest.hexdigest()
