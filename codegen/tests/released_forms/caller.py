"""Each check is named for what it shows, and runs when its name is the program's argument."""

import ctypes
import sys
from unittest import TestCase

import kn_api as kn

case, kiln = TestCase(), kn.Kiln.find()


def callbacks() -> None:
    calls: list[tuple[object, ...]] = []
    kiln.bake()
    kiln.bake(baked=lambda *args: calls.append(args))
    kiln.order(made=lambda *args: calls.append(args))
    assert calls == [(None, None), (None,)]

    box, wish = kiln.bake_future(wish="cups").result()
    assert isinstance(box, kn.KnBox) and (wish, kiln.released()) == ("cups", 0)
    del box
    assert kiln.released() == 1


def text() -> None:
    assert kn.Label.new_typed("cups").text_typed == "cups"
    with case.assertRaisesRegex(kn.Error, "`text` has 8 bytes, but there is room for 7"):
        kn.Label.new_typed("saucers!")
    assert kiln.report_typed().author == "Lucie"


def returned() -> None:
    kiln.label(kn.Label.new_typed("jugs"))
    assert kiln.name() == "jugs" and isinstance(kiln.pack(), kn.KnBox)


def release() -> None:
    with kiln.pack():
        assert kiln.released() == 0
    assert kiln.released() == 1


def names() -> None:
    kn.get_platform_ids()
    kn.kn_open()
    kiln.open()
    assert kn.KnOption is kn.Option_ and issubclass(kn.Buffer, kn.Handle)


def raw() -> None:
    double = ctypes.CFUNCTYPE(ctypes.c_uint64, ctypes.c_uint64)(lambda number: 2 * number)
    address = ctypes.cast(double, ctypes.c_void_p).value or 0
    assert kiln.judge((21).to_bytes(1), address) == 42
    with case.assertRaisesRegex(ValueError, "`mark`: it has 9 bytes, but there is room for 8"):
        kiln.judge(bytes(9), address)
    assert [kiln.unsafe_measure(text) for text in ("cup", b"urns\0", None)] == [3, 4, 0]
    assert "Unsafe" in str(kiln.judge.__doc__)


def released() -> None:
    with case.assertWarnsRegex(DeprecationWarning, "use `get_platform_ids`") as warned:
        kn.get_platform_i_ds()
    assert warned.filename == __file__
    with case.assertWarnsRegex(DeprecationWarning, "use `kn_open`"):
        kn.open_2()
    with case.assertWarnsRegex(DeprecationWarning, "use `new_typed`"):
        assert kn.Label(b"cups\0\0\0\0").text[:2] == [99, 117]
    author = ctypes.c_char_p()
    with case.assertWarnsRegex(DeprecationWarning, "use `report_typed`"):
        kiln.report(ctypes.addressof(author))
    assert author.value == b"Lucie"


globals()[sys.argv[1]]()
