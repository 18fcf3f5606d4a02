"""ROUGE scores of a corpus."""

from functools import partial

import numpy as np

from rougekit.corpus import Corpus
from rougekit.errors import RougekitError, some_of, warn
from rougekit.kernels.combine import scores_of_totals
from rougekit.measures.rouge.engine import Recount, Rules, score_corpus
from rougekit.measures.rouge.settings import ScoreSettings
from rougekit.resampling import Floats
from rougekit.scores import Pooling, Scores
from rougekit.signature import count_text
from rougekit.text.tokenizers import ASCII_TOKENIZERS


def rouge_scores(corpus: Corpus, settings: ScoreSettings, recount: Recount | None = None) -> Scores:
    if not corpus.references:
        raise RougekitError("ROUGE needs references; give them with --ref, or references=")
    rules, pooled = settings.rules._replace(recount=recount), settings.average == "corpus"
    results = score_corpus(corpus, settings.analysis, rules, settings.jobs, keep_counts=pooled)
    if results.empty_references:
        examples = dict.fromkeys(corpus.ids[example] for example, _ in results.empty_references)
        warn(empty_reference_message(f"example {some_of(list(examples))}", settings))
    shape = len(corpus.systems), len(corpus.ids), 3 * len(rules.measures)
    pooling = None
    if pooled:
        pooling = Pooling(np.frombuffer(results.counts).reshape(shape), partial(_pooled, rules))
    facts = {"references": count_text(results.reference_counts)}
    facts |= settings.sentence_facts(corpus.presplit)
    return Scores(
        systems=list(corpus.systems),
        examples=corpus.ids,
        columns=[column for measure in rules.measures for column in measure.columns],
        values=np.frombuffer(results.scores).reshape(shape),
        signature=settings.sign(**facts),
        bootstrap=settings.bootstrap,
        pooling=pooling,
        jobs=settings.jobs,
    )


def empty_reference_message(place: str, settings: ScoreSettings) -> str:
    message = f"a reference has no words, so it scores 0: {place}"
    if settings.analysis.tokenizer in ASCII_TOKENIZERS:
        message += ". This preset sees only a-z and 0-9; for other scripts add --tokenizer unicode"
    return message


def _pooled(rules: Rules, totals: Floats) -> Floats:
    # ROUGE-1.5.5 does not undo ROUGE-W's weighting when it pools examples.
    weights = [0.0 if rules.rouge155 else measure.weight for measure in rules.measures]
    flat = np.ascontiguousarray(totals).reshape(-1).data
    scores = scores_of_totals(flat, weights, rules.alpha)  # type: ignore[arg-type]
    return np.array(scores).reshape(totals.shape)
