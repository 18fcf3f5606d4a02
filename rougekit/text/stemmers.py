"""Stemmers by name: the Porter dialects of the kernel, and Snowball's algorithms."""

from collections.abc import Callable
from importlib import import_module

from rougekit.errors import RougekitError, nearest
from rougekit.text.wordlists import Exceptions, wordnet_exceptions
from rougekit.version import library_version

Stem = Callable[[bytes], bytes]

# Name: the dialect, and the fewest bytes in a word that is stemmed
PORTER_DIALECTS = {
    "rouge155": ("rouge155", 4),
    "rouge155-no-wordnet": ("rouge155", 4),
    "nltk": ("nltk", 4),
    "martin": ("martin", 3),
}
ENGLISH = "english-wordnet"
PREFIX = "prefix5"  # for a language that has no stemmer


def make_stemmer(name: str, exceptions: Exceptions | None = None, any_length: bool = False) -> Stem:
    """`exceptions` replaces the WordNet table of "rouge155". The result is for one thread."""
    from rougekit.kernels.porter import ByBaseForm, Porter

    if name in PORTER_DIALECTS:
        if exceptions is None:
            exceptions = wordnet_exceptions() if name == "rouge155" else ()
        dialect, shortest = PORTER_DIALECTS[name]
        return Porter(dialect, 0 if any_length else shortest, dict(exceptions)).stem
    if name == PREFIX:
        return lambda word: word if word.isdigit() else word.decode()[:5].encode()
    if name == ENGLISH:
        return ByBaseForm(make_stemmer("english"), dict(wordnet_exceptions())).stem
    if _is_in_pystemmer(name):
        import Stemmer

        compiled: Stem = Stemmer.Stemmer(name, 0).stemWord  # no cache: each word comes once
        return compiled
    # snowballstemmer.stemmer() defers to PyStemmer even for the algorithms that it lacks.
    module = import_module(f"snowballstemmer.{name}_stemmer")
    stemmer = getattr(module, name.title().replace("_", "") + "Stemmer")()
    return lambda word: stemmer.stemWord(word.decode()).encode()


def stemmer_library(name: str) -> str:
    if name == ENGLISH or _is_in_pystemmer(name):
        return library_version("Stemmer", "PyStemmer")
    return library_version("snowballstemmer")


def stemmer_names() -> list[str]:
    import pkgutil

    import snowballstemmer

    modules = [module.name for module in pkgutil.iter_modules(snowballstemmer.__path__)]
    snowball = [name.removesuffix("_stemmer") for name in modules if name.endswith("_stemmer")]
    return [ENGLISH, PREFIX, *PORTER_DIALECTS, *snowball]


def has_stemmer(name: str) -> bool:
    return (
        name in (ENGLISH, PREFIX, *PORTER_DIALECTS)
        or _is_in_pystemmer(name)
        or name in stemmer_names()
    )


def check_stemmer(name: str) -> None:
    if not has_stemmer(name):
        known = stemmer_names()
        raise RougekitError(
            f"there is no stemmer {name!r}.{nearest(name, known)} Known: {', '.join(known)}"
        )


def _is_in_pystemmer(name: str) -> bool:
    import Stemmer

    return name in Stemmer.algorithms()
