"""Bit counting and hashing for kernels, on 64-bit integers."""

from typing import Any

import numpy as np
from numba.extending import intrinsic

from indicmt.engine.jit import inner, widen

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio


@inner
def mix(key: int, value: int) -> int:
    """The hash of a sequence, one value further. It is done unsigned, since Numba leaves signed overflow undefined."""
    product = (np.uint64(key) ^ np.uint64(value)) * _MULTIPLIER
    return widen(product ^ product >> np.uint64(32))


@intrinsic  # type: ignore[untyped-decorator]
def count_ones(_: Any, value: Any) -> Any:
    return value(value), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])
