"""Uses the lab's pages in Chromium."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

from chromium import END, HOME, LEFT, RIGHT, BrowserTest, wait_until
from tap import main

TILEJUDGE = Path(__file__).resolve().parents[2] / "build" / "tilejudge"
SEARCHES = ["bfs", "dfs", "ids", "bidirectional", "greedy", "astar", "weighted", "idastar"]

# For every step: the current board, the first of the frontier, and the frontier's size.
READ_STEPS = """((slider, label) => Array.from({ length: Number(slider.max) + 1 }, (_, step) => {
    slider.value = step;
    slider.dispatchEvent(new Event("input"));
    const waiting = document.querySelector(".tree .waiting").getAttribute("d").split("M");
    return [label(".current-card .board"), label(".frontier .board"), waiting.length - 1];
}))(document.querySelector(".stepper input"),
    (selector) => document.querySelector(selector)?.ariaLabel)"""

# The colour of each line of the plot, and whether it is dashed.
READ_STROKES = """[...document.querySelectorAll(".plot polyline")]
    .map((line) => getComputedStyle(line))
    .map((style) => [style.stroke, style.strokeDasharray !== "none"])"""
SCROLL_TABLE = """((table) => (table.scrollLeft = 1000, table.scrollLeft))
    (document.querySelector(".scroll"))"""


class LabPagesTest(BrowserTest):
    def open(self, arguments: str, board: str = "") -> Any:
        """Opens the page of a lab command, and returns its JSON."""
        page = self.directory / "page.html"
        output = subprocess.check_output(
            [str(TILEJUDGE), "lab", *arguments.split(), "--json", "--html", str(page)],
            input=board.encode(),
            env=os.environ | {"XDG_CACHE_HOME": str(self.directory / "cache")},
        )
        self.browser.open(page)
        chart = "document.querySelector('.tree path, .plot path')"
        wait_until(lambda: self.browser.evaluate(f"Boolean({chart})"))
        return json.loads(output)

    def test_the_keys_step_through_astar(self) -> None:
        self.open("trace", "1 2 3 x 4 6 7 5 8")
        self.assertEqual(self.browser.get_texts(".frontier .costs"), ["g0h3f3"])
        self.browser.press(".stepper", RIGHT)
        self.assertEqual(self.browser.get_texts(".frontier .costs"), ["g1h2f3", "g1h4f5", "g1h4f5"])
        self.assertEqual(self.browser.get_texts(".tree text"), ["3", "5", "5", "3"])
        self.browser.press(".stepper", END)
        self.assertEqual(self.browser.get_texts(".stepper .status"), ["This is the goal."])
        self.assertEqual(self.browser.get_texts(".player .path"), ["rdr"])
        self.browser.press(".stepper", LEFT)
        self.assertEqual(self.browser.get_texts(".current-card .costs"), ["g2h1f3"])
        self.browser.press(".stepper", HOME)
        self.assertEqual(self.browser.get_texts(".tree text"), ["3"])

    def test_the_frontier_shows_the_board_that_each_search_takes_next(self) -> None:
        for search in SEARCHES:
            with self.subTest(search):
                trace = self.open(f"trace --size 2x3 --depth 7 --search {search} --nodes 60")
                states = self.browser.evaluate(READ_STEPS)
                self.assertEqual(max(size for _, _, size in states), trace["peak_frontier"])
                for before, after, step in zip(states, states[1:], trace["steps"][1:]):
                    meets = search == "bidirectional" and step["action"] == "goal"
                    if step["action"] != "start" and not meets:
                        self.assertEqual(before[1], after[0])

    def test_a_click_on_a_node_goes_to_its_step(self) -> None:
        self.open("trace", "1 2 3 x 4 6 7 5 8")
        self.browser.press(".stepper", END)
        self.browser.click(".tree text:nth-of-type(4)")
        self.assertEqual(self.browser.get_texts(".progress"), ["2 of 3 expanded"])

    def test_a_stopped_search_says_so_and_has_no_path(self) -> None:
        self.open("trace --search dfs --depth 20 --nodes 50")
        self.browser.press(".stepper", END)
        self.assertIn("stopped here", self.browser.get_texts(".stepper .status")[0])
        self.assertEqual(self.browser.get_texts(".player"), [])

    def test_the_plot_is_logarithmic_and_marks_what_was_stopped(self) -> None:
        output = self.open("compare --depth 4-16 --step 4 --count 2 --search bfs --nodes 4000")
        self.browser.click(".choices button:nth-child(2)")
        heights = self.browser.evaluate(
            "[...document.querySelector('.plot polyline').points].map((point) => point.y)"
        )
        lines = self.browser.evaluate(
            "[...document.querySelectorAll('.axes path')].map((line) => line.getBBox().y)"
        )
        self.assertEqual(self.browser.get_texts(".axes [text-anchor]")[:2], ["10", "100"])
        self.assertEqual(len(heights), 3)
        for height, row in zip(heights, output["rows"]):
            plotted_value = 10 * 10 ** ((lines[0] - height) / (lines[0] - lines[1]))
            self.assertAlmostEqual(plotted_value / row["expanded"], 1, places=3)
        self.assertEqual(self.browser.get_texts("tbody .warning"), ["stopped: nodes"])
        self.assertEqual(len(self.browser.get_texts(".plot .cross")), 1)

    def test_each_line_has_its_own_colour_and_can_be_highlighted_or_hidden(self) -> None:
        self.open(f"compare --depth 4-6 --count 1 --search {','.join(SEARCHES)}")
        lines = self.browser.evaluate(READ_STROKES)
        names = self.browser.get_texts(".legend button")
        self.assertGreater(len(lines), 7)
        self.assertEqual(len({colour for colour, _ in lines}), len(lines))
        dashed = {name.split(" ")[0] for name, (_, is_dashed) in zip(names, lines) if is_dashed}
        self.assertEqual(dashed, {"Depth-first", "Greedy", "Weighted"})
        self.browser.click(".legend button")
        self.assertEqual(len(self.browser.get_texts(".plot .series")), len(lines) - 1)
        self.browser.click(".legend button")
        self.assertEqual(len(self.browser.get_texts(".plot .dimmed")), len(lines) - 1)

    def test_the_best_row_is_the_cheapest_search_that_is_always_optimal(self) -> None:
        self.open("compare --search bfs,astar,weighted --heuristic manhattan", "8 6 7 2 5 4 3 x 1")
        self.assertEqual(self.browser.get_texts("th:has(.best)"), ["A*, Manhattan distance best"])

    def test_the_branching_factor_is_the_terminals(self) -> None:
        arguments = "compare --depth 2-16 --step 1 --count 3 --search bfs,astar"
        self.open(arguments)
        table = subprocess.check_output([str(TILEJUDGE), "lab", *arguments.split()], text=True)
        rows = [line.split() for line in table.splitlines() if " yes " in line]
        self.assertEqual(self.browser.get_texts("td.branching_factor"), [row[-2] for row in rows])

    def test_a_phone_keeps_the_frontier_and_the_first_columns_in_view(self) -> None:
        self.browser.resize(360, 700)
        box = "document.querySelector(arguments[0]).getBoundingClientRect()"
        self.open("trace --depth 12")
        self.assertLessEqual(self.browser.evaluate(box, ".frontier")["bottom"], 700)
        self.open("compare --depth 4-6 --count 1")
        before = self.browser.evaluate(box, "td.depth")["left"]
        self.assertGreater(self.browser.evaluate(SCROLL_TABLE), 100)
        self.assertAlmostEqual(self.browser.evaluate(box, "td.depth")["left"], before, delta=1)

    def test_the_pages_fit_a_phone(self) -> None:
        self.browser.resize(360, 700)
        for arguments in ("trace --size 4x4 --depth 12", "compare --depth 4-6 --count 1"):
            self.open(arguments)
            overflow = "document.body.scrollWidth - document.documentElement.clientWidth"
            self.assertLessEqual(self.browser.evaluate(overflow), 0)


if __name__ == "__main__":
    main()
