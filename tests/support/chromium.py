"""A minimal WebDriver client, which starts its own chromedriver."""

import http.client
import json
import os
import re
import shutil
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

SPACE, END, HOME, LEFT, RIGHT, ESCAPE = " ", "\ue010", "\ue011", "\ue012", "\ue014", "\ue00c"

FLAGS = [
    "--headless",
    "--accept-lang=en",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--window-size=1280,1000",
    # As root, Chromium starts only without its sandbox.
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
]


class Chromium:
    def __init__(self) -> None:
        self.driver = subprocess.Popen(
            ["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True
        )
        try:
            self.port = self.read_port()
            options = {"args": FLAGS, "binary": shutil.which("chromium")}
            required = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "WARNING"}}
            body = {"capabilities": {"alwaysMatch": required}}
            session = self.send_request("POST", "/session", body)
            self.session = f"/session/{session['sessionId']}"
        except BaseException:
            self.stop_driver()
            raise

    def read_port(self) -> int:
        for line in self.driver.stdout or []:
            if match := re.search(r"successfully on port (\d+)", line):
                return int(match[1])
        raise RuntimeError("chromedriver did not start")

    def stop_driver(self) -> None:
        with self.driver:
            self.driver.terminate()

    def close(self) -> None:
        try:
            self.send_request("DELETE", self.session, {})
        finally:
            self.stop_driver()

    def send_request(self, method: str, path: str, body: dict[str, Any]) -> Any:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        connection.request(method, path, json.dumps(body))
        response = connection.getresponse()
        value = json.load(response)["value"]
        connection.close()
        if response.status != 200:
            raise RuntimeError(f"{path}: {value['message']}")
        return value

    def send_command(self, path: str, /, **body: Any) -> Any:
        return self.send_request("POST", f"{self.session}/{path}", body)

    def send_cdp(self, method: str, parameters: dict[str, Any]) -> None:
        """Calls `method` of the Chrome DevTools Protocol."""
        self.send_command("goog/cdp/execute", cmd=method, params=parameters)

    def open(self, page: Path) -> None:
        self.send_command("url", url=page.as_uri())

    def evaluate(self, expression: str, *arguments: Any) -> Any:
        return self.send_command("execute/sync", script=f"return {expression}", args=arguments)

    def resize(self, width: int, height: int) -> None:
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.send_cdp("Emulation.setDeviceMetricsOverride", metrics)

    def get_texts(self, selector: str) -> list[str]:
        """Returns the text of each visible element that matches `selector`."""
        elements = "[...document.querySelectorAll(arguments[0])].filter((e) => e.checkVisibility())"
        return list(self.evaluate(f"{elements}.map((e) => e.textContent)", selector))

    def find_element(self, selector: str) -> str:
        (reference,) = self.send_command("element", using="css selector", value=selector).values()
        return f"element/{reference}"

    def click(self, selector: str) -> None:
        self.send_command(f"{self.find_element(selector)}/click")

    def press(self, selector: str, keys: str) -> None:
        self.send_command(f"{self.find_element(selector)}/value", text=keys)

    def read_errors(self) -> list[str]:
        """Returns the script errors and policy violations since the last call."""
        return [entry["message"] for entry in self.send_command("se/log", type="browser")]


class BrowserTest(unittest.TestCase):
    """Tests that share a browser and a temporary directory, and fail on any script error."""

    browser: Chromium
    directory: Path

    @classmethod
    def setUpClass(cls) -> None:
        temporary = tempfile.TemporaryDirectory()
        cls.addClassCleanup(temporary.cleanup)
        cls.directory = Path(temporary.name)
        cls.browser = Chromium()
        cls.addClassCleanup(cls.browser.close)

    def setUp(self) -> None:
        self.browser.resize(1280, 1000)

    def tearDown(self) -> None:
        self.assertEqual(self.browser.read_errors(), [])


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("the condition was still false after 60 s")
        time.sleep(0.05)
