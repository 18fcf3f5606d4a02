"""JSON that every parser reads: UTF-8, and null for a missing number."""

from typing import Any


def json_text(document: Any, indent: int | None = 2) -> str:
    import json  # a run that prints a table has no use for it

    return json.dumps(_without_nan(document), indent=indent, ensure_ascii=False, allow_nan=False)


def _without_nan(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nan(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_without_nan(item) for item in value]
    return None if value != value else value
