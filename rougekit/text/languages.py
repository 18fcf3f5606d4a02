"""Language plugins: built in, in a YAML file, or behind an entry point."""

import os
import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from rougekit.errors import RougekitError, nearest
from rougekit.files import extension, read_text
from rougekit.text.stemmers import ENGLISH, check_stemmer, has_stemmer
from rougekit.text.tokenizers import check_tokenizer
from rougekit.text.wordlists import has_stop_list, stop_list_path

if TYPE_CHECKING:
    from rougekit.yamlfile import Fields

ENTRY_POINTS = "rougekit.languages"

# A language's name, its ISO 639-1 code, then its other codes
_KNOWN = """
    Arabic ar ara, Armenian hy hye arm, Azerbaijani az aze, Basque eu eus baq, Bengali bn ben,
    Bulgarian bg bul, Burmese my mya bur, Catalan ca cat, Chinese zh zho chi cmn, Czech cs ces cze,
    Danish da dan, Dutch nl nld dut, English en eng, Esperanto eo epo, Estonian et est,
    Finnish fi fin, French fr fra fre, Galician gl glg, German de deu ger, Greek el ell gre,
    Hebrew he heb iw, Hindi hi hin, Hungarian hu hun, Indonesian id ind, Irish ga gle,
    Italian it ita, Japanese ja jpn, Khmer km khm, Korean ko kor, Lao lo lao, Latvian lv lav,
    Lithuanian lt lit, Nepali ne nep, Norwegian no nor nb nob nn nno, Persian fa fas per,
    Polish pl pol, Portuguese pt por, Romanian ro ron rum, Russian ru rus, Serbian sr srp,
    Sesotho st sot, Sorani ckb, Spanish es spa, Swahili sw swa, Swedish sv swe, Tamil ta tam,
    Thai th tha, Turkish tr tur, Ukrainian uk ukr, Urdu ur urd, Vietnamese vi vie, Yiddish yi yid
"""
_ALIASES = [entry.split() for entry in _KNOWN.split(",")]
# The ISO 639-1 code, or else the macrolanguage's, for the ISO 639-3 codes of individual languages
_STANDING_FOR = """
    ar arb aao abh abv acm acq acw acx acy adf aeb aec afb ajp apc apd arq ars ary arz auz avl ayh
    ayl ayn ayp pga shu ssh, az azj azb, et ekk vro, fa pes prs, lv lvs ltg, ne npi dty, sw swh swc,
    yi ydd yih, zh cdo cjy cnp cpx csp czh czo gan hak hsn lzh mnp nan wuu yue,
    af afr, ak aka, am amh, as asm, ay aym ayr, ba bak, be bel, bm bam, bo bod, bs bos, cy cym,
    dz dzo, ee ewe, ff ful fuv, fj fij, fo fao, gd gla, gn grn gug, gu guj, ha hau, hr hrv, ht hat,
    ig ibo, is isl, jv jav, ka kat, kg kon, ki kik, kk kaz, kn kan, kr kau knc, ks kas, ku kur kmr,
    ky kir, la lat, lb ltz, lg lug, li lim, ln lin, mg mlg plt, mi mri, mk mkd, ml mal, mn mon khk,
    mr mar, ms msa zsm, mt mlt, ny nya, oc oci, om orm gaz, or ori ory, pa pan, ps pus pbt,
    qu que quy, rn run, rw kin, sa san, sc srd, sd snd, sg sag, si sin, sk slk, sl slv, sm smo,
    sn sna, so som, sq sqi als, ss ssw, su sun, te tel, tg tgk, ti tir, tk tuk, tl tgl, tn tsn,
    ts tso, tt tat, tw twi, ug uig, uz uzb uzn, wo wol, xh xho, yo yor, zu zul
"""
_DOTLESS_I = {"I": "ı"}
_PARTICULARS: dict[str, dict[str, Any]] = {
    "en": {"stemmer": ENGLISH},
    "ja": {"tokenizer": "icu"},  # its stop list holds words, not characters
    "tr": {"letters": _DOTLESS_I},
    "az": {"letters": _DOTLESS_I},
}


class Language(NamedTuple):
    code: str
    name: str
    tokenizer: str = "unicode"
    stemmer: str | None = None
    stopwords: str | Iterable[str] | None = None
    """The words, a file of them, or the code of a built-in list"""
    letters: Mapping[str, str] = {}
    """Characters to replace before case is folded"""
    word_classes: str | Mapping[str, Iterable[str]] | None = None
    """The words of each class, a file of them, or a built-in language's code: by default `code`"""


def find_language(wanted: str, word_rules: int = 2) -> Language:
    """By ISO or FLORES code, English name or YAML file. Any code gives at least Unicode words.

    Under the first `word_rules`, an individual language does not stand for its macrolanguage.
    """
    if extension(wanted) in ("yaml", "yml"):
        return _from_yaml(wanted)
    key = wanted.strip().lower()
    code = re.split("[-_]", key)[0]
    for name, *codes in _ALIASES:
        if key == name.lower() or code in codes:
            return _built_in(name, codes[0])
    for language in _plugged_in():
        if key in (language.code.lower(), language.name.lower()):
            return language
    for short, *codes in map(str.split, _STANDING_FOR.split(",")):
        if code in codes and word_rules > 1:
            return find_language(short)
    if re.fullmatch("[a-z]{2,3}", code):
        return Language(code, code)
    raise RougekitError(
        f"there is no language {wanted!r}.{nearest(wanted, [entry[0] for entry in _ALIASES])}"
        " Give an ISO code, a YAML file, or a name that `rougekit languages` lists"
    )


def built_in_languages() -> list[Language]:
    return [_built_in(name, code) for name, code, *_ in _ALIASES]


def is_built_in(code: str) -> bool:
    return any(code == entry[1] for entry in _ALIASES)


def all_languages() -> list[Language]:
    return built_in_languages() + _plugged_in()


def read_stop_list(source: str | Iterable[str]) -> frozenset[str]:
    """A file has its words apart by white space, commas or semicolons; # and | begin comments."""
    if not isinstance(source, str):
        return frozenset(source)
    built_in = has_stop_list(source) and not os.path.isfile(source)
    text = read_text(stop_list_path(source) if built_in else source)
    words = frozenset(re.findall(r"[^\s,;]+", re.sub("[#|].*", "", text)))
    if not words:
        raise RougekitError(f"{source} holds no stopword; put one word on each line")
    return frozenset(word.strip('"') or word for word in words)


def _built_in(name: str, code: str) -> Language:
    language = Language(
        code, name, stemmer=name.lower(), stopwords=code if has_stop_list(code) else None
    )
    return language._replace(**_PARTICULARS.get(code, {}))


def stemmer_of(language: Language) -> str | None:
    """Which algorithms there are depends on the installed Snowball, and asking takes time."""
    return language.stemmer if language.stemmer and has_stemmer(language.stemmer) else None


def _plugged_in() -> list[Language]:
    from importlib.metadata import entry_points

    languages = []
    for entry in entry_points(group=ENTRY_POINTS):
        language = entry.load()
        if not isinstance(language, Language):
            raise RougekitError(f"the entry point {entry.value} must be a rougekit.Language")
        languages.append(language)
    return languages


def _from_yaml(path: str) -> Language:
    from rougekit.yamlfile import read_yaml

    fields = read_yaml(path)
    fields.check_keys(Language._fields)
    texts = {key: fields.text(key) for key in ("code", "name", "tokenizer", "stemmer")}
    code = texts["code"]
    if code is None:
        raise RougekitError(f"{path}: the key 'code' is missing; add a line such as 'code: sw'")
    with fields.at("tokenizer"):
        check_tokenizer(texts["tokenizer"] or "unicode")
    with fields.at("stemmer"):
        check_stemmer(texts["stemmer"] or "rouge155")
    stopwords = fields.get("stopwords")
    with fields.at("stopwords"):
        if isinstance(stopwords, str) and not has_stop_list(stopwords):
            stopwords = os.path.join(os.path.dirname(path), stopwords)
        elif stopwords is not None and not all(isinstance(word, str) for word in stopwords):
            raise RougekitError("stopwords must be a file's name or a list of words")
    letters = fields.get("letters") or {}
    with fields.at("letters"):
        if not isinstance(letters, dict) or not all(
            len(old) == 1 and isinstance(new, str) for old, new in letters.items()
        ):
            raise RougekitError("letters must map single characters to their replacements")
    return Language(
        code,
        texts["name"] or code,
        texts["tokenizer"] or "unicode",
        texts["stemmer"],
        stopwords,
        dict(letters),
        _word_classes_in(fields),
    )


def _word_classes_in(fields: "Fields") -> str | dict[str, list[str]] | None:
    from rougekit.text.word_classes import checked_row, has_word_classes
    from rougekit.yamlfile import Fields

    source = fields.get("word_classes")
    if isinstance(source, str) and not has_word_classes(source):
        return os.path.join(os.path.dirname(fields.path), source)
    if source is None or isinstance(source, str):
        return source
    if not isinstance(source, Fields):
        raise RougekitError(
            f"{fields.place('word_classes')}: word_classes must be a file's name, or lines such"
            " as 'verb: [is, was]'"
        )
    rows = []
    for name, words in source.items():
        with source.at(name):
            rows.append(checked_row(name, words))
    return dict(rows)
