"""The mathematics of the course, on NumPy alone.

X is (m, n) without a column of ones. θ is intercept first and in the data's own units.
Labels are 0 and 1. Bad input raises ValueError naming the cause.
"""
