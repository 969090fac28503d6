"""A report's files, read back by parsers of their formats."""

import csv
import shutil
import subprocess
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from indicmt.evaluate.report.contents import contents_of
from indicmt.evaluate.report.publish import publish
from indicmt.evaluate.report.study import CurvePoint, Example, Language
from indicmt.evaluate.report.terminal import to_text
from studies import LANGUAGES, result, study_of

ODD = '=1+1 <b>x</b> &amp; "q", [red]a|b[/] *c* _d_ `e` \\relax{ $ # % ^ ~ {{ 2 }}'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data)


@pytest.fixture(scope="module")
def contents():
    languages = LANGUAGES | {"xx": Language("xx", ODD, f"{ODD}\x1b\n", "Latn")}
    curve, examples = [CurvePoint(100, 1.0), CurvePoint(990, 5.0)], [Example(ODD, "ترجمہ", "حوالہ")]
    odd = result("xx", "ur", 5.0, languages=languages, model=ODD, baseline_bleu=7.5, curve=curve, examples=examples)
    return contents_of(study_of(odd, result("ur", "en", 0.0, demonstration=True), baseline=ODD))


@pytest.fixture(scope="module")
def folder(contents, tmp_path_factory):
    return publish(contents, tmp_path_factory.mktemp("report") / "new" / "folder")[0].parent


def read(path):
    return path.read_text(encoding="utf-8")


def rows_of(path):
    return list(csv.reader(read(path).splitlines()))


def test_the_page_keeps_text_as_text_and_refers_to_nothing_outside(folder):
    page = Page(read(folder / "report.html"))
    assert ODD in page.texts
    assert not {tag for tag, _ in page.tags} & {"b", "script", "link", "img"}
    assert all(attributes.get("href", "#").startswith("#") for _, attributes in page.tags)


def test_examples_carry_their_language_and_direction(folder):
    lines = [attributes for tag, attributes in Page(read(folder / "report.html")).tags if tag == "dd"]
    assert lines == [{"lang": "xx", "dir": "ltr"}, *[{"lang": "ur", "dir": "rtl"}] * 2]


def test_every_picture_is_well_formed(folder):
    pictures = {path.stem: ElementTree.parse(path).getroot() for path in folder.glob("*.svg")}
    assert {"bleu", "chrf", "entropy", "entropy_squares", "bleu_entropy", "bleu_vocabulary", "curves"} < set(pictures)
    assert f"BLEU gain over {ODD}" in pictures["gain"].itertext()


def test_squares_have_areas_in_proportion(tmp_path):
    publish(contents_of(study_of(result("en", "hi", entropy=10), result("hi", "en", entropy=40))), tmp_path)
    root = ElementTree.parse(tmp_path / "entropy_squares.svg").getroot()
    small, large = sorted(float(square.get("width")) for square in root.findall("{*}rect") if len(square))
    assert large / small == pytest.approx(2, rel=0.01)


def test_csv_has_bare_figures_and_no_formula(folder):
    assert rows_of(folder / "bleu.csv")[-1] == ["ur", "", "0.0", ""]
    assert rows_of(folder / "gain.csv")[1] == ["xx", "", "", "-2.5"]
    assert rows_of(folder / "models.csv")[1][:2] == ["xx-ur", f"'{ODD}"]


def test_markdown_keeps_text_as_text(folder):
    page = Page(MarkdownIt().enable("table").render(read(folder / "report.md")))
    assert ODD in page.texts
    assert not {tag for tag, _ in page.tags} & {"b", "em", "code", "a"}


def test_the_terminal_gets_no_control_character(contents):
    text = to_text(contents, 200)
    assert ODD in text and "\x1b" not in text


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_compiles(folder, tmp_path):
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", folder / "report.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=120)
    assert done.returncode == 0, done.stdout[-1000:]
