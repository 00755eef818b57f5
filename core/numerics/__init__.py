"""The fast and careful forms of the algorithms that the top of `core` teaches."""
