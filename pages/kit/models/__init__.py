"""Between scenes and `core`: which model a scene asks for, and the verdict on it."""
