"""What was given to `explain` or `report`, before anything is scored."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rougekit.corpus import Corpus
from rougekit.errors import RougekitError, nearest, some_of
from rougekit.inputs.merging import aligned
from rougekit.inputs.score_tables import ScoreInput
from rougekit.io.formats import Reading
from rougekit.measures.rouge.settings import ScoreSettings
from rougekit.measures.scoring import compute_scores
from rougekit.pyramid.auto.settings import AutoPyramidSettings
from rougekit.pyramid.manual import Annotated
from rougekit.pyramid.settings import LiteSettings, PyramidSettings
from rougekit.views.evaluation import Evaluation, frame_of, marking
from rougekit.views.measured import Measured, by_annotations, by_labels, by_matcher


@dataclass(frozen=True)
class Evidence:
    corpus: Corpus | None
    settings: ScoreSettings
    columns: Sequence[str] = ()
    saved: Sequence[ScoreInput] = ()
    reading: Reading = field(default=Reading())
    matcher: AutoPyramidSettings | None = None
    annotated: Sequence[Annotated] = ()
    annotation_settings: PyramidSettings = field(default_factory=PyramidSettings)

    def narrowed(self, example: str | int | None) -> "Evidence":
        """One example alone, so that no other is scored."""
        corpus = self.corpus
        if corpus is None:
            raise RougekitError("there is no text to explain; give --hyp and --ref, or --pan")
        if self.settings.idf and len(corpus.ids) > 1:
            raise RougekitError("--idf needs all examples; save their scores, and give --scores")
        at = _position(corpus.ids, example)

        saved = aligned([frame_of(corpus), *self.saved], self.reading)[0][1:] if self.saved else []
        one = corpus.at([at])
        return replace(
            self,
            corpus=one,
            saved=[
                ScoreInput(name, replace(scores.at([at]), examples=one.ids))
                for name, scores, _ in saved
            ],
            annotated=[summary for summary in self.annotated if summary.topic == corpus.ids[at]],
        )

    def evaluated(self) -> Evaluation:
        corpus = self.corpus
        if corpus is not None and corpus.memo is None:
            corpus = corpus._replace(memo={})  # the marks are made on the tokens that were scored
        found = {} if corpus is None else self._measured(corpus)
        parts = [ScoreInput(name, it.scores) for name, it in found.items()]
        parts += self.saved
        judges = [it.judge for it in found.values() if it.judge]
        return Evaluation(corpus, marking(self.settings), parts, judges, self.columns, self.reading)

    def _measured(self, corpus: Corpus) -> dict[str, Measured]:
        found = {}
        if corpus.references or self.settings.model_measures:
            found["the measures"] = Measured(compute_scores(corpus, self.settings))
        if self.annotated:
            found["the annotations"] = by_annotations(self.annotated, self.annotation_settings)
        if corpus.labels:
            found["the labels"] = by_labels(corpus, LiteSettings())
        if self.matcher:
            found["the matcher"] = by_matcher(corpus, self.matcher)
        return found


def _position(ids: Sequence[str], example: str | int | None) -> int:
    if example is None and len(ids) == 1:
        return 0
    if example is not None and str(example) in ids:
        return ids.index(str(example))
    known = some_of(ids)
    if example is None:
        raise RougekitError(f"there are several examples; name one with --example: {known}")
    hint = "" if str(example).isdigit() else nearest(str(example), ids)
    raise RougekitError(f"there is no example {str(example)!r}.{hint} There are: {known}")
