"""What surrounds every lesson: the course map, header, toolbar and drawers."""

from .course import LESSONS, script_of
from .markup import home_setup, lesson_setup, render
from .toolbar import with_toolbar

__all__ = ["LESSONS", "home_setup", "lesson_setup", "render", "script_of", "with_toolbar"]
