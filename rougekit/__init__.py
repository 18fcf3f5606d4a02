"""Evaluate summaries in any language. docs/api.md describes these names."""

from importlib import import_module

from rougekit.version import __version__ as __version__

TYPE_CHECKING = False  # importing typing would slow down every command
if TYPE_CHECKING:
    from rougekit.api.agreement import agreement as agreement
    from rougekit.api.baseline import baseline as baseline
    from rougekit.api.experiment import run as run
    from rougekit.api.pyramid import pyramid_annotate as pyramid_annotate
    from rougekit.api.pyramid import pyramid_auto as pyramid_auto
    from rougekit.api.pyramid import pyramid_build as pyramid_build
    from rougekit.api.pyramid import pyramid_describe as pyramid_describe
    from rougekit.api.pyramid import pyramid_match as pyramid_match
    from rougekit.api.pyramid import pyramid_score as pyramid_score
    from rougekit.api.score import divergence as divergence
    from rougekit.api.score import score as score
    from rougekit.api.score import verdicts as verdicts
    from rougekit.api.scorer import Scorer as Scorer
    from rougekit.api.search import Index as Index
    from rougekit.api.search import consensus as consensus
    from rougekit.api.search import dedupe as dedupe
    from rougekit.api.search import nearest as nearest
    from rougekit.api.search import pairwise as pairwise
    from rougekit.api.statistics import compare as compare
    from rougekit.api.statistics import correlate as correlate
    from rougekit.api.statistics import tabulate as tabulate
    from rougekit.api.views import explain as explain
    from rougekit.api.views import report as report
    from rougekit.corpus import Corpus as Corpus
    from rougekit.errors import RougekitError as RougekitError
    from rougekit.errors import RougekitWarning as RougekitWarning
    from rougekit.inputs.corpora import read as read
    from rougekit.inputs.saved_scores import read_scores as read_scores
    from rougekit.io.simetrix import read_mappings as read_mappings
    from rougekit.measures.contract import Computed as Computed
    from rougekit.measures.contract import Family as Family
    from rougekit.measures.contract import Measure as Measure
    from rougekit.measures.custom import measure as measure
    from rougekit.options import option as option
    from rougekit.pyramid.files.reading import read_annotation as read_annotation
    from rougekit.pyramid.files.reading import read_pyramid as read_pyramid
    from rougekit.pyramid.files.writing import write_annotation as write_annotation
    from rougekit.pyramid.files.writing import write_pyramid as write_pyramid
    from rougekit.pyramid.types import Annotation as Annotation
    from rougekit.pyramid.types import Pyramid as Pyramid
    from rougekit.scores import Scores as Scores
    from rougekit.stats.comparison import Comparison as Comparison
    from rougekit.stats.correlation import Correlations as Correlations
    from rougekit.text.languages import Language as Language

_MODULES = {
    "Annotation": "pyramid.types",
    "Comparison": "stats.comparison",
    "Computed": "measures.contract",
    "Corpus": "corpus",
    "Correlations": "stats.correlation",
    "Family": "measures.contract",
    "Index": "api.search",
    "Language": "text.languages",
    "Measure": "measures.contract",
    "Pyramid": "pyramid.types",
    "RougekitError": "errors",
    "RougekitWarning": "errors",
    "Scorer": "api.scorer",
    "Scores": "scores",
    "agreement": "api.agreement",
    "baseline": "api.baseline",
    "compare": "api.statistics",
    "consensus": "api.search",
    "correlate": "api.statistics",
    "dedupe": "api.search",
    "divergence": "api.score",
    "explain": "api.views",
    "measure": "measures.custom",
    "nearest": "api.search",
    "option": "options",
    "pairwise": "api.search",
    "pyramid_annotate": "api.pyramid",
    "pyramid_auto": "api.pyramid",
    "pyramid_build": "api.pyramid",
    "pyramid_describe": "api.pyramid",
    "pyramid_match": "api.pyramid",
    "pyramid_score": "api.pyramid",
    "read": "inputs.corpora",
    "read_annotation": "pyramid.files.reading",
    "read_mappings": "io.simetrix",
    "read_pyramid": "pyramid.files.reading",
    "read_scores": "inputs.saved_scores",
    "report": "api.views",
    "run": "api.experiment",
    "score": "api.score",
    "tabulate": "api.statistics",
    "verdicts": "api.score",
    "write_annotation": "pyramid.files.writing",
    "write_pyramid": "pyramid.files.writing",
}
__all__ = list(_MODULES)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'rougekit' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"rougekit.{_MODULES[name]}"), name)
        return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
