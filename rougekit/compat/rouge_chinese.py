"""A stand-in for the package rouge-chinese 1.0.3, over the preset of that name."""

from rougekit.compat import rouge

__all__ = ["FilesRouge", "Rouge", "__version__"]
__version__ = "1.0.3"


class Rouge(rouge.Rouge):
    """It takes texts with spaces between their words."""

    PRESET = "rouge-chinese"


class FilesRouge(rouge.FilesRouge):
    SCORER = Rouge
