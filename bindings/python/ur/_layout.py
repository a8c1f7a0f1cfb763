"""The shape and the items of an array, as a caller writes them."""

import operator
import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray


def _length(length: Any) -> int:
    if isinstance(length, float | np.floating) and length.is_integer():
        warnings.warn(f"write the length {length} as an integer", DeprecationWarning, stacklevel=4)
        return int(length)
    if isinstance(length, bool) or not hasattr(length, "__index__"):
        raise TypeError(f"a shape is made of integers, not of {length!r}")
    return operator.index(length)


def shape_and_dtype(shape: Any, dtype: DTypeLike) -> tuple[tuple[int, ...], np.dtype[Any]]:
    """As `numpy.empty` takes them: a type that is itself an array adds its axes to the shape."""
    if isinstance(shape, str | bytes | set | frozenset | dict):
        raise TypeError(f"a shape is an integer or a sequence of them, not {shape!r}")
    items = np.dtype(dtype)
    lengths = (*map(_length, shape if np.iterable(shape) else [shape]), *items.shape)
    is_unsized = items.itemsize == 0 and items.kind in "SU"
    if items.hasobject or is_unsized or min(lengths, default=0) < 0:
        raise ValueError(f"memory cannot have the shape {lengths} and the type {items}")
    return lengths, items.base


def converted(array: ArrayLike, dtype: np.dtype[Any]) -> NDArray[Any]:
    """`array` as items of `dtype`. NumPy itself says nothing when it cuts a number to fit an integer, or cuts text."""
    items = np.asarray(array, dtype)
    if dtype.kind in "iuSU":
        given = np.asarray(array)
        is_alike = given.dtype.kind in ("iuf" if dtype.kind in "iu" else dtype.kind)
        if is_alike and not np.can_cast(given.dtype, dtype) and (items != given).any():
            warnings.warn(f"some values do not fit in {dtype}, and are changed", RuntimeWarning, stacklevel=3)
    return items
