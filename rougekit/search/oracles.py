"""The extract that scores best against the references. ROUGE-N has a kernel of its own."""

from itertools import chain
from string import ascii_letters, digits

from rougekit import limits
from rougekit.corpus import Corpus
from rougekit.errors import RougekitError
from rougekit.kernels.lines import only_kept
from rougekit.kernels.oracle import OracleSearch
from rougekit.search.extracts import BaselineSettings, Budget, Extract, extract_of
from rougekit.search.oracle_lengths import check_count, costs_in
from rougekit.text.analysis import Analysis
from rougekit.text.sentence_blocks import SentenceBlock, map_sentences, sentence_analyzer

_PRESUMM_KEEPS = bytes(chr(byte) in f"{ascii_letters}{digits} \t\xff" for byte in range(256))


def oracle_extracts(corpus: Corpus, settings: BaselineSettings) -> tuple[list[Extract], list[str]]:
    """And what their measures use, for the signature."""
    if settings.preset == "presumm":
        if not corpus.references or max(corpus.counts_of(corpus.references)) > 1:
            raise RougekitError("PreSumm's oracle needs one reference for each example; see --ref")
        return _by_kernel(corpus, settings, [(1, 0.5), (2, 0.5)], None), []
    from rougekit.search.oracle_candidates import best_candidates  # these import numpy
    from rougekit.search.oracle_goals import goal_named

    goals = [goal_named(name, corpus, settings) for name in settings.metric]
    uses = [used for goal in goals for used in goal.family.uses(corpus.presplit)]
    parts = list(filter(None, (goal.as_f_score(len(corpus.references)) for goal in goals)))
    analysis, *others = {goal.family.analysis for goal in goals}
    if len(parts) == len(goals) and not others and _is_never_cut(settings.budget, analysis):
        return _by_kernel(corpus, settings, parts, analysis), uses
    extracts, used = best_candidates(corpus, settings, goals)
    return extracts, [*uses, *used]


def _is_never_cut(budget: Budget, analysis: Analysis) -> bool:
    """Whether every extract is within the limit at which the measures cut summaries."""
    cuts = {"words": analysis.word_limit, "bytes": analysis.byte_limit}
    return not any(cuts.values()) or budget.size <= cuts.get(budget.unit, 0)


def _by_kernel(
    corpus: Corpus,
    settings: BaselineSettings,
    parts: list[tuple[int, float]],
    analysis: Analysis | None,
) -> list[Extract]:
    """With no `analysis`, the words and the score are PreSumm's."""
    analyzer = sentence_analyzer(analysis or Analysis("verbatim"))
    budget, sources, references = settings.budget, len(corpus.sources), len(corpus.references)

    def work(block: SentenceBlock) -> list[Extract]:
        costs, examples = costs_in(block, corpus, budget), range(block.start, block.stop)
        spans = [block.span(example, 0, sources) for example in examples]
        for example, span in zip(examples, spans, strict=True) if settings.exact else ():
            own = costs[span.start : span.stop]
            check_count(own, budget, limits.ORACLE_EXTRACTS, corpus.ids[example])
        packed = block.packed if analysis else only_kept(block.packed, _PRESUMM_KEEPS)
        batch = analyzer.analyze_packed(packed, by_sentence=False)
        search = OracleSearch(
            batch.cells, batch.terms, block.firsts, sources, references, parts, not analysis
        )
        chosen = search.choose(costs, budget.size + budget.gap, settings.exact)
        return list(map(extract_of, chosen, map(block.written, spans)))

    of_references = (analysis or settings.analysis)._replace(find_sentences=False)
    blocks = map_sentences(
        work, corpus, corpus.references, settings.analysis, settings.jobs, of_references
    )
    return list(chain(*blocks))
