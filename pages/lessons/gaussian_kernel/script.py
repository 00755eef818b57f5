"""The steps of the exported code."""

from collections.abc import Callable

import numpy as np

from ... import Array, core
from ...kit.classification import steps
from ...kit.picture import Facts
from ...kit.script import Script, Step
from ...kit.words import say
from .scene import KernelScene


def script(scene: KernelScene, facts: Facts) -> Script:
    sigma, degree = {"sigma": scene.sigma}, {"degree": scene.degree}
    kernels: dict[str, tuple[object, object, list[Step]]] = {
        "gaussian": (core.kernels.gaussian_kernel, sigma, [print_rbf]),
        "laplacian": (core.kernels.laplacian_kernel, sigma, [say("gaussian_kernel.euclidean"), print_matern]),
        "polynomial": (core.kernels.polynomial_kernel, degree, [print_polynomial]),
        "linear": (core.kernels.linear_kernel, {}, [print_linear]),
    }
    kernel, shape, sklearn = kernels[scene.kernel]
    marks = {"landmark": np.array(scene.landmark), "probe": np.array(scene.probe)}
    scaling = [scale_marks] if steps.is_scaled(scene) else []
    accuracy: list[Step] = [define_decision, steps.print_accuracy] if "accuracy" in facts else []
    return Script(
        settings={"kernel": kernel, "shape": shape, **marks, **({"cut": scene.cut} if accuracy else {})},
        numpy=[*steps.preparation(scene), *scaling, print_similarity, *accuracy],
        sklearn=sklearn,
    )


def scale_marks(landmark: Array, probe: Array, mu: Array, s: Array) -> tuple[Array, Array]:
    landmark, probe = (landmark - mu) / s, (probe - mu) / s
    return landmark, probe


def print_similarity(kernel: Callable[..., Array], shape: dict[str, float], probe: Array, landmark: Array) -> None:
    print("similarity =", kernel(probe, landmark, **shape).item())


def define_decision(
    kernel: Callable[..., Array], shape: dict[str, float], landmark: Array, cut: float
) -> steps.Decision:
    def decision(X: Array) -> Array:
        return kernel(X, landmark, **shape)[:, 0] - cut

    return decision


def print_rbf(probe: Array, landmark: Array, shape: dict[str, float]) -> None:
    from sklearn.metrics import pairwise

    gamma = 1 / (2 * shape["sigma"] ** 2)
    print("gamma =", gamma, " similarity =", pairwise.rbf_kernel(probe, landmark, gamma=gamma).item())


def print_matern(probe: Array, landmark: Array, shape: dict[str, float]) -> None:
    from sklearn.gaussian_process.kernels import Matern

    print("similarity =", Matern(length_scale=shape["sigma"], nu=0.5)(probe, landmark).item())


def print_polynomial(probe: Array, landmark: Array, shape: dict[str, float]) -> None:
    from sklearn.metrics import pairwise

    print("similarity =", pairwise.polynomial_kernel(probe, landmark, shape["degree"], gamma=1, coef0=1).item())


def print_linear(probe: Array, landmark: Array) -> None:
    from sklearn.metrics import pairwise

    print("similarity =", pairwise.linear_kernel(probe, landmark).item())
