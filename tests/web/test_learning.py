"""Learn, with a stand-in for htr-adapt, since the planted model has no weights to train."""

import subprocess
import sys

import pytest

from htr.core.alphabet import Alphabet
from tests.planted import ALPHABET, write_model
from tests.web.workbench import expect, stored, unread_page

ADAPT = """
import json, pathlib, shutil, sys, time
learnt, out = pathlib.Path(sys.argv[1]), pathlib.Path(sys.argv[sys.argv.index("--out") + 1])
print(json.dumps({"event": "progress", "fraction": 0.4, "message": "Training"}), flush=True)
while not learnt.exists():
    time.sleep(0.05)
out.parent.mkdir(parents=True, exist_ok=True)
shutil.copy(learnt, out)
print(json.dumps({"event": "result", "improved": True, "reason": "Better.", "cer_before": 0.2, "cer_after": 0.125}))
"""
SERVE = """
import sys
from htr.serve import cli
from htr.serve.workbench import learning
learning.COMMAND[1:] = ["-Sc", *sys.argv[1:3]]
learning.require_extra = lambda *_: None
cli.main(sys.argv[3:])
"""


@pytest.fixture
def url(model, tmp_path):
    unread_page(tmp_path / "scans", ["aa", "ab", "ac"])
    options = [tmp_path / "scans", "--model", model, "--port", "0", "--threads", "1"]
    line = [sys.executable, "-c", SERVE, ADAPT, tmp_path / "learnt.onnx", *options]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as process:
        yield next(row.split()[-1] for row in process.stderr if row.startswith("Serving on"))
        process.terminate()


def test_learning_is_stopped_finished_and_taken_back(url, open_tab, tmp_path):
    tab = open_tab(url)
    tab.shows(["aa", "ab", "ac"])
    tab.press("Enter")
    tab.command("learn")
    expect(tab("#learn-lines")).to_contain_text("1 line checked")
    tab("#learn-start").click()
    expect(tab("#learn-label")).to_have_text("Learning 40%")
    tab("#learn-stop").click()
    expect(tab("#learn-message")).to_contain_text("Stopped")
    tab("#learn-start").click()
    expect(tab("#learn-label")).to_have_text("Learning 40%")
    tab.press("Escape")

    write_model(tmp_path / "new.onnx", Alphabet(("z", *ALPHABET.labels[1:]))).rename(tmp_path / "learnt.onnx")
    tab.shows(["aa", "ab", "zc"])  # the line with the cursor does not change under it
    tab("textarea").first.click()
    tab.shows(["aa", "zb", "zc"])
    tab.page.get_by_role("button", name="Show the result").click()
    expect(tab("#learn-result")).to_contain_text("20.0% before 12.5% after")
    assert not tab.serious_findings()
    tab("#learn-restore").click()
    tab.shows(["aa", "ab", "ac"])
    assert stored(tmp_path / "scans" / "page.xml") == ["aa*", "ab", "ac"]


def test_without_the_train_extra_it_says_how_to_get_it(start):
    def without_extra(route):
        listing = route.fetch().json()
        listing["learning"]["unavailable"] = "To learn, pip install it."
        route.fulfill(json=listing)

    tab = start()
    tab.page.route("**/v1/pages?*", without_extra)
    tab.command("learn")
    expect(tab("#learn-message")).to_have_text("To learn, pip install it.")
    expect(tab("#learn-start")).to_be_disabled()
    tab.page.unroute_all(behavior="ignoreErrors")
