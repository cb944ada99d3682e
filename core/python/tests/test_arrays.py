"""Arguments broadcast, and `out` behaves, as in NumPy. Bad ones get errors that name the cause."""
import inspect
import math
import pickle
import pydoc
import re
import tracemalloc

import numpy as np
import pytest
from common import QUERIES, ask, assert_same, columns_for, scatter

import hitmask

# More than two chunks of converted rows.
ROWS = 5000


def unaligned(array):
    moved = np.empty(array.nbytes + 1, np.uint8)[1:].view(array.dtype)
    moved[:] = array
    return moved


LAYOUTS = {
    "float64": lambda a: a.astype(np.float64),
    "strided": lambda a: np.stack([a, a + 1], axis=1)[:, 0],
    "reversed": lambda a: a[::-1].copy()[::-1],
    "swapped": lambda a: a.astype(a.dtype.newbyteorder()),
    "unaligned": unaligned,
    "list": lambda a: a.tolist(),
    "memoryview": memoryview,
}


@pytest.mark.parametrize("name", QUERIES)
def test_any_layout_gives_the_same_bits(mask, name):
    columns = columns_for(name, ROWS)
    expected = ask(mask, name, columns)
    for convert in LAYOUTS.values():
        assert_same(ask(mask, name, map(convert, columns)), expected)


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", "i4", "u4", "i8", "u8", "f2", "g", "?"])
def test_any_real_dtype_is_taken(mask, dtype):
    x = np.arange(100).astype(dtype)
    assert_same([mask.distance(x, x[::-1])], [mask.distance(x.tolist(), x[::-1].astype("f4"))])


@pytest.mark.parametrize("name", QUERIES)
def test_numbers_give_numbers(mask, name):
    columns = columns_for(name, 30)
    expected = ask(mask, name, columns)
    for row in range(30):
        for convert in float, np.float32, np.array:
            got = ask(mask, name, [convert(column[row]) for column in columns])
            assert_same(got, [part[row] for part in expected])
            assert name == "scan" or all(type(part) in (bool, int, float) for part in got)


@pytest.mark.parametrize("name", QUERIES)
def test_arguments_broadcast(mask, name):
    shapes = [(7, 1, 90), (11, 1), (), (90,), (7, 11, 1), (1,)]
    columns = [column[:math.prod(shape)].reshape(shape)
               for column, shape in zip(columns_for(name, 1000), shapes)]
    flat = ask(mask, name, [whole.ravel() for whole in np.broadcast_arrays(*columns)])
    assert_same(ask(mask, name, columns),
                [part.reshape((7, 11, 90) + part.shape[1:]) for part in flat])


@pytest.mark.parametrize("name", QUERIES)
def test_no_rows_give_no_answers(mask, name):
    columns = [np.empty((0, 3))] + [1] * (len(QUERIES[name][0].split()) - 1)
    assert all(part.shape[:2] == (0, 3) for part in ask(mask, name, columns))


@pytest.mark.parametrize("name", QUERIES)
def test_out_is_filled_and_returned(mask, name):
    columns = columns_for(name, ROWS)
    expected = ask(mask, name, columns)
    for make in (np.zeros_like, lambda a: np.zeros(a.shape + (2,), a.dtype)[::-1, ..., 1],
                 lambda a: np.zeros(a.shape, "f8" if a.dtype == "f4" else a.dtype)):
        out = tuple(map(make, expected))
        got = ask(mask, name, columns, out=out if len(out) > 1 else out[0])
        assert all(one is other for one, other in zip(got, out))
        assert_same(out, expected)


def test_out_may_overlap_the_inputs(mask):
    x, y, r, dx, dy = columns_for("move", ROWS)
    expected = mask.move(x, y, r, dx, dy)
    both = np.stack([x, y], axis=1)
    mask.move(*both.T, r, dx, dy, out=(*both.T, None, None))
    assert_same(both.T, expected[:2])

    expected = mask.distance(x[:-9], y[:-9])
    assert_same([mask.distance(x[:-9], y[:-9], out=x[9:])], [expected])
    expected = mask.distance(x, y)
    assert_same([mask.distance(x, y, out=y[::-1])], [expected])


def test_contiguous_float32_is_not_copied():
    mask = hitmask.Mask(scatter(), auto_index=False)
    x, y, r = columns_for("circle", 100_000)
    out = np.empty(len(x), bool)

    def peak(*columns):
        tracemalloc.start()
        mask.circle(*columns, out=out)
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    assert peak(memoryview(x), y.view(np.recarray), r) < 4000
    assert peak(x, y, r) < 2000 < peak(x.astype(float), y, 3) < 20_000


@pytest.mark.parametrize("name", QUERIES)
def test_an_invalid_row_is_named_and_the_rest_are_answered(mask, name):
    expected = ask(mask, name, columns_for(name, ROWS))
    for c, column in enumerate(QUERIES[name][0].split()):
        for convert in np.asarray, LAYOUTS["float64"]:
            columns = columns_for(name, ROWS)
            columns[c][[3000, 4500]] = np.nan
            with pytest.raises(hitmask.InvalidRowError, match=f"^row 3000: {column} = nan") as info:
                ask(mask, name, map(convert, columns))
            error = pickle.loads(pickle.dumps(info.value))
            assert (error.row, error.column) == ((3000,), column)
            got = error.answers if len(expected) > 1 else [error.answers]
            assert_same([np.delete(part, [3000, 4500], 0) for part in got],
                        [np.delete(part, [3000, 4500], 0) for part in expected])


READ_ONLY = np.broadcast_to(np.float32(0), 3)
THREE = np.zeros(3, np.float32)
INVALID, LIMIT = hitmask.InvalidRowError, hitmask.LimitError


@pytest.mark.parametrize("call, error, words", [
    (lambda m: m.circle(1, 1, [[1, 1], [-2, 1]]), INVALID, r"row \(1, 0\): r = -2 must not be neg"),
    (lambda m: m.circle(1e30, 1, 1), INVALID, r"^x = 1e\+30 is beyond the limit of 16777216"),
    (lambda m: m.ray(1, 1, [1, 0], 0), INVALID, r"row 1: dx = 0 makes the direction \(0, 0\)"),
    (lambda m: m.normal(1, 1, 2000), INVALID, "r = 2000 is beyond the limit of 1024"),
    (lambda m: m.sight(0, 0, 1e7, 0, method="march", step=0.1), INVALID, "longer than"),
    (lambda m: hitmask.contacts([0, 1], 0, [1, -1]), INVALID, "row 1: r = -1"),
    (lambda m: hitmask.box_pair(0, 0, 1, 1, 0, 0, 1, -1), INVALID, "height2 = -1"),
    (lambda m: hitmask.contacts([[0]], 0, 1), ValueError, "1-D"),
    (lambda m: m.point([1, 2], [1, 2, 3]), ValueError, r"y has the shape \(3,\).* \(2,\)"),
    (lambda m: m.point("1", 1), TypeError, "x must be real numbers, not str"),
    (lambda m: m.point(1, None), TypeError, "y must be real numbers, not NoneType"),
    (lambda m: m.point(np.array([1j]), 1), TypeError, "not complex128"),
    (lambda m: m.point(np.array([1], "m8[s]"), 1), TypeError, "not timedelta64"),
    (lambda m: m.point(10**400, 1), OverflowError, "too large"),
    (lambda m: m.distance(THREE, 1, out=READ_ONLY), ValueError, "out is read-only"),
    (lambda m: m.distance([1, 2], 1, out=THREE), ValueError, r"shape \(3,\), but .* \(2,\)"),
    (lambda m: m.distance(THREE, 1, out=[0, 0, 0]), TypeError, "NumPy array, not list"),
    (lambda m: m.distance(THREE, 1, out=unaligned(THREE)), TypeError, "aligned"),
    (lambda m: m.point(THREE, 1, out=THREE), TypeError, "of native bool"),
    (lambda m: m.push(THREE, 1, 1, out=THREE), TypeError, "a tuple of 2"),
    (lambda m: m.push(1, THREE, 1, out=(THREE, THREE)), ValueError, "share memory"),
    (lambda m: m.distance_field(out=THREE), ValueError, r"the mask has \(150, 200\)"),
    (lambda m: m.distance_field(out=np.broadcast_to(0.0, m.shape)), ValueError, "read-only"),
    (lambda m: m.distance(1, 1, reach=0), ValueError, "reach must be above 0"),
    (lambda m: m.distance(1, 1, reach=math.nan), ValueError, "reach must be above 0"),
    (lambda m: m.distance(1, 1, reach=1e5), LIMIT, "over the limit of 65536"),
    (lambda m: m.distance(1, 1, reach=np.ones(2)), TypeError, "reach must be one number"),
    (lambda m: m.distance(1, 1, method="march", samples=4096, reach=6e4), LIMIT, "march's limit"),
    (lambda m: m.ray(1, 1, 1, 1, method="march", step=0.01), LIMIT, "1/64"),
    (lambda m: m.circle(1, 1, 1, method="march"), hitmask.UnsupportedError, "'exact' or 'ring'"),
    (lambda m: m.circle(1, 1, 1, method="ring", samples=0), ValueError, "samples must be from 1"),
    (lambda m: m.move(1, 1, 1, 1, 1, slides=65), LIMIT, "slides must be from 0 to 64"),
    (lambda m: m.scan(1, 1, 0, []), ValueError, "from 1 to 8192"),
    (lambda m: m.scan(1, 1, 0, np.zeros(8193)), LIMIT, "from 1 to 8192"),
    (lambda m: m.scan(1, 1, 0, 0.5), ValueError, "a count, or a 1-D array"),
    (lambda m: m.scan(1, 1, 0, [math.nan]), ValueError, "beams: an angle is not finite"),
    (lambda m: m.scan(1, 1, 0, [0], fov=1), TypeError, "fov goes with a count"),
    (lambda m: m.overlap(THREE, 0, 0), TypeError, "sprite must be a hitmask.Mask"),
    (lambda m: hitmask.Polygon([(0, 0), (1, 1), (1, 0), (0, 1)]), ValueError, "cross or touch"),
    (lambda m: hitmask.Polygon([(0, 0), (1, 1)]), ValueError, "3 or more"),
    (lambda m: hitmask.Polygon([(0, 0), (1, 1), (4e4, 0)]), LIMIT, "corner 2 is beyond"),
    (lambda m: hitmask.Mask([1, 0]), ValueError, "2-D array"),
    (lambda m: hitmask.Mask("level.png"), TypeError, "use hitmask.load"),
    (lambda m: hitmask.Mask([[1]], outside=True), ValueError, "'free', 'solid'"),
    (lambda m: hitmask.Mask([[1]], resolution=0), ValueError, "resolution must be"),
    (lambda m: hitmask.Mask([[1]], backend="avx2" if "neon" in hitmask.backends() else "neon"),
     hitmask.UnsupportedError, "lacks the backend"),
])
def test_an_error_names_its_cause(mask, call, error, words):
    with pytest.raises(error, match=words):
        call(mask)


@pytest.mark.parametrize("place", [{"resolution": 0.3, "origin": (5e5, -7, 0.7)},
                                   {"resolution": 0.5}, {"origin": (-64, 32)}])
@pytest.mark.parametrize("name", QUERIES)
def test_numbers_are_converted_as_arrays_are(name, place):
    mask = hitmask.Mask(scatter(), **place)
    if mask.resolution and name in ("box_move", "walk", "overlap"):
        mask = mask.in_pixels()
    labels = QUERIES[name][0].split()
    columns = [np.round(column.astype(float) * 2) / 2 + (label == "dx") / 8
               for label, column in zip(labels, columns_for(name, 200))]
    for c in (c for c, label in enumerate(labels) if label[0] == "x"):
        columns[c:c + 2] = mask.from_pixels(*columns[c:c + 2])
    expected = ask(mask, name, columns)
    got = zip(*(ask(mask, name, row) for row in np.transpose(columns).tolist()))
    assert_same([np.array(part, other.dtype) for part, other in zip(got, expected)], expected)


def test_a_call_may_be_spelled_in_any_way():
    room, metres = (hitmask.Mask(np.zeros((9, 9)), outside="solid", resolution=side)
                    for side in (None, 0.5))
    out, named_out = np.zeros(()), {"".join(["o", "ut"]): np.zeros(())}
    assert [room.ray(1, 1, 1, 0), room.ray(1, 1, dy=0, dx=1), hitmask.Mask.ray(room, 1, 1, 1, 0),
            pickle.loads(pickle.dumps(room.ray))(1, 1, 1, 0)] == [8] * 4
    assert room.ray(1, 1, 1, 0, out=out, reach=9) is out
    assert room.ray(1, 1, 1, 0, **named_out) is named_out["out"] == out == 8
    assert [mask.ray(1, 1, 1, 0, reach=reach) for reach in (2, 2, 4, None) for mask in
            (room, metres)] == [2, 2, 2, 2, 4, 3.5, 8, 3.5]
    for wrong, words in [(lambda: room.ray(1, 1, 1), "missing 1 required"),
                         (lambda: room.ray(1, 1, 1, 0, 5), "takes 5 positional"),
                         (lambda: room.ray(1, 1, 1, 0, samples=3), "unexpected keyword"),
                         (lambda: room.ray(1, 1, 1, 0, x=3), "multiple values"),
                         (lambda: room.overlap(hitmask.Grid(room), 0, 0), "sprite must be")]:
        with pytest.raises(TypeError, match=words):
            wrong()


@pytest.mark.parametrize("name", QUERIES)
def test_the_defaults_that_help_shows_are_the_ones_used(mask, name):
    method = getattr(mask, name)
    assert re.search(rf"{name}\([\s|]*self,", pydoc.plain(pydoc.render_doc(hitmask.Mask)))
    assert method.__doc__.splitlines()[0] in pydoc.render_doc(method)
    defaults = {key: given.default for key, given in inspect.signature(method).parameters.items()
                if given.kind is given.KEYWORD_ONLY}
    sampled = {"circle": {"method": "ring"}, "distance": {"method": "march"}}.get(name, {})
    columns = columns_for(name, 2000)[:2 if name == "distance" else None]
    assert_same(ask(mask, name, columns, **sampled), ask(mask, name, columns, **defaults | sampled))
