"""Runs unittest cases and prints their results in TAP."""

import os
import re
import sys
import unittest


def slow(test):
    """Marks a test method that only `make test-full` runs."""
    test.is_slow = True
    return test


def main() -> None:
    """Runs the tests of the calling file, or those whose names hold an argument, and prints TAP."""
    class Tap(unittest.TestResult):
        def stopTest(self, test: unittest.TestCase) -> None:
            problems = self.errors + self.failures
            skip = f" # skip {self.skipped[-1][1]}" if self.skipped else ""
            print("not ok" if problems else "ok", "-", test.id().split(".")[-1] + skip, flush=True)
            self.report()

        def report(self) -> None:
            for _, trace in self.errors + self.failures:
                failed.append(trace)
                print(re.sub("(?m)^", "# ", trace), flush=True)
            self.errors, self.failures, self.skipped = [], [], []

    class Loader(unittest.TestLoader):
        def getTestCaseNames(self, test_class):
            return [name for name in super().getTestCaseNames(test_class)
                    if self.testNamePatterns or "TEST_FULL" in os.environ
                    or not hasattr(getattr(test_class, name), "is_slow")]

    failed: list[str] = []
    loader = Loader()
    if sys.argv[1:]:
        loader.testNamePatterns = [f"*{word}*" for word in sys.argv[1:]]
    result = Tap()
    loader.loadTestsFromModule(sys.modules["__main__"]).run(result)
    result.report()
    sys.exit(bool(failed))
