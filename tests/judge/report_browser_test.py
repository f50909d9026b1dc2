"""Uses the HTML reports in Chromium, as a student and a teacher would."""

import json
import os
import subprocess
from pathlib import Path

import records
from chromium import END, ESCAPE, HOME, LEFT, RIGHT, SPACE, BrowserTest, wait_until
from tap import main

BUILD = Path(__file__).resolve().parents[2] / "build"
ANSWER = '.player[aria-label$="answer"]'
SOLUTION = '.player[aria-label="A shortest solution"]'

# Reads the tiles' screen coordinates, not the player's state.
TILES_IN_READING_ORDER = """[...document.querySelectorAll(arguments[0] + ' :is(.tile, .blank)')]
    .map((tile) => [tile.getBoundingClientRect(), Number(tile.textContent)])
    .sort(([a], [b]) => Math.round(a.y - b.y) || a.x - b.x).map(([, tile]) => tile)"""


class PagesTest(BrowserTest):
    pages: dict[str, Path]

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        lines = "".join(json.dumps(record) + "\n" for record in records.make_students())
        subprocess.run([BUILD / "render-records", cls.directory], input=lines.encode(), check=True)
        results = json.loads((cls.directory / "results.json").read_bytes())
        cls.pages = {row["name"]: cls.directory / row["page"] for row in results["submissions"]}
        cls.pages["index"] = cls.directory / "index.html"

    def open(self, name: str) -> None:
        self.browser.open(self.pages[name])

    def get_tiles(self, player: str = ANSWER) -> list[int]:
        wait_until(lambda: self.browser.evaluate("document.getAnimations().length") == 0)
        return list(self.browser.evaluate(TILES_IN_READING_ORDER, player))

    def get_status(self, player: str = ANSWER) -> str:
        return self.browser.get_texts(f"{player} .status")[0]

    def wait_for_pause(self, player: str = ANSWER) -> None:
        wait_until(lambda: self.browser.get_texts(f'{player} [aria-label="Play"]'))

    def test_a_graded_program_gets_a_page_that_plays(self) -> None:
        (self.directory / "puzzle.yaml").write_text(
            "format: 1\ngroups: [{name: sample, boards: [1 2 3 x 4 6 7 5 8]}]\n"
        )
        source, page = self.directory / "down.c", self.directory / "down.html"
        source.write_text('#include <stdio.h>\nint main(void) { puts("rddr"); }\n')
        result = subprocess.run(
            [BUILD / "tilejudge", "grade", self.directory, source, "--html", page],
            env=os.environ | {"XDG_CACHE_HOME": str(self.directory / "cache")},
            capture_output=True,
        )
        self.assertEqual(result.returncode, 1, result)
        self.browser.open(page)
        self.browser.press(ANSWER, SPACE)
        self.browser.press(SOLUTION, SPACE)
        self.wait_for_pause(ANSWER)
        self.wait_for_pause(SOLUTION)
        self.assertEqual(self.get_status(), "Move 3: the blank cannot go down.")
        self.assertEqual(self.get_tiles(SOLUTION), records.EIGHT_PUZZLE["goal"])

    def grade(self, problem: str, answer: str, *flags: str) -> list[str]:
        """Grades a program that always prints `answer`, and opens its page. Returns the text of the
        page, the terminal report and the Gradescope report."""
        (self.directory / "puzzle.yaml").write_text(f"format: 1\n{problem}\n")
        source, page = self.directory / "fixed.c", self.directory / "fixed.html"
        source.write_text(f'int puts(const char *);\nint main(void) {{ puts("{answer}"); }}\n')
        reports = ["--html", str(page), "--gradescope", str(self.directory / "fixed.json")]
        result = subprocess.run(
            [BUILD / "tilejudge", "grade", self.directory, source, "--locale", "en",
             *reports, *flags],
            env=os.environ | {"XDG_CACHE_HOME": str(self.directory / "cache")},
            capture_output=True,
            text=True,
        )
        self.assertEqual(result.returncode, 1, result)
        self.browser.open(page)
        gradescope = json.loads((self.directory / "fixed.json").read_bytes())["output"]
        return [self.browser.evaluate("document.body.innerText"), result.stdout, gradescope]

    def test_failing_only_a_hidden_group_is_explained(self) -> None:
        groups = (
            "groups: [{name: open, boards: [1234567x8]},"
            " {name: final, hidden: true, boards: [1234567x8, 123456x78]}]"
        )
        for report in self.grade(groups, "r"):
            self.assertIn('failed 1 test in the hidden group "final" (wrong answer)', report)
            self.assertIn("No visible test failed", report)
        self.assertEqual(self.browser.get_texts(".board"), [])

    def test_points_lost_to_stopping_early_are_explained(self) -> None:
        groups = "groups: [{name: open, points: 9, boards: [123456x78, 1234567x8, 12345x786]}]"
        for report in self.grade(groups, "r", "--stop-early"):
            self.assertIn('in "open" 2 tests were not run. A test that is not run earns no', report)
        for report in self.grade(groups, "r"):
            self.assertNotIn("not run", report)

    def test_a_path_over_the_limit_is_marked_and_does_not_end_well(self) -> None:
        problem = "answer: {accept: any, max_moves: 2}\ngroups: [{name: a, boards: [1234567x8]}]"
        self.grade(problem, "rlrlr")
        self.assertEqual(self.browser.get_texts(".path .past-limit"), ["r", "l", "r"])
        self.browser.press(ANSWER, END)
        self.assertEqual(self.get_status(), "Move 3: this is past the limit of 2 moves.")
        self.browser.press(ANSWER, END)
        messages = self.browser.get_texts(f"{ANSWER} .status.error")
        self.assertEqual(messages, ["At the goal after 5 moves; the limit is 2."])

    def test_a_board_in_a_message_breaks_only_between_rows(self) -> None:
        self.grade("groups: [{name: a, boards: [123456x78]}]", "r")
        self.browser.click(".group summary")
        rows = ["1 2 3 /", "4 5 6 /", "7 x 8", "1 2 3 /", "4 5 6 /", "7 8 x"]
        self.assertEqual(self.browser.get_texts(".board-text span"), 2 * rows)
        spans = "[...document.querySelectorAll('.board-text span')]"
        for width in range(280, 480, 25):
            self.browser.resize(width, 700)
            boxes = self.browser.evaluate(f"{spans}.map((row) => [...row.getClientRects()])")
            self.assertEqual([len(lines) for lines in boxes], [1] * 12)
            self.assertLessEqual(max(lines[0]["right"] for lines in boxes), width)

    def test_space_plays_after_a_click_on_step_back(self) -> None:
        self.open("illegal")
        self.browser.press(SOLUTION, END)
        self.browser.click(f'{SOLUTION} [aria-label="Step back"]')
        self.browser.press(":focus", SPACE)
        self.wait_for_pause(SOLUTION)
        self.assertEqual(self.get_status(SOLUTION), "At the goal after 3 moves.")

    def test_a_page_follows_the_browser_until_the_reader_switches(self) -> None:
        def set_languages(languages: str) -> None:
            agent = {"userAgent": "test", "acceptLanguage": languages}
            self.browser.send_cdp("Emulation.setUserAgentOverride", agent)

        self.addCleanup(set_languages, "en")
        self.addCleanup(self.browser.evaluate, "localStorage.clear()")
        set_languages("fr,zh-TW,en")
        self.open("illegal")
        self.assertEqual(self.browser.get_texts(".outcome .badge"), ["答案错误"])
        self.browser.press(".player", END)
        self.assertRegex(self.get_status(".player"), "^第 .* 步：空格不能向.移动。$")
        self.browser.click('.locales [lang="en"]')
        wait_until(lambda: self.browser.get_texts(".outcome .badge") == ["Wrong answer"])
        self.open("index")
        self.assertEqual(self.browser.get_texts('.locales [aria-pressed="true"]'), ["English"])

    def test_a_stored_message_is_shown_in_either_language(self) -> None:
        def make_message(english: str, name: str, *arguments: object) -> records.Json:
            return {"message": english, "message_id": name, "message_args": arguments}

        passed = make_message("1 of 2 tests passed.", "gradescope.passed", 1, 2)
        parts = [
            make_message("%s: 1 of 2 tests passed.", "report.in-test", "%s", passed),
            make_message(" No such id.", "report.unknown"),
            make_message(" Too few arguments.", "gradescope.passed", 1),
        ]
        english = "".join(part["message"] for part in parts)
        stored = records.make_unrun_student("stored", "CE", english)
        stored |= make_message(english, "sequence", *parts)
        directory = self.directory / "stored"
        line = json.dumps(stored) + "\n"
        subprocess.run([BUILD / "render-records", directory], input=line.encode(), check=True)
        self.addCleanup(self.browser.evaluate, "localStorage.clear()")
        self.browser.open(next(directory.glob("*/stored-*.html")))
        self.assertEqual(self.browser.get_texts("pre"), [english])
        self.browser.click('.locales [lang="zh"]')
        chinese = "%s：2 个测试点中通过 1 个。 No such id. Too few arguments."
        wait_until(lambda: self.browser.get_texts("pre") == [chinese])
        self.open("absent")  # without an id, as release 0.1.0 stored it
        texts = self.browser.get_texts(".card > *")
        self.assertEqual(texts, ["没有可评测的程序", "Nothing was handed in."])

    def test_playing_stops_at_an_illegal_move(self) -> None:
        self.open("illegal")
        self.assertEqual(self.get_tiles(), records.EIGHT_PUZZLE["start"])
        self.browser.click(f'{ANSWER} [aria-label="Play"]')
        self.wait_for_pause()
        self.assertEqual(self.get_status(), "Move 3: the blank cannot go down.")
        self.assertEqual(self.get_tiles(), [1, 2, 3, 4, 5, 6, 7, 0, 8])
        self.browser.click(f'{ANSWER} [aria-label="Step forward"]')
        self.assertIn("Move 3:", self.get_status())
        self.assertEqual(self.get_tiles(SOLUTION), records.EIGHT_PUZZLE["start"])

    def test_playing_stops_at_a_detour_and_can_go_on(self) -> None:
        self.open("detour")
        self.browser.press(ANSWER, SPACE)
        self.wait_for_pause()
        self.assertEqual(self.get_status(), "Move 2: no shortest path goes this way.")
        self.assertEqual(self.browser.get_texts(f"{ANSWER} .tile.wrong"), ["2"])
        self.browser.press(ANSWER, SPACE)
        self.wait_for_pause()
        self.assertEqual(self.get_status(), "At the goal after 5 moves.")

    def test_buttons_and_keys_step(self) -> None:
        self.open("illegal")
        for button, key, tiles in [
            ("Step forward", RIGHT, [1, 2, 3, 4, 0, 6, 7, 5, 8]),
            ("To the end", END, records.EIGHT_PUZZLE["goal"]),
            ("Step back", LEFT, [1, 2, 3, 4, 5, 6, 7, 0, 8]),
            ("To the start", HOME, records.EIGHT_PUZZLE["start"]),
        ]:
            self.browser.click(f'{SOLUTION} [aria-label="{button}"]')
            self.assertEqual(self.get_tiles(SOLUTION), tiles)
            self.browser.press(ANSWER, key)
            if key in (RIGHT, HOME):
                self.assertEqual(self.get_tiles(), tiles)

    def test_pausing_holds_the_position(self) -> None:
        self.open("large")
        self.browser.press(ANSWER, SPACE + SPACE)
        paused = self.get_status()
        self.browser.evaluate("new Promise((done) => setTimeout(done, 800))")
        self.assertEqual(self.get_status(), paused)
        self.assertRegex(paused, r"^Move \d+: the blank goes")

    def test_tiles_slide(self) -> None:
        self.open("illegal")
        self.get_tiles()
        step = "document.querySelector('.forward').click()"
        name = "(a) => a.transitionProperty + a.effect.target.textContent"
        animations = f"document.getAnimations().map({name})"
        self.assertIn("transform4", self.browser.evaluate(f"{step}, {animations}"))

    def test_a_path_that_ends_short_says_so(self) -> None:
        self.open("short")
        self.browser.press(ANSWER, END)
        self.assertEqual(self.get_status(), "The path ends with 2 tiles out of place.")

    def test_an_id_is_beside_the_name(self) -> None:
        self.open("short")
        self.assertEqual(self.browser.get_texts("h1"), ["short (07)"])
        self.open("index")
        self.browser.press("input[type=search]", "07")
        self.assertEqual(self.browser.get_texts("tbody th"), ["short 07"])

    def test_a_count_has_a_board_but_no_path_of_its_own(self) -> None:
        self.open("count")
        self.assertEqual(self.browser.get_texts("h3"), ["A shortest solution", "The goal"])
        self.browser.click(".choices :last-child")
        self.assertEqual(self.browser.get_texts(".callout strong"), ["Wrong answer on random/001"])

    def test_a_large_board_follows_the_blank(self) -> None:
        self.open("large")
        self.browser.click(f'{ANSWER} [data-move="32"]')
        tiles = self.get_tiles()
        self.assertEqual(len(tiles), 100)
        # The blank is in row 12, column 20, counted from 0, and has pushed its column up.
        blank_index = tiles.index(0)
        self.assertEqual([tiles[blank_index + offset] for offset in (-10, -1, 10)], [380, 379, 410])

    def test_hostile_text_stays_text(self) -> None:
        self.open(records.INJECTION)
        self.assertEqual(self.browser.get_texts("h1"), [records.INJECTION])
        title = self.browser.evaluate("document.title")
        self.assertEqual(title, f"{records.INJECTION}: Eight <puzzle>")
        self.assertIn(records.INJECTION + "\\x1b\\u202e\uffff", self.browser.get_texts("pre"))
        self.open("broken")
        self.assertIn(records.INJECTION, self.browser.get_texts("pre")[0])
        self.open("index")
        self.assertIn(records.INJECTION, self.browser.get_texts("tbody th"))

    def test_the_policy_admits_no_other_style(self) -> None:
        self.open("right")
        self.browser.evaluate("document.body.setAttribute('style', 'display: none')")
        self.assertEqual(self.browser.get_texts("h1"), ["right"])
        self.assertIn("Content Security Policy", "".join(self.browser.read_errors()))

    def test_every_page_fits_a_phone(self) -> None:
        self.browser.resize(360, 700)
        for name in self.pages:
            self.open(name)
            self.assertEqual(len(self.browser.get_texts("h1")), 1, name)
            self.assertEqual(self.browser.evaluate("document.images.length"), 0, name)
            self.assertLessEqual(self.browser.evaluate("document.body.scrollWidth"), 360, name)

    def test_the_table_sorts_filters_and_links(self) -> None:
        self.open("index")
        scores = ["–", "0", "0", "0", "50", "50", "66.67", "83.33", "89.56", "91.78", "100", "100"]
        self.browser.click("th.total button")
        self.assertEqual(self.browser.get_texts("td.total"), scores)
        self.browser.press("th.total button", SPACE)
        self.assertEqual(self.browser.get_texts("td.total"), scores[::-1])
        self.browser.press("input[type=search]", "张")
        self.assertEqual(self.browser.get_texts("tbody th"), ["张伟"])
        self.browser.click("tbody tr:not([hidden]) a")
        wait_until(lambda: self.browser.get_texts("h1") == ["张伟"])

    def test_the_overview_adds_up(self) -> None:
        self.open("index")
        self.assertEqual(self.browser.get_texts("dd"), ["12", "2", "75", "63.13", "1", "1"])
        bands = self.browser.get_texts(".histogram div > :first-child")
        self.assertEqual(bands, ["2", "", "", "", "", "2", "1", "", "2", "1", "2"])
        self.assertEqual(self.browser.get_texts(".hardest li")[0], "random/0186 of 9")
        self.assertIn("The count is off by one1 of 11", self.browser.get_texts(".mistakes li"))
        self.assertEqual(self.browser.get_texts(".identical a"), ["right", "张伟"])

    def test_a_mistake_plays_without_names(self) -> None:
        self.open("index")
        self.browser.click("input[type=checkbox]")
        self.browser.click(".mistakes button")
        self.browser.press(ANSWER, END)
        self.assertIn("cannot go down", self.get_status())
        self.assertNotIn("张伟", self.browser.evaluate("document.body.innerText"))
        self.browser.press(ANSWER, ESCAPE)
        wait_until(lambda: not self.browser.get_texts("dialog"))


if __name__ == "__main__":
    main()
