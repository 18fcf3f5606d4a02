"""Divergence scores of a corpus."""

from collections.abc import Sequence
from functools import cache, reduce
from operator import or_

import numpy as np

from rougekit.corpus import Corpus
from rougekit.errors import RougekitError, some_of, warn
from rougekit.measures.contract import Computed, Rule
from rougekit.measures.divergence import background as backgrounds
from rougekit.measures.divergence.background import Background
from rougekit.measures.divergence.counts import BagKernels, BlockCounts, Mask, text_sizes
from rougekit.measures.divergence.formulas import Operands, Parameters
from rougekit.measures.divergence.names import Formula, Trait
from rougekit.measures.divergence.settings import DivergenceSettings
from rougekit.measures.divergence.texts import LetterAnalyzer, cut_to_limit, with_empty_words
from rougekit.measures.divergence.word_tables import read_word_table
from rougekit.measures.references import over_references
from rougekit.packed import Column
from rougekit.text.blocks import Block, analyzer_for, map_blocks

BLOCK_SCALE = 4  # words give few rows, and each numpy call has a fixed cost


def divergence_scores(corpus: Corpus, settings: DivergenceSettings) -> Computed:
    run = _Run(corpus, settings)
    passes: dict[tuple[str | None, bool], list[Formula]] = {}
    for formula in settings.formulas:
        part = next(iter(settings.measure_of(formula).parts_in(corpus)), None)
        passes.setdefault((part, Trait.LETTERS in formula.traits), []).append(formula)
    for (part, _), formulas in passes.items():
        run.score(formulas, part)
    run.give_warnings()
    return Computed(run.values, run.uses)


class _Run:
    """The values of one corpus, which are filled in by a pass for each kind of target and token."""

    def __init__(self, corpus: Corpus, settings: DivergenceSettings) -> None:
        self.settings = settings
        self.corpus = _prepared(corpus, settings)
        self.values = np.empty((len(corpus.systems), len(corpus.ids), len(settings.formulas)))
        self.uses: list[str] = []
        self.warnings: dict[str, set[int]] = {}
        analysis = settings.analysis._replace(word_limit=0, byte_limit=0)
        # S3 looks for stopwords among the stems, and only once it has the n-grams.
        late = analysis.stopwords if settings.preset == "s3" else frozenset()
        analysis = analysis._replace(stopwords=analysis.stopwords - late)
        self.analyzer = analyzer_for(corpus, analysis)
        self.kernels = BagKernels(self.analyzer.numbers(late))
        self.from_files = self._read_tables()

    def score(self, measures: list[Formula], part: str | None) -> None:
        corpus, settings, analyzer = self.corpus, self.settings, self.analyzer
        compared, systems = getattr(corpus, part) if part else (), len(corpus.systems)
        traits = reduce(or_, (measure.traits for measure in measures))
        given = Parameters(
            settings.smoothing,
            settings.topic_cutoff,
            settings.graph_order,
            settings.graph_window,
            self._background(traits, compared),
        )
        if Trait.LETTERS in traits:
            corpus, analyzer = corpus._replace(memo=None), LetterAnalyzer(analyzer.analysis)
        places = [settings.formulas.index(measure) for measure in measures]
        rules = [self._rule(measure, part) for measure in measures]
        present = np.empty((systems + len(compared), len(corpus.ids)), bool)
        empty = np.empty_like(present)

        def work(block: Block) -> None:
            span = slice(block.start, block.stop)
            sizes, present[:, span] = text_sizes(block)
            empty[:, span] = present[:, span] & (sizes == 0)
            evidence = cache(lambda pooled: BlockCounts(block, systems, pooled, self.kernels))
            try:
                for measure, place, rule in zip(measures, places, rules, strict=True):
                    found = evidence(rule == "pool" or len(compared) <= 1)
                    values = measure.formula(Operands(found, measure.order, given))
                    self.values[:, span, place] = over_references(values, rule, measure.better)
            except RougekitError as error:
                longest = corpus.ids[block.start + int(sizes.sum(axis=0).argmax())]
                raise RougekitError(f"example {longest}: {error}") from None

        scale = 1 if Trait.LETTERS in traits else BLOCK_SCALE
        map_blocks(
            work, corpus, compared, analyzer, Trait.SENTENCES in traits, settings.jobs, scale
        )
        self.values[~present[:systems]] = np.nan
        if part is not None:
            self._note_gaps(measures, part.removesuffix("s"), present[:systems], empty)

    def give_warnings(self) -> None:
        for message, examples in self.warnings.items():
            if examples:
                names = [self.corpus.ids[at] for at in sorted(examples)]
                warn(message.format(examples=f"example {some_of(names)}"))

    def _rule(self, formula: Formula, part: str | None) -> Rule:
        """Sources are pooled, for all but a measure that cannot pool."""
        measure = self.settings.measure_of(formula)
        return (
            "pool"
            if part != "references" and "pool" in measure.rules
            else self.settings.rule(measure)
        )

    def _read_tables(self) -> Background:
        settings, analyzer, found = self.settings, self.analyzer, Background()
        if settings.document_frequencies:
            table = read_word_table(settings.document_frequencies, whole=True, with_documents=True)
            found = found._replace(idf=backgrounds.idf_of_frequencies(table, analyzer))
            self.uses.append(table.entry)
        if settings.idf_table:
            table = read_word_table(settings.idf_table, whole=False, with_documents=True)
            found = found._replace(idf=backgrounds.idf_as_given(table, analyzer))
            self.uses.append(table.entry)
        if settings.word_counts:
            table = read_word_table(settings.word_counts, whole=True, with_documents=False)
            counts, tokens = backgrounds.word_counts(table, analyzer, settings.preset == "simetrix")
            found = found._replace(counts=counts, tokens=tokens)
            self.uses.append(table.entry)
        return found

    def _background(self, traits: Trait, compared: Sequence[Column]) -> Background:
        settings, found = self.settings, self.from_files
        lacks_idf = Trait.IDF in traits and not (
            settings.idf_table or settings.document_frequencies
        )
        lacks_counts = Trait.TOPIC in traits and not settings.word_counts
        if not (lacks_idf or lacks_counts):
            return found
        if settings.preset == "simetrix":
            warn(
                "the cosine and topic columns take their background from these sources; for"
                " SIMetrix's own values give its tables, with --simetrix-config"
            )
        own = backgrounds.corpus_background(self.corpus, compared, self.analyzer, settings.jobs)
        return (own if lacks_counts else found)._replace(idf=(own if lacks_idf else found).idf)

    def _note_gaps(self, measures: list[Formula], noun: str, present: Mask, empty: Mask) -> None:
        def note(message: str, texts: Mask) -> None:
            self.warnings.setdefault(message, set()).update(np.nonzero(texts)[1].tolist())

        wordless = empty[len(present) :]
        note(f"a {noun} has no words, so nothing is scored against it: {{examples}}", wordless)
        if self.settings.preset:
            note(
                "an empty summary can beat a real one under this preset, as it does in the"
                " original tool: {examples}",
                empty[: len(present)],
            )
        for measure in measures:
            if measure.better != "neither":
                values = self.values[:, :, self.settings.formulas.index(measure)]
                cause = f"the {noun} is too short for it"
                if Trait.TOPIC in measure.traits:
                    cause = f"no word of the {noun} stands out; give --word-counts, or lower"
                    cause += " --topic-cutoff"
                gaps = np.isnan(values) & present & ~wordless.any(axis=0)
                note(f"{measure.family} is missing for {{examples}}: {cause}", gaps)


def _prepared(corpus: Corpus, settings: DivergenceSettings) -> Corpus:
    analysis = settings.analysis
    if corpus.presplit:
        analysis = analysis._replace(find_sentences=False)
    if analysis.word_limit or analysis.byte_limit:
        corpus = corpus._replace(
            systems={name: cut_to_limit(texts, analysis) for name, texts in corpus.systems.items()},
            references=[cut_to_limit(texts, analysis) for texts in corpus.references],
        )
    if settings.preset == "simetrix" and analysis.tokenizer == "rouge155":
        corpus = corpus._replace(
            systems={name: with_empty_words(texts) for name, texts in corpus.systems.items()},
            references=list(map(with_empty_words, corpus.references)),
            sources=list(map(with_empty_words, corpus.sources)),
        )
    return corpus
