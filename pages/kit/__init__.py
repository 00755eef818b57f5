"""What two or more lessons share. docs/architecture.md gives the order of its layers."""

from pathlib import Path


def folder_of(lesson: str) -> Path:
    return Path(__file__).parents[1] / "lessons" / lesson
