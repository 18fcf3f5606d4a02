"""What `score` computes: any mix of ROUGE and model-based measures."""

from rougekit.corpus import Corpus
from rougekit.errors import warn
from rougekit.measures.rouge.scoring import rouge_scores
from rougekit.measures.rouge.settings import ScoreSettings
from rougekit.scores import Scores

_ONLY_FOR = {
    "model": "",
    "allow_unknown": "",
    "bertscore_model": "bertscore",
    "layer": "bertscore",
    "idf": "bertscore",
    "rescale": "bertscore",
    "moverscore_model": "moverscore",
    "moverscore_form": "moverscore",
    "own_pooling": "rougeWE",
    "rougewe_model": "rougeWE",
    "vectors": "rougeWE",
    "blanc_model": "blanc",
    "blanc_gap": "blanc",
    "blanc_sentences": "blanc",
}


def compute_scores(corpus: Corpus, settings: ScoreSettings) -> Scores:
    """The columns come in the order of `settings.metrics`."""
    for option, measure in _ONLY_FOR.items():
        is_used = any(name.startswith(measure) for name in settings.model_measures)
        is_given = getattr(settings, option) != getattr(ScoreSettings, option)
        if is_given and not (is_used or settings.rerun):
            wanted = measure or "a model-based measure"
            warn(f"--{option.replace('_', '-')} has no effect unless --metrics names {wanted}")
    settings = settings.suited_to(corpus)
    if not settings.model_measures:
        return rouge_scores(corpus, settings)
    from rougekit.measures.model_based.mixing import mixed_scores

    return mixed_scores(corpus, settings)
