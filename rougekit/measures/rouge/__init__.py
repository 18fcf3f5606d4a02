"""ROUGE: one engine behind the Perl flags, the score command and the Python API."""
