"""Loops over bytes and integers, in Cython's pure Python mode.

Each module is compiled when the package is built, and runs interpreted where that was not
possible. So 64-bit arithmetic is masked by hand, which costs nothing once compiled.

The kernels share one layout for tokenized texts, a single array of `cells` that indexes itself:

- `cells[t]` to `cells[t + 1]` are the positions of text `t`'s sentences;
- for such a position `s`, `cells[s]` to `cells[s + 1]` are the positions of its tokens;
- a token is a term number. An absent text has no sentence; an empty one has one empty sentence.

A block of n examples holds the n texts of each system, then the n texts of each reference. Pair
`p` of a block with r references joins text `p // r` with its example's reference `p % r`.

A kernel that can run long counts its steps and calls `parallel.check_interrupt`. Its scratch space
is of no use once that has raised.
"""

from array import array
from typing import TypeAlias

IntArray: TypeAlias = "array[int]"
DoubleArray: TypeAlias = "array[float]"

# What the kernels' typed buffers are to the interpreter and to mypy
Ints: TypeAlias = IntArray
Longs: TypeAlias = IntArray
Bits: TypeAlias = IntArray
Doubles: TypeAlias = DoubleArray
Bytes: TypeAlias = bytearray
Data: TypeAlias = bytes
