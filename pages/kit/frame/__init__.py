"""What surrounds every lesson: the course map, header, toolbar and drawers."""

from .guiding import guided
from .markup import browser_words, home_setup, lesson_setup, render
from .toolbar import with_toolbar

__all__ = ["browser_words", "guided", "home_setup", "lesson_setup", "render", "with_toolbar"]
