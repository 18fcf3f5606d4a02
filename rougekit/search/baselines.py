"""Baselines by name: their extracts, and those as further systems of a corpus."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from rougekit.corpus import Corpus
from rougekit.errors import RougekitError
from rougekit.options import split_list
from rougekit.search.extracts import BaselineSettings, Extracts
from rougekit.settings import SWITCHES, Settings
from rougekit.text.sentence_blocks import SentenceBlock, map_sentences


def extracts_of(corpus: Corpus, settings: BaselineSettings) -> Extracts:
    if not corpus.sources:
        raise RougekitError(
            f"{settings.method} takes its sentences from sources; give them with --source, or in"
            " Python sources="
        )
    if settings.method == "oracle":
        from rougekit.search.oracles import oracle_extracts as find
    else:
        from rougekit.search.rankings import ranked_extracts as find

    found, uses = find(corpus, settings)
    return Extracts(
        corpus.ids,
        [extract.summary.decode("utf-8", "ignore") for extract in found],
        [extract.numbers for extract in found],
        settings.sign([*settings.uses(corpus.presplit or corpus.sources_presplit), *uses]),
        corpus.matching,
        partial(_source_sentences, corpus, settings),
    )


def _source_sentences(corpus: Corpus, settings: BaselineSettings) -> list[list[str]]:
    def work(block: SentenceBlock) -> list[list[str]]:
        spans = (block.span(example, 0, block.width) for example in range(block.start, block.stop))
        return [list(map(bytes.decode, block.written(span))) for span in spans]

    return list(chain(*map_sentences(work, corpus, (), settings.analysis, settings.jobs)))


class Baselines(NamedTuple):
    """Those that a run adds to its systems, by their names."""

    settings: dict[str, BaselineSettings]

    @classmethod
    def named(cls, names: str | Sequence[str], options: Mapping[str, Any]) -> "Baselines":
        """As in `lead,lexrank(words=100)`. They follow the `options` that all measures get."""
        # YAML's [oracle(exact,sentences=2)] comes in two parts.
        entries = split_list(
            ",".join(map(str, names)) if isinstance(names, list | tuple) else str(names)
        )
        return cls({entry: _settings(entry, options) for entry in entries})

    @property
    def roles(self) -> list[str]:
        return [role for settings in self.settings.values() for role in settings.roles]

    def added_to(self, corpus: Corpus) -> Corpus:
        for name in sorted(self.settings.keys() & corpus.systems.keys()):
            raise RougekitError(
                f"a system is named {name!r}, as is a baseline; name the system otherwise, as in"
                " --hyp NAME=FILE"
            )
        rows = {
            name: extracts_of(corpus, settings.seeing(corpus)).summaries
            for name, settings in self.settings.items()
        }
        return corpus._replace(systems={**corpus.systems, **rows})


def _settings(entry: str, options: Mapping[str, Any]) -> BaselineSettings:
    match = re.fullmatch(r"(\w+)\s*(?:\(([^()]*)\))?", entry)
    if match is None:
        raise RougekitError(f"cannot read the baseline {entry!r}; write it like lead(sentences=2)")
    own: dict[str, str] = {}
    for setting in split_list(match[2] or ""):
        key, equals, value = map(str.strip, setting.partition("="))
        name = key.replace("-", "_")
        earlier = f"{own[name]}," if name == "metric" and name in own else ""
        own[name] = earlier + value if equals else "yes"
    method = match[1].lower()
    shared = Settings.declared().keys() & BaselineSettings.declared().keys()
    if method != "oracle":  # which sentences these take does not depend on how they are scored
        shared -= {*SWITCHES, *SWITCHES.values()}
    elif own.get("preset", "").lower() == "presumm":
        shared = {"lang", "sentence_sep", "keep_reasoning", "jobs"}
    given = {name: options.get(name) for name in shared}
    settings = BaselineSettings.create(**{**given, **own, "method": method})
    return replace(settings, of_measures=options)
