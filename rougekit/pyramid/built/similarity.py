"""How alike two segments are: in meaning, by a model or by word vectors, and in wording."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rougekit.models.embeddings import SentenceEmbedder, multilingual_embedder
from rougekit.pyramid.auto.claims import ClaimReader
from rougekit.pyramid.built.settings import BuildSettings
from rougekit.text.analyzer import Analyzer
from rougekit.text.vectors import normalized, read_vectors

Matrix = NDArray[np.float32]
# A model's last digits depend on what else is in its batch. Without them, equal values are equal.
_DECIMALS = 5
_COMMON_WORDS = 2_000
_ROWS_AT_ONCE = 1_000


class Similarity:
    """`texts` must hold the words of all that is compared later: a file is read only once."""

    def __init__(self, settings: BuildSettings, texts: Iterable[str]) -> None:
        analysis = settings.analysis._replace(word_limit=0, byte_limit=0)
        self._stems, self._share = Analyzer(analysis), settings.lexical_share
        self._claims = ClaimReader(analysis) if settings.check_claims else None
        if settings.vectors is None:
            model = SentenceEmbedder(
                settings.model or multilingual_embedder(analysis.language),
                device=settings.device,
                allow_unknown=settings.allow_unknown,
                own_pooling=settings.own_pooling,
            )
            self._embed, self.uses = model.embed, model.uses
            model.check_readable(" ".join(self._stems.sentences(text)) for text in texts)
            return
        self._words = Analyzer(analysis._replace(stemmer=None))
        for text in texts:
            self._words.analyze([text], by_sentence=False)
        words = self._words.terms()
        rows, common, identity = read_vectors(settings.vectors, words, analysis, _COMMON_WORDS)
        self._vectors = normalized(rows)
        # Sums of word vectors all point much the same way, unless what they share is taken out.
        self._vectors[rows.any(axis=1)] -= normalized(common).sum(axis=0) / _COMMON_WORDS
        self._embed, self.uses = self._summed, [identity]

    def between(self, texts: Sequence[str], groups: Sequence[Sequence[str]]) -> Matrix:
        """[text, group]: the mean similarity of each text to the texts of each group."""
        distinct = list(dict.fromkeys([*texts, *(text for group in groups for text in group)]))
        places = {text: at for at, text in enumerate(distinct)}
        rows = [places[text] for text in texts]
        means = _sparse([[places[text] for text in group] for group in groups], len(distinct), 1)
        vectors = self._embed(distinct)
        stems = [sorted(set(terms)) for terms in _terms(self._stems, distinct)]
        bags = _sparse(stems, len(self._stems.vocabulary), 0.5)
        found: Matrix = vectors[rows] @ ((1 - self._share) * (means @ vectors)).T
        wordings = (self._share * (means @ bags)).T.tocsr()
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            some = slice(start, start + _ROWS_AT_ONCE)
            found[some] += (bags[rows[some]] @ wordings).toarray()
        return found.round(_DECIMALS, out=found)

    def drop_contradictions(
        self, found: Matrix, texts: Sequence[str], units: Sequence[str], threshold: float
    ) -> None:
        """Set `found[text, unit]` to 0 where it reaches the threshold but they contradict."""
        if self._claims is None:
            return
        claims = list(map(self._claims.read, units))
        has_denial = np.array([bool(claim.denied) for claim in claims], dtype=bool)
        has_number = np.array([bool(claim.numbers) for claim in claims], dtype=bool)
        for row, claim in zip(found, map(self._claims.read, texts), strict=True):
            may_differ = has_denial | bool(claim.denied) | (has_number & bool(claim.numbers))
            columns = np.flatnonzero(may_differ & (row >= threshold)).tolist()
            row[[column for column in columns if claim.contradicts(claims[column])]] = 0

    def _summed(self, texts: Sequence[str]) -> Matrix:
        known = len(self._vectors)  # a word limit may cut a word in two, and so make a new one
        words = [[term for term in terms if term < known] for terms in _terms(self._words, texts)]
        return normalized(_sparse(words, known, 0) @ self._vectors)


def _terms(analyzer: Analyzer, texts: Sequence[str]) -> list[Sequence[int]]:
    batch = analyzer.analyze(texts, by_sentence=False)
    return [batch.tokens(at) for at in range(len(texts))]


def _sparse(rows: Sequence[Sequence[int]], width: int, power: float) -> Any:
    """Each row has, in the columns that it lists, one over that power of their number."""
    from scipy.sparse import csr_array

    sizes = np.array([len(row) for row in rows], dtype=np.intp)
    columns = np.array([column for row in rows for column in row], dtype=np.intp)
    values = (np.repeat(sizes, sizes) ** -float(power)).astype(np.float32)
    return csr_array((values, columns, np.append(0, sizes.cumsum())), shape=(len(rows), width))
