"""Stand-ins for other ROUGE packages, and what training loops call."""

import os

from rougekit.compat.importing import install as install

EVALUATE_METRIC = os.path.join(os.path.dirname(__file__), "evaluate_metric.py")
"""The path to give to `evaluate.load`"""
