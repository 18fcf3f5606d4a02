"""From the files and frames that a user names to a Corpus or to Scores."""
