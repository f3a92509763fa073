"""The checks of test-page that hold the page's kernels to what a real driver was given, and to its build log."""
import os
import re
import shlex
import subprocess
from pathlib import Path

from browser import require
from page_samples import case, merged, report

LITMUS = "litmus/message-passing/acq-rel/device"

# For each listing of the open test: its text as a selection gives it, and its columns of numbers as they are drawn.
LISTINGS = """
document.querySelectorAll('.opened details').forEach(one => one.open || one.firstElementChild.click());
return [...document.querySelectorAll('.opened .listing:has(.numbers)')].map(listing => {
  const columns = [...listing.querySelectorAll('.numbers')];
  const box = one => one.getBoundingClientRect(), code = box(listing.querySelector('pre'));
  getSelection().selectAllChildren(listing);
  return { text: getSelection().toString(), level: columns.every(one => box(one).top === code.top && box(one).bottom === code.bottom),
    numbers: columns.map(one => getComputedStyle(one, '::before').content.slice(1, -1).split('\\\\a ')) };
});"""


def run(out, *arguments, edit=None):
    """Returns the page, and the texts that the driver was given. The injector makes the edit on their way there."""
    wrapper = ["--wrapper", shlex.join(["env", f"LD_PRELOAD={Path('injector.so').resolve()}", f"FAULT_EDIT={edit}"])] if edit else []
    subprocess.run(["./clcheck", *arguments, "--seed", "1", "--expected", "none", "--dump", out / "dump", "--out", out, *wrapper],
                   env={**os.environ, "ASAN_OPTIONS": "verify_asan_link_order=0"}, stdout=subprocess.DEVNULL, check=False)
    return out / "report.html", {path.read_text(encoding="utf-8").rstrip("\n") for path in out.glob("dump/*/*/source*.cl")}


def listings(browser, page):
    browser.open(page, "#status=unexpected")
    browser.one("#matrix td.fail a").click()
    return [{**one, "text": one["text"].rstrip("\n")} for one in browser.run(LISTINGS)]


def logged_line(browser, listing, column):
    """The lines of the listing that have the number of the log's first error."""
    number = re.search(r"\.(?:cl|h):(\d+):\d+", browser.text(".opened pre"))[1]
    return "\n".join(line for line, its in zip(listing["text"].split("\n"), listing["numbers"][column]) if its == number)


def check_built_kernels(browser, directory):
    page, built = run(directory / "shared", "run", LITMUS, "litmus/load-buffering/acq-rel/device", "--local", "2",
                      edit="= AS_SEEN(value)=>= AS_SEEN(77)")
    shown = listings(browser, page)
    require(shown and {one["text"] for one in shown} <= built, "a litmus test has the text that was built, and a selection holds no numbers")
    count = shown[0]["text"].count("\n") + 1
    require(shown[0]["numbers"] == [[str(n + 1) for n in range(count)]] and shown[0]["level"], "each line has its number beside it")
    require(browser.copied_by(".opened .kernel button").rstrip("\n") in built, "Copy gives that text")
    require(page.with_name("results.jsonl").read_text(encoding="utf-8").count("void lost_update_relaxed_device") == 1,
            "the results have a program that two tests share only once")
    require(listings(browser, merged(page.parent, directory / "shared-merged")) == shown, "merged results keep it")

    page, built = run(directory / "apart", "run", LITMUS, "--local", "2", "--build-options", "-Dprepare=1")
    shown = listings(browser, page)
    require(shown and shown[0]["text"] in built and "lost_update" not in shown[0]["text"], "a kernel that was built alone is shown alone")
    require("void prepare" in logged_line(browser, shown[0], 0), "the build log's line is the one with that number")

    for name, kernel, units, *shape in (("program/link/function", "calls_function", 2), ("decode/legacy", "decode", 1, "--local", "max")):
        page, built = run(directory / name, "run", name, *shape, "--build-options", f"-D{kernel}=1")
        texts = {one["text"] for one in listings(browser, page)}
        require(len(texts) >= units and texts <= built, f"{name} has each unit that was built")


def check_line_directives(browser, directory):
    (directory / "own.h").write_text("/*\n#line 70\n*/\nint one(void) { return 1; }\n", encoding="utf-8")
    (directory / "own.cl").write_text('/*!\n[config]\nname: own\n!*/\n#include "own.h"\n\nkernel void k(void) { nonesuch; }\n', encoding="utf-8")
    page, built = run(directory / "own", "try", directory / "own.cl")
    shown = listings(browser, page)
    require(shown and shown[0]["text"] in built, "a user's kernel has the text that was built")
    column = 0 if "input.cl:" in browser.text(".opened") else 1  # Oclgrind's log heeds no #line.
    require("nonesuch" in logged_line(browser, shown[0], column) and "70" not in shown[0]["numbers"][1], "its numbers follow #line as the log does")


def check_stored_kernels(browser, directory):
    def built(name, text):
        return {"type": "test", "test": "a", "device": "0:0", "source": "own", "texts": {name: text},
                "built": [{"text": name, "options": "", "kernels": ["k"]}]}

    cases = [built("1", "the first"), case("a", 0, 8, status="fail"), built("2", "<b>the smallest</b>\n" + "\n" * 500 + "kernel void k()"),
             case("a", 0, 2, status="fail"), built("3", "one that\r\ncrashed"), case("a", 0, 4, status="crash")]
    shown = listings(browser, report(directory, "stored", cases))
    require([one["text"].split("\n")[0] for one in shown] == ["<b>the smallest</b>", "one that"] and all(one["level"] for one in shown),
            "each failure has the text of the case that it shows")
    browser.one(".opened .kernel button + button").click()
    require(browser.run("return document.querySelector('.listing').scrollTop") > 8000, "a button leads to the test's kernel")
    cases = [{"type": "test", "test": "a", "device": "0:0", "source": "one\ntwo"}, case("a", 0, 1, status="fail")]
    shown = listings(browser, report(directory, "unstored", cases))
    require(shown and shown[0]["numbers"] == [["1", "2"]] and "do not hold the text that was built" in browser.text(".opened"),
            "results that lack the text say so")
