"""What is done to packed texts before they are scanned."""

from rougekit.kernels.peek import has_any, has_tags
from rougekit.packed import END
from rougekit.text.analysis import Analysis
from rougekit.text.reasoning import NOTHING, Dropped, without_reasoning
from rougekit.text.sentences import with_breaks
from rougekit.text.spelling import composed
from rougekit.text.tokenizers import EXACT_TOKENIZERS

# The first bytes of loose accents, of Arabic's hamza and of Korean's jamo. Sentences can depend
# on how these are written, by way of initials and abbreviations.
_DECOMPOSED = b"\xcc\xcd\xd9\xe1"


def prepared(packed: bytes, analysis: Analysis, by_sentence: bool = True) -> bytes:
    """Without reasoning and markers, and if `by_sentence`, with a line for each sentence."""
    if analysis.sentence_tool:
        from rougekit.text.tool_sentences import with_breaks_by

        packed = with_breaks_by(analysis.sentence_tool, packed)
    if analysis.separator:
        packed = _separated(packed, analysis.separator)
    if analysis.drop_reasoning and has_tags(packed):
        packed = without_reasoning(packed)[0]
    if by_sentence and _needs_composing(packed, analysis):
        texts = (text.decode("utf-8", "surrogateescape") for text in packed.split(END))
        packed = END.join(composed(text).encode("utf-8", "surrogateescape") for text in texts)
    return with_breaks(packed, analysis, by_sentence)


def dropped_from(packed: bytes, analysis: Analysis) -> Dropped:
    """What `prepared` leaves out."""
    if not (analysis.drop_reasoning and has_tags(packed)):
        return NOTHING
    if analysis.separator:
        packed = _separated(packed, analysis.separator)
    return without_reasoning(packed)[1]


def _separated(packed: bytes, separator: str) -> bytes:
    return packed.replace(separator.encode("utf-8", "replace"), b"\n")


def _needs_composing(packed: bytes, analysis: Analysis) -> bool:
    """Each word is composed anyway. This is for the steps that come before words."""
    if analysis.word_rules == 1 or analysis.tokenizer in EXACT_TOKENIZERS:
        return False
    if analysis.byte_limit or analysis.own_tokenizer:
        return True
    return analysis.find_sentences and has_any(packed, _DECOMPOSED)
