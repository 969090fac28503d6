"""The page's layout in a real browser."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

from indicmt.evaluate.report.contents import contents_of
from indicmt.evaluate.report.page import to_html
from studies import THIRTEEN, full_study

BROWSER = shutil.which("chromium")
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run"]
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# The page allows no script, so an outer page measures it, in frames as wide as a phone and a laptop.
MEASURE = """<script>onload = () => { document.body.textContent = JSON.stringify(Array.from(frames, frame => {
  const page = frame.document, all = selector => [...page.querySelectorAll(selector)];
  all('details').forEach(details => details.open = true);
  const inside = text => {
    const box = text.getBoundingClientRect(), picture = text.ownerSVGElement.getBoundingClientRect();
    return box.left >= picture.left && box.right <= picture.right && box.bottom <= picture.bottom;
  };
  return {
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    scrolling: all('.scroll').filter(box => box.scrollWidth > box.clientWidth).length,
    clipped: all('svg text').filter(text => !inside(text)).map(text => text.textContent),
    shaded: all('#bleu tbody td').filter(td => frame.getComputedStyle(td).backgroundColor.startsWith('rgb(')).length,
  };
})); };</script>"""


@pytest.mark.skipif(not BROWSER, reason="needs chromium")
@pytest.mark.parametrize("codes", [THIRTEEN, ["en", "ur"]], ids=len)
def test_the_page_fits_a_phone_and_a_laptop(codes, tmp_path):
    study = full_study(codes)
    page = html.escape(to_html(contents_of(study)))
    frames = "".join(f'<iframe width="{width}" srcdoc="{page}"></iframe>' for width in (375, 1280))
    (tmp_path / "outer.html").write_text(f'<meta charset="utf-8">{MEASURE}{frames}', encoding="utf-8")
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [BROWSER, *FLAGS, *OFFLINE, *as_root, f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom"]
    dom = subprocess.run([*command, (tmp_path / "outer.html").as_uri()], capture_output=True, check=True, timeout=120)
    phone, laptop = json.loads(re.search(rb"<body>(.*)</body>", dom.stdout)[1])
    for view in (phone, laptop):
        assert (view["overflow"], view["clipped"], view["shaded"]) == (0, [], len(study.results))
    assert laptop["scrolling"] == 0
