"""Story tests: what a writer expects of one turn, or of whole runs, kept in NAME.test.yaml."""

from agents.storytests.adding import add_decision_test
from agents.storytests.model import StoryTest, StoryTestFailure, StoryTestResult
from agents.storytests.reading import find_test_files, load_tests
from agents.storytests.running import run_test

__all__ = [
    "StoryTest",
    "StoryTestFailure",
    "StoryTestResult",
    "add_decision_test",
    "find_test_files",
    "load_tests",
    "run_test",
]
