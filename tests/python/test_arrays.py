import ast
import gc
import io
import pickle
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import glimmer
from conftest import add_wall
from glimmer import _native


def wall_tracer(device):
    scene = glimmer.Scene()
    add_wall(scene)
    return glimmer.RayTracer(scene, device)


class Foreign:
    """It speaks nothing but DLPack."""

    def __init__(self, array):
        self.__dlpack__ = array.__dlpack__
        self.__dlpack_device__ = array.__dlpack_device__


def test_a_result_shares_its_memory_and_outlives_its_maker():
    t = wall_tracer("cpu").trace([0, 0, 3], [[0, 0, -1], [0, 0, -2]]).t
    first, second, copy = np.from_dlpack(t), np.asarray(t), np.from_dlpack(t, copy=True)
    assert (t.shape, t.dtype, t.device) == ((2,), np.float32, "cpu")
    del t
    gc.collect()
    assert np.shares_memory(first, second)
    assert not np.shares_memory(first, copy)
    assert first.tolist() == copy.tolist() == [3, 1.5]


def test_an_array_without_axes_serves_as_a_number_or_an_index():
    """Indexing a tensor of PyTorch or JAX gives one of those."""
    scene = glimmer.Scene.sample("cornell-box")
    scene.material(np.array(2))["roughness"] = np.array(0.25)
    assert scene.material(2)["roughness"] == 0.25
    assert scene.node(np.array(3)) == scene.node(3)
    with pytest.raises(glimmer.ArgumentError, match="there is no node"):
        scene.node(np.array(3.0))


def test_any_layout_on_the_host_gives_the_same_hits(device):
    directions = np.array([[0, 0, -1], [1, 0, -2], [0, 0, 1]])
    tracer = wall_tracer(device)
    wide = np.repeat(directions, 2, axis=1).astype(np.float32)
    for given in (
        directions,
        directions.tolist(),
        np.asfortranarray(directions),
        directions.astype(">f8"),
        wide[:, ::2],
        Foreign(wide[:, ::2]),
    ):
        assert tracer.trace([0, 0, 4], given).t.numpy().tolist() == [4, 2, np.inf]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((np.zeros((5, 6)),), r"rays must have the shape \(N, 8\), not \(5, 6\)"),
        ((np.zeros((5, 3)), np.zeros((4, 3))), r"\(5\) origins, but \(4\) directions"),
        ((np.zeros((3, 5)), np.zeros((3, 5))), r"origins must have the shape \(N, 3\)"),
        ((np.zeros((5, 8), complex),), "rays must be real numbers, not complex128"),
        (("rays.npy",), "rays must be real numbers"),
        (([[1, 2, 3], [4]],), "rays cannot be read as an array"),
    ],
)
def test_a_wrong_array_is_named(arguments, message):
    with pytest.raises(glimmer.ArgumentError, match=message):
        wall_tracer("cpu").trace(*arguments)


def test_the_copy_that_a_gpus_arrays_take_keeps_any_layout_and_type():
    whole = np.arange(60, dtype=np.uint32).reshape(3, 4, 5)
    for values in (
        whole,
        whole.transpose(2, 0, 1),
        whole[::-1, 1:3, ::2],
        whole[:0],
        whole.astype(np.float16)[1, 2, 3, ...],
    ):
        copy = np.from_dlpack(_native.download(values, glimmer.Device("cpu")._native))
        np.testing.assert_array_equal(copy, values, strict=True)
        assert not np.shares_memory(copy, values)


def test_a_result_can_be_sent_to_another_process():
    assert pickle.loads(
        pickle.dumps(wall_tracer("cpu").trace([0, 0, 3], [[0, 0, -1]]).t)
    ).numpy().tolist() == [3]


def test_tensors_stay_on_the_gpu_and_in_order(device):
    if device == "cpu":
        pytest.skip("only a GPU has streams")
    torch = pytest.importorskip("torch")
    tracer = wall_tracer(device)
    with torch.cuda.stream(torch.cuda.Stream()):
        rays = torch.zeros(1 << 20, 8, device="cuda")
        torch.cuda._sleep(500_000_000)  # Unless Glimmer waits for this stream, it reads the zeros.
        rays[:, 2], rays[:, 6], rays[:, 7] = 3, -1, 100
        t = torch.from_dlpack(tracer.trace(rays).t)
        assert t.is_cuda
        assert bool((t == 3).all())
    for wrong, message in ((rays.double(), "float32"), (rays.half(), "float32"), (rays[::2], "contiguous")):
        with pytest.raises(glimmer.ArgumentError, match=message):
            tracer.trace(wrong)
    with pytest.raises(glimmer.ArgumentError, match="must be on the CPU, not on cuda:0"):
        wall_tracer("cpu").trace(rays)


@pytest.fixture(params=["torch", "jax.numpy", "cupy"])
def gpu_library(request, device, monkeypatch):
    """A library, and its way to put an array on the GPU."""
    if device == "cpu":
        pytest.skip("it is about arrays on a GPU")
    monkeypatch.setenv("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    library = pytest.importorskip(request.param)
    options = {"device": "cuda"} if request.param == "torch" else {}
    return library, lambda array: library.asarray(array, **options)


def test_each_library_gives_rays_and_shares_hits(gpu_library):
    library, send = gpu_library
    rays = np.tile(np.float32([0, 0, 0, 0, 0, 0, -1, 100]), (1000, 1))
    rays[:, 2] = np.arange(1000) / 16 + 1
    t = library.from_dlpack(wall_tracer("cuda").trace(send(rays)).t)
    assert t.__dlpack_device__()[0] == 2
    np.testing.assert_allclose(t.tolist(), rays[:, 2], rtol=1e-6)


def test_a_scene_of_gpu_arrays_equals_one_of_host_arrays(gpu_library):
    random = np.random.default_rng(0)
    positions, colors = random.uniform(0, 1, (2, 900, 3)).astype(np.float32)
    triangles = np.arange(900, dtype=np.int32).reshape(-1, 3)
    texture = random.integers(0, 256, (33, 20, 3), np.uint8)

    def build(send):
        scene = glimmer.Scene()
        paint = scene.add_material("Paint")
        paint.set_texture("base_color", send(texture))
        paint.set_texture("roughness", send(colors.reshape(50, 54)))
        scene.add_mesh(
            send(positions), send(triangles), uvs=send(positions)[:, :2], colors=send(colors), material=paint
        )
        scene.add_mesh(send(-positions), triangles.tolist())
        return scene

    def picture(scene, where):
        return glimmer.Renderer(scene, where).render(size=(48, 48), spp=1).numpy()

    on_gpu, on_host = build(gpu_library[1]), build(np.asarray)
    np.testing.assert_allclose(picture(on_gpu, "cuda"), picture(on_host, "cuda"), atol=0.01)
    np.testing.assert_array_equal(picture(on_gpu, "cpu"), picture(on_host, "cpu"))
    on_gpu.save("gpu.glb")
    on_host.save("host.glb")
    assert Path("gpu.glb").read_bytes() == Path("host.glb").read_bytes()
    with pytest.raises(glimmer.ArgumentError, match="uses a vertex"):
        on_gpu.add_mesh(gpu_library[1](positions[:10]), gpu_library[1](triangles))


def test_a_notebook_is_given_pictures():
    scene = glimmer.Scene()
    scene.set_environment("#804020")
    renderer = glimmer.Renderer(scene, "cpu")
    shown = Image.open(io.BytesIO(renderer.render(size=(6, 4), spp=1)._repr_png_()))
    assert (shown.size, shown.getpixel((0, 0))) == ((6, 4), (0x80, 0x40, 0x20, 255))

    scene.add_sphere()
    cameras = [glimmer.Camera()] * 5
    passes = renderer.render_views(
        cameras, _native.Pass.__members__, flow_cameras=cameras, size=(6, 4), spp=1
    )
    assert {Image.open(io.BytesIO(each._repr_png_())).size for each in passes.values()} == {(24, 8)}
    assert wall_tracer("cpu").blocked(np.zeros((4, 4, 8)))._repr_png_() is None


def test_the_stub_names_what_the_extension_has():
    stub = ast.parse((Path(glimmer.__file__).parent / "_native.pyi").read_text())
    classes = [node for node in stub.body if isinstance(node, ast.ClassDef) and node.name[0] != "_"]
    assert {node.name for node in classes} == {name for name in vars(_native) if name[0].isupper()}
    for node in classes:
        declared = {
            ast.unparse(part).removeprefix("@staticmethod\n").removeprefix("def ") for part in node.body
        }
        kind = getattr(_native, node.name)
        bound = {name for name in getattr(kind, "__members__", vars(kind)) if name[0] != "_"}
        assert {
            line.replace(":", " ").replace("(", " ").split()[0] for line in declared if line[0] != "_"
        } == bound
