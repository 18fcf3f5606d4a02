"""The subcommands. Each is the `command` of the module with its name, imported when called."""

COMMANDS = {
    "score": "Score summaries in any language, by ROUGE or any other measures.",
    "measures": "List the measures, or show one's columns and options.",
    "pyramid": "Score content by the pyramid method.",
    "divergence": "Compare summaries with their sources: Jensen-Shannon, KL and more.",
    "consensus": "Choose the candidate that agrees best with the others (minimum Bayes risk).",
    "dedupe": "Drop the lines or rows that are too like an earlier one.",
    "nearest": "Find each text's nearest in another list, as a test set's in a training set.",
    "baseline": "Extract summaries: lead, random, TextRank, LexRank, LSA, centroid or oracle.",
    "explain": "Show why one example scores as it does: matched words, LCS and units.",
    "report": "Write an HTML report with plots, examples and their marked summaries.",
    "compare": "Test whether one system is better than another, or rank many.",
    "correlate": "Correlate measures with people's scores or grades.",
    "agreement": "Measure how well raters or annotators agree: Krippendorff's alpha.",
    "run": "Run an experiment from a YAML file.",
    "convert": "Write any input as a ROUGE config with its files, or as JSON Lines.",
    "tokenize": "Show the tokens that a text becomes.",
    "languages": "List the languages, with their stemmers and stop lists.",
    "legacy-home": "Write a ROUGE home for pyrouge and its kin.",
    "completion": "Print the script for shell completion.",
}
