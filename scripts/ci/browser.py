"""Headless Chromium, for the tests of report.html. They run under Debian's Python, which has Selenium."""
import os
import shutil
import sys
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

FLAGS = ("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
         "--disable-component-update --disable-sync").split()


def require(holds, what):
    print(("ok: " if holds else "FAILED: ") + what)
    if not holds:
        sys.exit(1)


def program(name):
    return shutil.which(name) or sys.exit(f"{name} is not on the PATH")


class Browser(webdriver.Chrome):
    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = program("chromium")
        for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument(flag)
        super().__init__(service=Service(program("chromedriver")), options=options)

    def open(self, path, address="", width=1280, scripts=True, dark=False):
        self.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                             {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False})
        self.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": not scripts})
        self.execute_cdp_cmd("Emulation.setEmulatedMedia",
                             {"features": [{"name": "prefers-color-scheme", "value": "dark" if dark else "light"}]})
        self.get("about:blank")
        self.get(Path(path).resolve().as_uri() + address)

    def run(self, script):
        return self.execute_script(script)

    def one(self, selector):
        return self.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        """Of the elements that are shown."""
        return self.execute_script("return [...document.querySelectorAll(arguments[0])]"
                                   ".filter(e => e.checkVisibility()).map(e => e.innerText.replaceAll('\\xa0', ' '))", selector)

    def text(self, selector):
        return "\n".join(self.texts(selector))

    def sees(self, selector):
        """Whether the element is within the window, once the browser has done its own scrolling."""
        return self.execute_async_script("""const [selector, answer] = arguments;
            requestAnimationFrame(() => requestAnimationFrame(() => {
              const box = document.querySelector(selector)?.getBoundingClientRect();
              answer(Boolean(box?.height) && box.top > -1 && box.bottom < innerHeight + 1);
            }));""", selector)

    def copied_by(self, selector):
        """What a click on the element gives to the clipboard."""
        self.run("navigator.clipboard.writeText = async text => { window.copied = text; }")
        self.one(selector).click()
        return self.run("return window.copied")
