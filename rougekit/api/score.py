"""`score`, and the functions that are short ways into it."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Literal, ParamSpec, TypeVar

from rougekit.api.intake import take_in
from rougekit.corpus import Hypotheses, TextGroups
from rougekit.errors import RougekitError
from rougekit.files import FilePath
from rougekit.measures.contract import Rule
from rougekit.measures.request import Metrics
from rougekit.scores import Scores
from rougekit.text.own_tokenizer import Tokenize

if TYPE_CHECKING:
    from rougekit.measures.verdicts import VerdictTable

Keywords = ParamSpec("Keywords")
Given = TypeVar("Given")


def score(
    corpus: Any = None,
    *,
    hypotheses: Hypotheses | None = None,
    references: TextGroups | None = None,
    sources: TextGroups | None = None,
    ids: Iterable[object] | None = None,
    metrics: Metrics | None = None,
    lang: FilePath | None = None,
    stem: bool | None = None,
    stopwords: bool | None = None,
    stemmer: str | None = None,
    stoplist: FilePath | Iterable[str] | None = None,
    tokenizer: str | Tokenize | None = None,
    sentence_sep: str | None = None,
    word_limit: int | None = None,
    byte_limit: int | None = None,
    keep_reasoning: bool | None = None,
    word_rules: Literal[1, 2] | None = None,
    multi_ref: Rule | None = None,
    resamples: int | None = None,
    confidence: float | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    signature: str | None = None,
    **options: Any,
) -> Scores:
    """Score summaries by any measures, as `rougekit score` does.

    Give a corpus from `rougekit.read`, a table with `hyp=` and `ref=` for its columns, or the
    texts: `hypotheses` is a list, or a dict of lists by system, and each entry of `references` or
    `sources` is a string or a list of strings. None leaves an option at each measure's default.
    The other keywords are inputs such as `units=`, and the measures' own options.
    """
    given = dict(locals())
    return take_in(given.pop("corpus"), given.pop("options") | given).evaluated().scores


def with_keywords_of(
    model: Callable[Keywords, Any],
) -> Callable[[Callable[..., Given]], Callable[Keywords, Given]]:
    """Show editors, type checkers and help() the keywords that a function hands on."""

    def decorate(function: Callable[..., Given]) -> Callable[Keywords, Given]:
        function.__wrapped__ = model  # type: ignore[attr-defined]
        return function

    return decorate


@with_keywords_of(score)
def verdicts(corpus: Any = None, **arguments: Any) -> "VerdictTable":
    """The verdict on each unit, claim or question, as `rougekit score --verdicts` lists them.

    It takes what `score` takes. The result has `verdicts()`, `scores()` and `to_pandas()`.
    """
    from rougekit.measures.verdicts import VerdictTable

    evaluated = take_in(corpus, arguments).evaluated()
    if not evaluated.details:
        raise RougekitError("none of these measures gives verdicts; name one such as faithfulness")
    return VerdictTable(evaluated.scores, evaluated.details)


@with_keywords_of(score)
def divergence(corpus: Any = None, **arguments: Any) -> Scores:
    """`score`, with the defaults of `rougekit divergence`: js and kl, or a preset's measures.

    `simetrix_config=` implies that preset, and the other options override it.
    """
    from rougekit.measures.divergence.family import as_its_command

    if configuration := arguments.pop("simetrix_config", None):
        from rougekit.io.simetrix import read_configuration

        given = {name: value for name, value in arguments.items() if value is not None}
        configured = read_configuration(configuration, given.get("stem"), given.get("stopwords"))
        arguments = {"preset": "simetrix"} | configured | given
    return take_in(corpus, *as_its_command(arguments)).evaluated().scores
