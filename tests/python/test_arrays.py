import gc

import numpy as np
import pytest

import tilescope as ts

PLAIN = "bool int8 uint8 int16 uint16 int32 uint32 int64 uint64 float16 float32 float64 complex64 complex128".split()


def fractal_nz(x):
    padded = np.pad(x, [(0, -x.shape[0] % 16), (0, -x.shape[1] % 16)])
    return padded.reshape(-1, 16, padded.shape[1] // 16, 16).transpose(2, 0, 1, 3)


def assert_same(actual, expected):
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape)
    assert actual.tobytes() == expected.tobytes()


def test_a_matrix_goes_to_fractal_nz_and_back(matrix):
    nz = ts.convert(matrix, to="FRACTAL_NZ")
    assert_same(nz, fractal_nz(matrix))
    assert_same(ts.convert(nz, layout="FRACTAL_NZ", shape=(300, 520)), matrix)


def test_feature_maps_go_to_nc1hwc0_with_a_cast():
    maps = np.arange(2 * 20 * 3 * 5, dtype=np.float32).reshape(2, 20, 3, 5)
    expected = np.pad(maps, [(0, 0), (0, 12), (0, 0), (0, 0)]).reshape(2, 2, 16, 3, 5).transpose(0, 1, 3, 4, 2)
    assert_same(ts.convert(maps, layout="NCHW", to="NC1HWC0", cast=np.float16), expected.astype(np.float16))


@pytest.mark.parametrize("dtype", PLAIN)
def test_each_type_keeps_its_bits(dtype):
    highest = 2 if dtype == "bool" else 256
    x = np.random.default_rng(2).integers(0, highest, (3, 5 * np.dtype(dtype).itemsize), np.uint8).view(dtype)
    assert_same(ts.convert(x, view="x.T"), x.T)


@pytest.mark.parametrize(
    "form",
    [
        lambda x: x.T,
        lambda x: x[::-1, 3::7],
        lambda x: np.broadcast_to(x[0], (4, 520)),
        lambda x: x.astype(">f4"),
        lambda x: np.frombuffer(b" " + x.tobytes(), x.dtype, offset=1),
        lambda x: x[0, 0],
        lambda x: x[:0],
        lambda x: x[:2, :3].tolist(),
    ],
)
def test_an_array_of_any_form_gives_its_values(matrix, form):
    expected = np.asarray(form(matrix))
    assert_same(ts.convert(form(matrix)), expected.astype(expected.dtype.newbyteorder("=")))


def test_a_result_has_memory_of_its_own(matrix):
    before = matrix.copy()
    row = ts.convert(matrix)[7]
    row[0] = 99
    gc.collect()
    ts.convert(np.zeros_like(matrix))
    assert_same(matrix, before)
    assert_same(row[1:], matrix[7, 1:])


@pytest.mark.parametrize("name", ["bfloat16", "float8_e4m3fn", "float8_e5m2", "int4"])
def test_the_types_of_ml_dtypes_stay(name):
    x = np.arange(-6, 6).reshape(3, 4).astype(getattr(pytest.importorskip("ml_dtypes"), name))
    assert_same(ts.convert(x, view="x.T"), x.T)
    assert ts.info(x)["tensors"][0]["dtype"] == name
    assert ts.diff(x, x.astype(np.float32))


def test_a_type_that_numpy_lacks_comes_as_float32_with_a_warning():
    with pytest.warns(ts.ReadingWarning, match="NumPy has no hifloat8") as caught:
        assert_same(ts.convert(np.float32([1, -2, 0.5]), cast="hifloat8"), np.float32([1, -2, 0.5]))
    assert caught[0].filename == __file__


@pytest.mark.parametrize("name", ["float16", "bfloat16", "float8_e4m3fn", "float8_e5m2", "int8"])
def test_pytorch_in_gives_pytorch_out(torch, name):
    if not hasattr(torch, name):
        pytest.skip("this PyTorch is older than the type")
    x = (torch.arange(40.0 * 24).reshape(40, 24) % 7).to(getattr(torch, name)).T
    nz = ts.convert(x, to="FRACTAL_NZ", to_c0=16)
    assert nz.dtype == x.dtype
    assert_same(nz.float().numpy(), fractal_nz(x.float().numpy()))


def test_a_tensor_of_any_form_gives_its_values(torch):
    x = torch.arange(6.0).reshape(2, 3)
    for form in [torch.nn.Parameter(x) * 2, x[1, 2], x[:0], x[:1, 1], x[0].expand(2, 3), (x * 1j).conj()]:
        assert torch.equal(ts.convert(form), form.detach().resolve_conj())
    assert torch.equal(ts.convert(x.to_sparse()), x)
    with pytest.raises(TypeError, match="cannot read the values"):
        ts.convert(x.to("meta"))
    with pytest.raises(TypeError, match="found a tuple of them"):
        ts.diff((x.bfloat16(), x), (x, x))


def test_files_are_written_and_loaded(matrix, tmp_path):
    path = tmp_path / "-权重 \udcff.h5"
    assert ts.convert(matrix, to="FRACTAL_NZ", output=path)["tensors"][0]["layout"] == "FRACTAL_NZ"
    assert_same(ts.load(path.name), matrix)
    fractal_nz(matrix).tofile("raw.bin")
    assert_same(ts.load("raw.bin", dtype="float16", layout="FRACTAL_NZ", shape=matrix.shape), matrix)


def test_img2col_gives_the_patches():
    x = np.arange(9, dtype=np.float32).reshape(1, 1, 3, 3)
    patches = ts.img2col(x, layout="NCHW", kernel=2, columns="torch", to="ND")
    assert patches.reshape(4, 4).tolist() == [[0, 1, 3, 4], [1, 2, 4, 5], [3, 4, 6, 7], [4, 5, 7, 8]]


def test_locate_info_and_guess_answer_as_json_does(matrix):
    assert ts.locate(layout="NC1HWC0", dtype="float16", shape=(1, 20, 14, 14), index=(0, 17, 1, 2))["offset"] == 3393
    assert ts.info(matrix, stats=True)["tensors"][0]["stats"]["max"] == pytest.approx(matrix.max(), rel=1e-3)
    fractal_nz(matrix).tofile("raw.bin")
    assert ts.guess("raw.bin", like=matrix)["best"]["layout"] == "FRACTAL_NZ"


@pytest.mark.parametrize(
    "call, kind, words",
    [
        (lambda x: ts.convert(None), TypeError, "found NoneType"),
        (lambda x: ts.convert({"a": x}), TypeError, "found dict"),
        (lambda x: ts.convert(np.array(["a"])), TypeError, "array of <U1"),
        (lambda x: ts.convert([[1], [2, 3]]), TypeError, "array of numbers"),
        (lambda x: ts.convert(np.ma.masked_less(x, 0)), TypeError, "mask"),
        (lambda x: ts.convert(x, to="NZ", too_c0=4), TypeError, "convert: there is no keyword 'too_c0'$"),
        (lambda x: ts.convert(x, help=True), TypeError, "help"),
        (lambda x: ts.convert(x, to=object()), TypeError, "to= takes"),
        (lambda x: ts.convert(x, to="FRACTAL_XY"), ts.Error, "FRACTAL_XY"),
        (lambda x: ts.convert(x, layout="FRACTAL_NZ", shape=(7, 7)), ts.Error, "<array>"),
        (lambda x: ts.convert(x, to="FRACTAL_NZ", to_c0=2**39), ts.Error, "."),
        (lambda x: ts.convert(np.zeros([1] * 17)), ts.Error, "rank 17"),
        (lambda x: ts.load(x), TypeError, "expected a path"),
        (lambda x: ts.load("none.npy"), ts.Error, "none.npy"),
        (lambda x: ts.load("a\0b"), ts.Error, "zero byte"),
        (lambda x: ts.diff(x, x, rtol=-1), ts.Error, "rtol"),
        (lambda x: ts.diff(x, ""), ts.Error, "empty"),
        (lambda x: ts.check(x), ts.Error, "<dump>"),
        (lambda x: ts.locate(), (TypeError, ts.Error), "--"),
    ],
)
@pytest.mark.filterwarnings("ignore:Creating an ndarray")
def test_bad_input_names_its_cause(matrix, call, kind, words):
    with pytest.raises(kind, match=words):
        call(matrix)
