"""The options that `consensus`, `dedupe` and `nearest` share."""

from rougekit.cli.inputs import reading_options
from rougekit.cli.measuring import own_options, sampling_options, word_options
from rougekit.cli.options import OptionSet, options_of, signature_option
from rougekit.measures.rouge.family import Rouge
from rougekit.search.metric_options import MetricOptions

list_options = reading_options.less("list_format", "shared_only")


def search_options(own: type[MetricOptions]) -> OptionSet:
    return (
        options_of(own, "Measure")
        + own_options(Rouge, "Measure").only("preset", "alpha")
        + word_options()
        + sampling_options.only("jobs")
        + signature_option
    )
