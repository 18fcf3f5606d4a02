"""ROUGE-1.5.5's configs: XML files and lists."""

import os
import re
from typing import TYPE_CHECKING

from rougekit.errors import RougekitError, some_of, warn
from rougekit.files import FilePath, read_bytes, shown

if TYPE_CHECKING:
    from rougekit.io.xml import Element

FORMATS = ("SEE", "SPL", "ISI", "SIMPLE")
BLANKS = " \t\r\n"
BOM = b"\xef\xbb\xbf"
UTF16_STARTS = (b"\xff\xfe", b"\xfe\xff")

_PLAIN_BYTES = bytes(set(range(32, 127)) - set(b"&]")) + b"\t\r\n"
_OPENING = r"""(?:<\?xml\ version="1\.0"(?:\ encoding="(?:UTF|utf)-8")?\?>)? \s*
    <(ROUGE[-_]EVAL)(?:\ version="[0-9.]*")?> \s*"""
_FILE = r'<[PM] ID="([^"]*)">\s*([^<\s]*)'
# Five parts in any order. If each has a value, none came twice.
_EVAL = r"""<EVAL\ ID="([^"<\s]+)"> \s* (?:(?:
      <PEER-ROOT>(\s*+[^<\s]*+\s*)</PEER-ROOT> | <MODEL-ROOT>(\s*+[^<\s]*+\s*)</MODEL-ROOT>
    | <INPUT-FORMAT\ TYPE="(SEE|SPL|ISI|SIMPLE)" (?:>\s*</INPUT-FORMAT>|\ ?/>)
    | <PEERS>((?:\s*<P\ ID="[^"<\s]+">\s*[^<\s]+\s*</P>)+)\s*</PEERS>
    | <MODELS>((?:\s*<M\ ID="[^"<\s]+">\s*[^<\s]+\s*</M>)+)\s*</MODELS>
    )\s*){5} </EVAL> \s*"""


class ConfigEntry:
    """One topic. Its files are named relative to their roots."""

    __slots__ = ("format", "id", "line", "model_ids", "model_root", "models", "peer_root", "peers")

    def __init__(self, id: str, line: int) -> None:
        self.id = id
        self.line = line
        self.format = ""
        self.peer_root: str | None = None
        self.model_root: str | None = None
        self.peers: dict[str, str] = {}
        self.models: dict[str, str] = {}
        self.model_ids: list[str] = []  # a repeated ID counts again, with its last file

    def peer_path(self, peer: str) -> str:
        """Empty if the evaluation lacks the peer."""
        return f"{self.peer_root}{self.peers[peer]}" if peer in self.peers else ""

    def model_paths(self) -> list[str]:
        return [f"{self.model_root}{self.models[model]}" for model in self.model_ids]


def checked_format(name: str) -> str:
    if name.upper() not in FORMATS:
        raise RougekitError(f"unknown input format {name!r}; use one of {', '.join(FORMATS)}")
    return name.upper()


def read_list(path: FilePath, input_format: str, peer: str) -> list[ConfigEntry]:
    data = read_bytes(path).removeprefix(BOM)
    if data.startswith(UTF16_STARTS) or b"\0" in data:
        raise RougekitError(f"{shown(path)} is UTF-16 or binary; save it as UTF-8")
    if data.lstrip().startswith(b"<"):
        raise RougekitError(f"{shown(path)} is XML, not a list of files; leave out the format")
    evaluations: list[ConfigEntry] = []
    for number, line in enumerate(data.splitlines(), 1):
        names = [os.fsdecode(name) for name in line.split()]
        if not names or line.startswith(b"#"):
            continue
        if len(names) < 2:
            raise RougekitError(
                f"{shown(path)}, line {number}: no model file; write 'peer model1 model2 …'"
            )
        evaluation = ConfigEntry(str(len(evaluations) + 1), number)
        evaluation.format = input_format
        evaluation.peer_root = evaluation.model_root = ""
        evaluation.peers[peer] = names[0]
        evaluation.model_ids = names[1:]
        evaluation.models = {name: name for name in names[1:]}
        evaluations.append(evaluation)
    if not evaluations:
        raise RougekitError(
            f"{shown(path)} lists no evaluation; write 'peer model1 …' on each line"
        )
    return evaluations


def read_xml(path: FilePath) -> list[ConfigEntry]:
    name, data = shown(path), read_bytes(path)
    if b"<" not in data:
        raise RougekitError(f"{name} is not XML; for a list of files, name their format (-z SPL)")
    return plain_entries(data) or parsed_entries(data, name)


def plain_entries(data: bytes) -> list[ConfigEntry] | None:
    """Those of a faultless config as the wrappers write it. Anything else is for the XML parser,
    whose import alone takes a quarter of a small run."""
    is_plain = not data.translate(None, _PLAIN_BYTES) and data.count(b"\r") == data.count(b"\r\n")
    text = data.decode() if is_plain else ""
    opening = re.match(_OPENING, text, re.VERBOSE)
    if opening is None:
        return None
    next_evaluation, files_in = re.compile(_EVAL, re.VERBOSE).match, re.compile(_FILE).findall
    evaluations: dict[str, ConfigEntry] = {}
    counted, at, line = 0, opening.end(), 1
    while match := next_evaluation(text, at):
        identifier, peer_root, model_root, stated, peers, models = parts = match.groups()
        if None in parts or identifier in evaluations:
            return None
        line += text.count("\n", counted, at)
        counted, at = at, match.end()
        evaluation = evaluations[identifier] = ConfigEntry(identifier, line)
        evaluation.format = stated
        evaluation.peer_root = peer_root.strip() + "/"
        evaluation.model_root = model_root.strip() + "/"
        evaluation.peers.update(files_in(peers))
        for key, file_name in files_in(models):
            evaluation.model_ids.append(key)
            evaluation.models[key] = file_name
    return list(evaluations.values()) if text[at:].rstrip() == f"</{opening[1]}>" else None


def parsed_entries(data: bytes, name: str) -> list[ConfigEntry]:
    from rougekit.io.xml import parse_xml

    evaluations: dict[str, ConfigEntry] = {}
    root = parse_xml(data, name, keep_blank_text=False)
    if b"xmlns" in data:  # to Perl, a default namespace is just an attribute
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
    elements = [root]
    while elements:
        element = elements.pop()
        if element.tag.upper() != "EVAL":
            elements.extend(reversed(element))
            continue
        identifier = element.get("ID") or _attribute(element, "ID", name)
        if identifier not in evaluations:
            evaluations[identifier] = ConfigEntry(identifier, element.sourceline or 0)  # type: ignore[arg-type]
        _fill(evaluations[identifier], element, name)
    if not evaluations:
        raise RougekitError(f"{name} holds no evaluation; add an <EVAL ID=…> element")
    for evaluation in evaluations.values():
        _check_complete(evaluation, name)
    without_models = [evaluation for evaluation in evaluations.values() if not evaluation.models]
    if len(without_models) == len(evaluations):
        raise RougekitError(f"{name}, line {without_models[0].line}: no <M> in <MODELS>; add one")
    if without_models:
        names = some_of([evaluation.id for evaluation in without_models])
        warn(f"evaluation {names} has no model, and scores 0")
    return list(evaluations.values())


def _fill(evaluation: ConfigEntry, element: "Element", name: str) -> None:
    for child in element.iterdescendants():
        tag = child.tag.upper()
        if tag in ("P", "M"):
            key = child.get("ID") or _attribute(child, "ID", name)
            file_name = (child.text or "").strip(BLANKS)
            if not file_name:
                place = f"{name}, line {child.sourceline}"
                raise RougekitError(f"{place}: <{child.tag}> is empty; put a file's name in it")
            if tag == "P":
                evaluation.peers[key] = file_name
            else:
                evaluation.model_ids.append(key)
                evaluation.models[key] = file_name
        elif tag == "PEER-ROOT":
            evaluation.peer_root = (child.text or "").strip(BLANKS) + "/"
        elif tag == "MODEL-ROOT":
            evaluation.model_root = (child.text or "").strip(BLANKS) + "/"
        elif tag == "INPUT-FORMAT":
            stated = child.get("TYPE") or _attribute(child, "TYPE", name)
            try:
                evaluation.format = stated if stated in FORMATS else checked_format(stated)
            except RougekitError as error:
                raise RougekitError(f"{name}, line {child.sourceline}: {error}") from None


def _attribute(element: "Element", wanted: str, name: str) -> str:
    """An attribute in any letter case."""
    for key, value in element.items():
        if key.upper() == wanted and value:
            return str(value)
    raise RougekitError(
        f'{name}, line {element.sourceline}: <{element.tag}> has no {wanted}; add {wanted}="…"'
    )


def _check_complete(evaluation: ConfigEntry, name: str) -> None:
    if not evaluation.format:
        missing = "<INPUT-FORMAT TYPE=…>"
    elif evaluation.peers and evaluation.peer_root is None:
        missing = "<PEER-ROOT>"
    elif evaluation.models and evaluation.model_root is None:
        missing = "<MODEL-ROOT>"
    else:
        return
    raise RougekitError(
        f"{name}, line {evaluation.line}: evaluation {evaluation.id} has no {missing}; add one"
    )
