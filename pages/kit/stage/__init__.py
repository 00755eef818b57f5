"""The stage draws pictures and reports gestures. `web` is its JavaScript, and `Visit` answers its requests."""
