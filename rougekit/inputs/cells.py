"""What a cell means as text: a string, a number, a chat, or a list that needs telling apart."""

from collections.abc import Sequence
from typing import Any

from rougekit.errors import RougekitError
from rougekit.io.column_paths import structure_in
from rougekit.io.formats import Lists
from rougekit.io.table import Batch, Table, plain

ASSISTANTS = ("assistant", "gpt", "model")
TEXT_KEYS = ("text", "content")
LONGEST_TOKEN = 8  # on average, in characters; a sentence with no spaces has more
PLURALS = ("references", "refs", "targets", "answers", "sources")  # these hold no tokens


class CellReader:
    """One for all inputs of a corpus, as a list on one side bears on the lists of the other."""

    def __init__(self, lists: Lists | None) -> None:
        self._lists = lists
        self._first_list: dict[str, str] = {}  # its place, by role
        self.has_source_sentences = False

    def summaries(
        self, values: Sequence[Any], path: str, batch: Batch, table: Table
    ) -> Sequence[str | None]:
        if are_plain(values, table):
            return values
        groups = self._read(values, "hyp", path, batch, table)
        return [texts[0] if texts else None for texts in groups]

    def groups(
        self, values: Sequence[Any], role: str, path: str, batch: Batch, table: Table
    ) -> list[list[str]]:
        groups = self._read(values, role, path, batch, table)
        return groups if table.typed else [list(filter(str.strip, texts)) for texts in groups]

    def _read(
        self, values: Sequence[Any], role: str, path: str, batch: Batch, table: Table
    ) -> list[list[str]]:
        groups = []
        for row, value in zip(batch.rows, values, strict=True):
            value = value if table.typed else _unpacked(value)
            is_text = type(value) is str
            groups.append([value] if is_text else self.texts(value, role, path, table.place(row)))
        return groups

    def texts(self, value: Any, role: str, path: str, place: str) -> list[str]:
        """The texts of one cell: none if it is null, and for a summary at most one."""
        messages = value if isinstance(value, list) else [value]
        if role != "source" and is_chat(messages):
            value = _last_answer(messages)
        if not isinstance(value, list):
            return [] if _is_null(value) else [_word(value, path, place)]
        items = [item for item in value if not _is_null(item)]
        is_nested = any(isinstance(item, list) for item in items)
        if role == "source" and (self._lists == "sentences" or (is_nested and not self._lists)):
            self.has_source_sentences, items = True, _on_one_line(items)
        if role != "hyp" and is_nested:
            return [text for item in items for text in self._one(item, "inner", path, place)]
        if not items and (value or role != "hyp"):  # but a summary may have no sentences
            return []
        if role == "hyp" or self._lists in ("sentences", "tokens"):
            return self._one(items, role, path, place)
        self._check_clear(items, role, path, place)
        return [_word(item, path, place, ".*") for item in items]

    def _one(self, items: Any, role: str, path: str, place: str) -> list[str]:
        """One text, of sentences or of tokens."""
        if not isinstance(items, list) or is_chat(items):
            return self.texts(items, "hyp", path, place)
        words = [_word(item, path, place, ".*") for item in items if not _is_null(item)]
        if self._lists == "tokens":
            return [" ".join("\u2581".join(token.split()) for token in words)]
        self._check_clear(items, role, path, place)
        return ["\n".join(words)]

    def _check_clear(self, items: list[Any], role: str, path: str, place: str) -> None:
        if self._lists is not None or len(items) < 2:
            return
        words = [_word(item, path, place, ".*") for item in items]
        joined = "".join(words)
        is_short = " " not in joined and len(joined) < LONGEST_TOKEN * len(words)
        if is_short and len(words) > 2 and (role == "inner" or plain(path) not in PLURALS):
            others = "sentences" if role in ("hyp", "inner") else "references"
            raise RougekitError(
                f"{place}: {path!r} holds a list that could be one text's tokens or its {others};"
                f" say which, with --lists tokens or --lists {others}"
            )
        self._first_list.setdefault(role, f"{place}: {path!r}")
        if self._first_list.keys() >= {"hyp", "ref"}:
            raise RougekitError(
                f"{self._first_list['ref']} holds a list, as a summary does, so it could be one"
                " reference's sentences or several references; say which, with --lists sentences"
                " or --lists references, or --lists tokens if all are tokens"
            )


def is_chat(items: list[Any]) -> bool:
    return bool(items) and all(
        isinstance(item, dict) and ("role" in item or {"from", "value"} <= item.keys())
        for item in items
    )


def _last_answer(messages: list[dict[str, Any]]) -> Any:
    for message in reversed(messages):
        if str(message.get("role", message.get("from"))).lower() in ASSISTANTS:
            content = message.get("content", message.get("value"))
            if not isinstance(content, list):
                return content
            parts = (part.get("text") if isinstance(part, dict) else part for part in content)
            return "\n".join(part for part in parts if isinstance(part, str)) or None
    return None


def _unpacked(cell: Any) -> Any:
    """JSON in a cell may be what a system wrote, but a list, a chat or Python's dict is not."""
    found = structure_in(cell)
    is_text = isinstance(found, dict) and not (cell.startswith("{'") or is_chat([found]))
    return cell if is_text else found


def are_plain(values: Sequence[Any], table: Table) -> bool:
    """Whether each is one text as it stands."""
    if set(map(type, values)) != {str}:
        return False
    return table.typed or all(value.lstrip()[:1] not in "[{" for value in values)


def _on_one_line(value: Any) -> Any:
    """A source's sentences have numbers, which a line feed inside one would shift."""
    if isinstance(value, list):
        return list(map(_on_one_line, value))
    return value.replace("\n", " ") if isinstance(value, str) else value


def _is_null(value: Any) -> bool:
    return value is None or value != value


def _word(value: Any, path: str, place: str, step: str = "") -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, int | float) and not isinstance(value, bool):
        return str(int(value) if isinstance(value, float) and value.is_integer() else value)
    remedy = "write it as a string"
    if isinstance(value, dict | list) and value:
        keys = ["0"]
        if isinstance(value, dict):
            keys = sorted(
                value, key=lambda key: (key not in TEXT_KEYS, type(value[key]) is not str)
            )
        remedy = f"go further, as in '{path}{step}.{keys[0]}'"
    raise RougekitError(f"{place}: {path!r} holds {str(value)[:40]}, which is not text; {remedy}")
