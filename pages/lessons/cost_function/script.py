"""The steps of the exported code."""

from ... import Array, core
from ...kit.picture import Facts
from ...kit.script import Script
from ...kit.words import say
from .scene import CostScene


def script(scene: CostScene, facts: Facts) -> Script:
    return Script(
        settings={"theta": facts["theta"]},
        numpy=[print_cost],
        sklearn=[print_squared_error, say("code.straight_to_minimum"), print_least_cost],
    )


def print_cost(X: Array, y: Array, theta: Array, held_out: dict[str, tuple[Array, Array]]) -> None:
    print("theta =", theta, " J =", core.cost_function.cost(X, y, theta))
    for role, (X_held, y_held) in held_out.items():
        print(f"J_{role} =", core.cost_function.cost(X_held, y_held, theta))


def print_squared_error(X: Array, y: Array, theta: Array) -> None:
    from sklearn.metrics import mean_squared_error

    print("J =", mean_squared_error(y, theta[0] + theta[1] * X[:, 0]) / 2)


def print_least_cost(X: Array, y: Array) -> None:
    from sklearn.linear_model import LinearRegression

    model = LinearRegression().fit(X, y)
    print("least =", ((model.predict(X) - y) ** 2).mean() / 2)
