"""What rougekit refuses, so that time and memory stay bounded. docs/limits.md gives the reasons."""

from rougekit.errors import RougekitError

# Every command
TEXT_BYTES = 16 * 2**20
FILE_BYTES = 8 * 2**30  # after decompression, for the formats that are read as a stream
WHOLE_FILE_BYTES = 256 * 2**20  # after decompression, for those that are read at once
WORKBOOK_BYTES = 2**30  # unpacked
EXPANSION = 200  # how many times its size a gzip file may stand for; prose gives about 3
ANY_EXPANSION_BYTES = 64 * 2**20  # up to here, any ratio will do
EXAMPLES = 10_000_000
REFERENCES = 1_000
NGRAM_ORDER = 100
RESAMPLES = 100_000
JOBS = 1_024

# score and Perl's flags: ROUGE
SUMMARY_TOKENS = 100_000
SENTENCE_TOKENS = 20_000  # for the measures that compare sentence by sentence
WEIGHTED_TOKENS = 20_000  # ROUGE-W fills a table cell for each two tokens
LCS_WEIGHTS = (0.1, 5.0)

# score: models and word vectors
COMPARED_TOKENS = 10_000  # the model-based measures hold a cosine for each two tokens
COMPARED_CHARACTERS = 200_000  # known before a model's tokenizer loads
VECTOR_SIZE = 16_384
BLANC_GAP = 100

# dedupe, nearest and Index
NEIGHBOURS = 1_000  # of each text; they are kept in order, by insertion
INDEXED_TOKENS = 10**9  # the kernels count in 32 bits

# divergence
EXAMPLE_ITEMS = 20_000_000  # for divergence: the words, or graph edges, of an example's texts
FRAGMENT_WORD_PAIRS = 5_000_000_000  # a summary's words times its source's
GRAPH_ORDER = 20  # and window
SMOOTHING = (1e-12, 1.0)
TOPIC_CUTOFF = 1_000_000
TABLE_WORDS = 5_000_000  # in a file of word counts or document frequencies
TABLE_NUMBER = 10**15

# pyramid: its files
PYRAMID_BYTES = 32 * 2**20
UNIT_WEIGHT = 10**9
LABEL_SEARCH_CHARACTERS = 10**9  # in one pyramid, for the parts that have no usable offset
HEADER_PATTERN_LENGTH = 1_000  # a pyramid file brings its own regular expression
HEADER_PATTERN_REPEATS = 100_000  # the product of its counted repeats
HEADER_PATTERN_SECONDS = 2

# pyramid auto
UNIT_TOKENS = 1_000  # each of a unit's words is compared with each sentence

# pyramid build and annotate
BUILT_REFERENCES = 100  # each weight is a pass over the segments
SEGMENTS = 10_000  # of one summary, or of the references of one pyramid

# baseline, and the measures of extracts
LSA_SENTENCES = 5_000  # of one text: the decomposition takes cubic time
GRAPH_SENTENCES = 10_000  # TextRank and LexRank hold a number for each two
ORACLE_EXTRACTS = 10**10  # that the exact oracle may have to try for one example, under ROUGE-N
SCORED_EXTRACTS = 10**6  # the same under other measures, which score each one in full

# agreement
RATIO_VALUES = 5_000  # distinct ones: the ratio level holds a distance for each two

# compare, correlate and run
SCORES = 250_000_000  # systems × examples × columns, in saved scores and in an experiment
LARGEST_SCORE = 1e100  # so that sums of squares stay finite
PAIRS = 20_000  # of systems or of measures, in one family of tests
VARIANTS = 1_000  # of the settings in an experiment

# explain and report
MARKED_TOKENS = 20_000  # explain and report keep a bit for each two tokens, to trace the LCS
REPORT_BYTES = 512 * 2**20  # of text, each counted once for each text that it is compared with


def check_range(name: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise RougekitError(f"{name} must be from {low:,} to {high:,}, not {value}")


def too_large(place: str, limit: int, remedy: str) -> RougekitError:
    return RougekitError(f"{place} is larger than the limit of {limit // 2**20:,} MiB; {remedy}")
