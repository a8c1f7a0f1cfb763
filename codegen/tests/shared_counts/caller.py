import ctypes
from array import array
from unittest import TestCase

from kn_api import Batch, Error, Kiln, Plan

raises = TestCase().assertRaisesRegex
names, levels = (ctypes.c_char_p * 3)(b"cup", b"jug", b"urn"), array("I", [1, 2, 3, 4])

words = ["cup", "jug", "urn"]
assert Kiln.name(words) == Kiln.name(words, heats=[4, 5, 6]) == 3
assert Kiln.change(levels) == (4, [1, 2, 3, 4])
assert Kiln.fill(levels) == 16
assert Kiln.fill(levels, heats=[4, 5]) == 2
assert Batch(names).count == Plan(names=names).count == Plan(heats=[4, 5, 6]).count == 3
assert Plan().count == 0

assert Kiln.make(heats=[4, 5]) == (2, [4, 5])
assert Kiln.make(count=2) == (2, [7, 7])
assert Batch(ctypes.addressof(names), count=2).count == Kiln.pair(levels, count=2) == 2

with raises(Error, "`heats` and `names` share a count, but have 2 and 3 items"):
    Kiln.name(words, heats=[4, 5])
with raises(ValueError, "`heats` and `names` share a count"):
    Batch(names, heats=[4, 5])
with raises(ValueError, "`room` has 16 bytes, not 20"):
    Kiln.fill(levels, count=20)
with raises(ValueError, "`pairs` has 16 bytes, not 24"):
    Kiln.pair(levels, heats=[4, 5, 6])
with raises(Error, "`count` is 3, but `heats` has 2 items"):
    Kiln.make(count=3, heats=[4, 5])
with raises(TypeError, "give `count`, which cannot be told from `names`"):
    Batch(ctypes.addressof(names))
with raises(TypeError, "give `count`, which cannot be told from `pairs`"):
    Kiln.pair(levels)
