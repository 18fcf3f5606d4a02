"""Questions are made from one text, and a model answers them from another.

QAEval (Deutsch et al. 2021) asks about a reference and reads the summary. QAGS (Wang et al. 2020)
and FEQA (Durmus et al. 2020) ask about the summary and read the source.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from rougekit.corpus import Corpus
from rougekit.errors import RougekitError, some_of, warn
from rougekit.measures.contract import HIGHER, Computed, Measure
from rougekit.measures.evidence import Comparer, states_nothing
from rougekit.measures.model_based.family import ModelFamily, with_progress
from rougekit.measures.model_based.questions import exact_match, questions_on, token_f1
from rougekit.measures.references import RULES_OVER_SCORES, over_references
from rougekit.measures.verdicts import Judged, Verdict, Verdicts, VerdictWords
from rougekit.models.batches import in_portions
from rougekit.models.reader import ReaderModel
from rougekit.options import option
from rougekit.resampling import Floats
from rougekit.text.analysis import as_it_is
from rougekit.text.classed_words import names_in
from rougekit.text.options import with_language
from rougekit.text.plain import PlainText

ENGLISH_MODEL = "deepset/tinyroberta-squad2"
_SUFFIXES = ("", ".exact", ".answered")
_HALF_ALIKE = 0.5
_WORDS = VerdictWords("Questions", "right", "missed", has_weights=False)

_VerdictsBySummary = dict[tuple[str, int], list[Verdicts]]


class _Quiz(NamedTuple):
    """Each text has a line for each sentence."""

    system: int
    example: int
    reference: int
    asked_about: str
    read: str


class _Question(NamedTuple):
    text: str
    expected: str
    evidence: str
    answer: str = ""


@dataclass(frozen=True, kw_only=True)
class QuestionAnswering(ModelFamily):
    """How well a summary answers questions on its reference, or the source those on it."""

    names = ("qaeval", "qags")

    qa_model: str | None = option(None, "The model, for these measures alone.", metavar="MODEL")

    def measures_named(self, name: str) -> Sequence[Measure]:
        name = "qags" if name.lower() == "qags" else "qaeval"
        columns = dict.fromkeys((name + suffix for suffix in _SUFFIXES), HIGHER)
        if name == "qags":
            return [Measure(name, columns, ("sources",))]
        return [Measure(name, columns, ("references",), RULES_OVER_SCORES)]

    @property
    def needs_sentences(self) -> bool:
        return True

    def english_rules(self) -> str | None:
        return self.measures[0].name

    def check(self, corpus: Corpus) -> None:
        if not self.is_english:
            name = self.measures[0].name
            other = "faithfulness" if name == "qags" else "pyramid.auto"
            raise RougekitError(f"{name} can ask only in English; {other} takes any language")
        super().check(corpus)

    def compute(self, corpus: Corpus) -> Computed:
        name = self.named_model or ENGLISH_MODEL
        reader = self.loaded("reader", partial(ReaderModel, name, **self.loading))
        for measure in self.measures:
            self.check_readable(reader, corpus, getattr(corpus, measure.needs[0]))
        verdicts: _VerdictsBySummary = defaultdict(list)
        values = [self._values(measure, corpus, reader, verdicts) for measure in self.measures]
        details = Judged(lambda system, example: verdicts.get((system, example), []))
        return Computed(np.concatenate(values, axis=2), reader.uses, details=details)

    def _values(
        self, measure: Measure, corpus: Corpus, reader: ReaderModel, verdicts: _VerdictsBySummary
    ) -> Floats:
        """[system, example, column]. It adds to `verdicts`."""
        is_qags, systems = measure.name == "qags", list(corpus.systems)
        shape = 1 if is_qags else len(corpus.references), len(systems), len(corpus.ids)
        values = np.full((*shape, len(_SUFFIXES)), np.nan)
        oddities: dict[str, dict[str, None]] = defaultdict(dict)  # the examples that have each
        quizzes = _quizzes(measure.name, corpus, PlainText(corpus, self.analysis))
        for block in in_portions(quizzes, lambda quiz: len(quiz.asked_about) + len(quiz.read)):
            for quiz, questions in zip(block, _answered(block, corpus, reader), strict=True):
                at, example = (quiz.reference, quiz.system, quiz.example), corpus.ids[quiz.example]
                if is_qags and not quiz.read:
                    oddities["with no source there is no qags"][example] = None
                elif questions:
                    values[at] = np.mean(list(map(_scores, questions)), axis=0)
                    judge = "qags" if is_qags else f"qaeval on reference {quiz.reference + 1}"
                    shown = [_verdict(one, "source" if is_qags else "summary") for one in questions]
                    own = verdicts[systems[quiz.system], quiz.example]
                    own.append(Verdicts(judge, shown, _WORDS))
                elif is_qags:  # with no score, a system would gain by writing nonsense
                    values[at] = 0
                    oddities["a summary gives no question, so its qags is 0"][example] = None
                else:
                    oddities["a reference gives no question, so qaeval skips it"][example] = None
        for oddity, examples in oddities.items():
            warn(f"{oddity}: example {some_of(list(examples))}")
        return over_references(values, "mean" if is_qags else self.rule(measure))


def _quizzes(measure: str, corpus: Corpus, plain: PlainText) -> Iterator[_Quiz]:
    for example in with_progress(range(len(corpus.ids)), len(corpus.ids), measure):
        texts = enumerate(column[example] for column in corpus.systems.values())
        summaries = {at: "\n".join(plain.sentences(text)) for at, text in texts if text is not None}
        if measure == "qags":
            sources = map(plain.source_sentences, corpus.sources_of(example))
            source = "\n".join(sentence for sentences in sources for sentence in sentences)
            yield from (_Quiz(at, example, 0, summaries[at], source) for at in summaries)
            continue
        for number, text in enumerate(corpus.references_of(example)):
            reference = "\n".join(plain.sentences(text))
            yield from (_Quiz(at, example, number, reference, summaries[at]) for at in summaries)


def _answered(quizzes: list[_Quiz], corpus: Corpus, reader: ReaderModel) -> list[list[_Question]]:
    """A question stays only if its own sentence gives its answer back.

    That answer is the one expected, so that a copy of the sentence is always right.
    """
    drafts = list(_drafts(quizzes, corpus))
    given_back = reader.answers([(question.text, sentence) for _, sentence, question in drafts])
    kept = [
        (quiz, question._replace(expected=answer))
        for (quiz, _, question), answer in zip(drafts, given_back, strict=True)
        if token_f1(answer, question.expected) >= _HALF_ALIKE
    ]
    answers = reader.answers([(question.text, question.evidence) for _, question in kept])
    by_quiz: list[list[_Question]] = [[] for _ in quizzes]
    for (quiz, question), answer in zip(kept, answers, strict=True):
        by_quiz[quiz].append(question._replace(answer=answer))
    return by_quiz


def _drafts(quizzes: list[_Quiz], corpus: Corpus) -> Iterator[tuple[int, str, _Question]]:
    """Each question after the number of its quiz, and the sentence that it was made from."""
    pairs = Corpus(
        [corpus.ids[quiz.example] for quiz in quizzes],
        {"asked about": [quiz.asked_about for quiz in quizzes]},
        sources=[[quiz.read for quiz in quizzes]],
    )
    analysis = with_language(as_it_is("unicode"), "en", None, stem=True, stopwords=True)
    for number, example in enumerate(Comparer(pairs, analysis).compared(0, len(quizzes))):
        text_at, names = example.sentences.text, names_in(quizzes[number].asked_about.split("\n"))
        for compared in example.summaries[0]:
            sentence = text_at(compared.sentence)
            evidence = " ".join(map(text_at, sorted(compared.evidence)))
            if compared.content_words and not states_nothing(sentence, compared.content_words):
                for question, phrase in questions_on(sentence, names):
                    yield number, sentence, _Question(question, phrase, evidence)


def _scores(question: _Question) -> tuple[float, bool, bool]:
    _, expected, _, answer = question
    return token_f1(answer, expected), exact_match(answer, expected), bool(answer)


def _verdict(question: _Question, read: str) -> Verdict:
    f1, is_exact, is_answered = _scores(question)
    note = f'the {read} answers "{question.answer}"' if is_answered else f"the {read} has no answer"
    text, evidence = f"{question.text} → {question.expected}", question.evidence or None
    return Verdict(text, 1, f1, f1 > _HALF_ALIKE, evidence, "" if is_exact else note)
