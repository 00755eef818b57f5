"""The lessons, in lecture order."""

CHAPTERS = {
    "start": ("introduction", "cost_function", "gradient_descent"),
    "features": ("feature_scaling", "normal_equation", "polynomial_regression"),
    "classification": ("polynomial_boundary", "gaussian_kernel", "landmarks", "svm"),
}
LESSONS = tuple(lesson for chapter in CHAPTERS.values() for lesson in chapter)

# Where a lesson's points can be carried on to.
CARRIES = {
    "cost_function": "gradient_descent",
    "gradient_descent": "polynomial_regression",
    "feature_scaling": "normal_equation",
    "polynomial_boundary": "gaussian_kernel",
    "gaussian_kernel": "landmarks",
    "landmarks": "svm",
    "svm": "polynomial_boundary",
}


def script_of(page: str) -> str:
    return "streamlit_app.py" if page == "home" else f"pages/{LESSONS.index(page) + 1:02}_{page}.py"
