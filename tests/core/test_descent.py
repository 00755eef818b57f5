import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import bowl, cost, descent, gradient, gradient_descent, normal_equation


@pytest.fixture
def profits(shared_data):
    return np.loadtxt(shared_data / "course/ex1data1.txt", delimiter=",").T


def test_exercise_1_is_still_running_after_1500_steps(profits):
    run = gradient_descent(*profits, 0.01, 1500)
    assert run.theta == pytest.approx([-3.6302914394, 1.16636235034], rel=1e-10)
    assert run.alpha_limit == pytest.approx(0.0243238921098, rel=1e-11)
    assert (run.status, run.converged_at, run.overshoots) == ("running", None, False)
    assert gradient_descent(*profits, 0.02, 1500).overshoots
    assert gradient_descent(*profits, 0.03, 1500).status == "diverged"


def test_the_taught_loop_gives_exercise_1(profits):
    X, y = profits[0][:, None], profits[1]
    theta = descent.gradient_descent(X, y, np.zeros(2), 0.01, 1500)
    assert theta == pytest.approx([-3.6302914394, 1.16636235034], rel=1e-10)
    assert descent.largest_alpha(X) == pytest.approx(0.0243238921098, rel=1e-11)


@given(st.integers(1, 8), st.integers(1, 4), st.floats(0.001, 1.1), st.integers(0, 40), st.integers(0, 999))
def test_a_run_ends_where_the_taught_loop_does(m, n, share, steps, seed):
    rng = np.random.default_rng(seed)
    X, y, start = rng.normal(1, 2, (m, n)), rng.normal(size=m), rng.normal(size=n + 1)
    alpha = share * descent.largest_alpha(X)
    run = gradient_descent(X, y, alpha, steps, start=start)
    assert run.theta == pytest.approx(descent.gradient_descent(X, y, start, alpha, steps), rel=1e-8, abs=1e-10)
    assert run.alpha_limit == pytest.approx(descent.largest_alpha(X))


def test_exercise_1_houses(shared_data):
    houses = np.loadtxt(shared_data / "course/ex1data2.txt", delimiter=",")
    X, y = houses[:, :2], houses[:, 2]
    assert gradient_descent(X, y, 0.01, 400, "std").predict([1650, 3]) == pytest.approx([289314.620338], rel=1e-11)
    run = gradient_descent(X, y, 0.5, 400, "std")
    assert run.status == "converged"
    assert run.scaled_history[-1] == pytest.approx([340412.659574, 110631.050279, -6649.47427082], rel=1e-11)
    assert run.theta == pytest.approx(normal_equation(X, y).theta)
    assert bowl(X, y).alpha_limit == pytest.approx(4.32820901473e-07, rel=1e-11, abs=0)


@given(st.integers(1, 8), st.integers(1, 4), st.floats(0.001, 1.3), st.sampled_from([0, 2]), st.integers(0, 999))
def test_the_closed_form_is_the_plain_loop(m, n, share, lam, seed):
    rng = np.random.default_rng(seed)
    X, y, theta = rng.normal(1, 2, (m, n)), rng.normal(size=m), rng.normal(size=n + 1)
    J = bowl(X, y, lam)
    alpha = share * J.alpha_limit
    run = J.descend(alpha, 20, theta)
    assert J.step(theta, alpha) == pytest.approx(run.history[1])
    assert J.theta_at(alpha, [[7, 0]], theta) == pytest.approx(run.history[None, [7, 0]])
    for found, found_cost in zip(run.history, run.costs, strict=True):
        assert [*found, found_cost] == pytest.approx([*theta, cost(X, y, theta, lam)], rel=1e-8, abs=1e-10)
        theta = theta - alpha * gradient(X, y, theta, lam)


@pytest.mark.parametrize("alpha", [4.2857e-5, 0.01, 1e30, 1e308])
def test_a_diverged_run_is_finite(alpha):
    run = gradient_descent([100, 200, 300], [1, 2, 3], alpha, 1500)
    assert run.status == "diverged"
    assert np.isfinite(run.history).all()
    assert np.isfinite(run.costs).all()
    J = bowl([100, 200, 300], [1, 2, 3])
    assert J.theta == pytest.approx([0, 0.01])
    assert J.alpha_limit == pytest.approx(4.2856e-5, rel=2e-5)
    assert J.steps_to_converge(alpha) is None
    assert np.isfinite(J.theta_at(alpha, 1e15)).all()


@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([1, 2, 3], [2, 4, 6]),
        ([1, 2, 3], [2, 5, 6]),
        ([1, 2, 3], [5, 5, 5]),
        ([1, 2, 3], [0, 0, 0]),
        ([1, 2, 3], [1, -2, 1]),
        ([2, 2, 2], [1, 2, 4]),
        ([2], [3]),
    ],
)
def test_status_changes_at_the_predicted_step(x, y):
    J, start = bowl(x, y), [3, -1]
    needed = J.steps_to_converge(0.1, start)
    assert J.descend(0.1, needed - 1, start).status == "running"
    assert [J.verdict(0.1, steps, start).status for steps in (0, 1e12)] == ["running", "converged"]
    run = J.descend(0.1, needed, start)
    assert (run.status, run.converged_at) == ("converged", needed)
    assert run.theta == pytest.approx(J.theta_at(0.1, 1e9, start), abs=5e-3)
    assert run.costs[-1] == pytest.approx(J.least, rel=2e-6, abs=1e-10)
    assert J.steps_to_converge(0.1, J.theta) == 0


def test_a_crawl_along_a_narrow_valley_is_not_convergence():
    years = np.arange(2000.0, 2020)
    J = bowl(years, 0.3 * (years - 2000) + np.sin(years))
    alpha = J.alpha_limit / 2
    run = J.descend(alpha, 1000)
    assert run.costs[-1] == pytest.approx(run.costs[-2], rel=1e-9)
    assert run.status == "running"
    assert J.steps_to_converge(alpha) > 1e12
    assert J.theta_at(alpha, float(J.steps_to_converge(alpha))) == pytest.approx(J.theta, rel=2e-4)


def test_one_step_lands_when_alpha_is_one_over_the_curvature():
    run = gradient_descent([-1, 1], [1, 5], 1, 3)
    assert run.history[1] == pytest.approx([3, 2])
    assert (run.converged_at, run.overshoots) == (1, False)


@pytest.mark.parametrize("scaling", ["std", "range"])
def test_a_scaled_run_speaks_the_data_s_own_units(scaling):
    X, y, start = [[10, 5], [20, 5], [30, 5]], [3, 5, 7], [0.1, 0.7, 0]
    run = gradient_descent(X, y, 0.5, 500, scaling, start)
    assert run.history[0].tolist() == start
    assert run.costs[:3] == pytest.approx([cost(X, y, theta) for theta in run.history[:3]])
    assert run.theta == pytest.approx([1, 0.2, 0])
    assert run.predict([40, 5]) == pytest.approx([9])
    assert run.scaling.constant == (1,)
