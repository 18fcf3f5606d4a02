"""Compiles the kernels. Everything else about the package is in pyproject.toml."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

CHECK_BOUNDS = os.environ.get("ROUGEKIT_BOUNDSCHECK") == "1"
# Perl's digits depend on each product being rounded before it is added: no fused multiply-add.
FLAGS = ["/fp:precise"] if sys.platform == "win32" else ["-O3", "-g0", "-ffp-contract=off"]
# Cython's support for typed buffers is two thirds of a kernel's C, so it is built once for all.
SUPPORT = "rougekit.kernels._cython_support"
CORES = min(8, os.cpu_count() or 1)


def build() -> None:
    sources = {SUPPORT: []} | {
        f"rougekit.kernels.{path.stem}": [path.as_posix()]
        for path in sorted(Path("rougekit/kernels").glob("[!_]*.py"))
    }
    kernels = cythonize(
        [Extension(name, files, extra_compile_args=FLAGS) for name, files in sources.items()],
        build_dir=f"build/{'checked' if CHECK_BOUNDS else 'cython'}",
        nthreads=CORES,
        shared_utility_qualified_name=SUPPORT,
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECK_BOUNDS,
            "initializedcheck": False,
            "wraparound": False,
            "cdivision": True,
            "cpow": True,
            "auto_pickle": False,
        },
    )
    for kernel in kernels:
        kernel.optional = True  # with no C compiler, the same files run interpreted

    # The word lists lie in data/, outside the package; pyproject.toml maps them into it.
    word_lists = [
        f"rougekit.data.{name}" for name in ("stopwords", "wordnet", "word_classes", "negations")
    ]
    setup(
        ext_modules=kernels,
        packages=find_packages(include=["rougekit*"]) + word_lists,
        options={"build_ext": {"parallel": CORES}},
    )


if __name__ == "__main__":  # Cython's worker processes may import this file
    build()
