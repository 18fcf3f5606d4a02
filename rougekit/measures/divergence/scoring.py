"""Divergence scores of a corpus."""

from collections.abc import Sequence
from functools import cache, reduce
from operator import or_

import numpy as np

from rougekit.corpus import Corpus
from rougekit.errors import RougekitError, some_of, warn
from rougekit.measures.divergence import background as backgrounds
from rougekit.measures.divergence.background import Background
from rougekit.measures.divergence.counts import BagKernels, BlockCounts, Mask, text_sizes
from rougekit.measures.divergence.formulas import Operands, Parameters
from rougekit.measures.divergence.names import Formula, Trait
from rougekit.measures.divergence.settings import DivergenceSettings, Role
from rougekit.measures.divergence.texts import LetterAnalyzer, cut_to_limit, with_empty_words
from rougekit.measures.divergence.word_tables import read_word_table
from rougekit.packed import Column
from rougekit.resampling import Floats, known_mean
from rougekit.scores import Scores
from rougekit.signature import count_text
from rougekit.text.blocks import Block, analyzer_for, map_blocks

BLOCK_SCALE = 4  # words give few rows, and each numpy call has a fixed cost
NOUNS: dict[Role, str] = {"source": "source", "ref": "reference"}


def divergence_scores(corpus: Corpus, settings: DivergenceSettings) -> Scores:
    settings = settings.suited_to(corpus)
    run = _Run(corpus, settings)
    passes: dict[tuple[Role | None, bool], list[Formula]] = {}
    for measure, role in roles_of(corpus, settings).items():
        passes.setdefault((role, Trait.LETTERS in measure.traits), []).append(measure)
    for (role, _), measures in passes.items():
        run.score(measures, role)
    run.give_warnings()
    columns = {measure.column: measure.better for measure in settings.measures}
    return Scores(
        systems=list(corpus.systems),
        examples=corpus.ids,
        columns=list(columns),
        values=run.values,
        signature=settings.sign(**run.facts),
        bootstrap=settings.bootstrap,
        lower_is_better=frozenset(name for name in columns if columns[name] == "lower"),
        descriptive=frozenset(name for name in columns if columns[name] == "neither"),
        jobs=settings.jobs,
    )


def roles_of(corpus: Corpus, settings: DivergenceSettings) -> dict[Formula, Role | None]:
    """What each measure is compared with."""
    given: list[Role] = [role for role in NOUNS if _columns(corpus, role)]
    roles: dict[Formula, Role | None] = {}
    for measure in settings.measures:
        role = settings.role_for(measure)
        if Trait.ALONE in measure.traits:
            roles[measure] = None
        elif role in given or (given and not settings.against):
            roles[measure] = role if role in given else given[0]
        else:
            wanted = [settings.against] if settings.against else NOUNS
            remedy = " or ".join(f"--{it} ({NOUNS[it]}s= in Python)" for it in wanted)
            raise RougekitError(f"{measure.column} needs texts to compare with; give {remedy}")
    return roles


def _columns(corpus: Corpus, role: Role | None) -> Sequence[Column]:
    return {"source": corpus.sources, "ref": corpus.references, None: ()}[role]


class _Run:
    """The values of one corpus, which are filled in by a pass for each kind of target and token."""

    def __init__(self, corpus: Corpus, settings: DivergenceSettings) -> None:
        self.settings = settings
        self.corpus = _prepared(corpus, settings)
        self.values = np.empty((len(corpus.systems), len(corpus.ids), len(settings.measures)))
        self.facts: dict[str, str] = {}
        self.warnings: dict[str, set[int]] = {}
        analysis = settings.analysis._replace(word_limit=0, byte_limit=0)
        # S3 looks for stopwords among the stems, and only once it has the n-grams.
        late = analysis.stopwords if settings.preset == "s3" else frozenset()
        analysis = analysis._replace(stopwords=analysis.stopwords - late)
        self.analyzer = analyzer_for(corpus, analysis)
        self.kernels = BagKernels(self.analyzer.numbers(late))
        self.from_files = self._read_tables()

    def score(self, measures: list[Formula], role: Role | None) -> None:
        corpus, settings, analyzer = self.corpus, self.settings, self.analyzer
        compared, systems = _columns(corpus, role), len(corpus.systems)
        traits = reduce(or_, (measure.traits for measure in measures))
        given = Parameters(
            settings.chosen.smoothing,
            settings.chosen.topic_cutoff,
            settings.graph_order,
            settings.graph_window,
            self._background(traits, compared),
        )
        if Trait.LETTERS in traits:
            corpus, analyzer = corpus._replace(memo=None), LetterAnalyzer(analyzer.analysis)
        places = [settings.measures.index(measure) for measure in measures]
        rules = [self._rule(measure, role) for measure in measures]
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
                    self.values[:, span, place] = _over_targets(values, rule, measure)
            except RougekitError as error:
                longest = corpus.ids[block.start + int(sizes.sum(axis=0).argmax())]
                raise RougekitError(f"example {longest}: {error}") from None

        scale = 1 if Trait.LETTERS in traits else BLOCK_SCALE
        map_blocks(
            work, corpus, compared, analyzer, Trait.SENTENCES in traits, settings.jobs, scale
        )
        self.values[~present[:systems]] = np.nan
        if role is not None:
            counts = set(present[systems:].sum(axis=0).tolist())
            self.facts[f"{NOUNS[role]}s"] = count_text(counts)
            self._note_gaps(measures, NOUNS[role], present[:systems], empty)
        if Trait.SENTENCES in traits:
            self.facts |= settings.sentence_facts(corpus.presplit)

    def give_warnings(self) -> None:
        for message, examples in self.warnings.items():
            if examples:
                names = [self.corpus.ids[at] for at in sorted(examples)]
                warn(message.format(examples=f"example {some_of(names)}"))

    def _rule(self, measure: Formula, role: Role | None) -> str:
        rule = self.settings.multi_ref if role == "ref" else "pool"
        if Trait.MERGED in measure.traits:
            return "pool"
        return "mean" if Trait.LETTERS in measure.traits and rule == "pool" else rule

    def _read_tables(self) -> Background:
        settings, analyzer, found = self.settings, self.analyzer, Background()
        if settings.document_frequencies:
            table = read_word_table(settings.document_frequencies, whole=True, with_documents=True)
            found = found._replace(idf=backgrounds.idf_of_frequencies(table, analyzer))
            self.facts["document_frequencies"] = table.entry
        if settings.idf_table:
            table = read_word_table(settings.idf_table, whole=False, with_documents=True)
            found = found._replace(idf=backgrounds.idf_as_given(table, analyzer))
            self.facts["idf_table"] = table.entry
        if settings.word_counts:
            table = read_word_table(settings.word_counts, whole=True, with_documents=False)
            counts, tokens = backgrounds.word_counts(table, analyzer, settings.preset == "simetrix")
            found = found._replace(counts=counts, tokens=tokens)
            self.facts["word_counts"] = table.entry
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
                values = self.values[:, :, self.settings.measures.index(measure)]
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
            systems={name: cut_to_limit(it, analysis) for name, it in corpus.systems.items()},
            references=[cut_to_limit(it, analysis) for it in corpus.references],
        )
    if settings.preset == "simetrix" and analysis.tokenizer == "rouge155":
        corpus = corpus._replace(
            systems={name: with_empty_words(it) for name, it in corpus.systems.items()},
            references=list(map(with_empty_words, corpus.references)),
            sources=list(map(with_empty_words, corpus.sources)),
        )
    return corpus


def _over_targets(values: Floats, rule: str, measure: Formula) -> Floats:
    """[system, example], leaving out the targets against which there is no value."""
    if len(values) == 1:
        return np.asarray(values[0])
    if rule == "best" and measure.better != "neither":
        return np.asarray((np.fmin if measure.better == "lower" else np.fmax).reduce(values))
    return known_mean(values, axis=0)
