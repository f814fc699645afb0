"""The docs' examples run, their links lead somewhere, and the table of schemes is current."""

import re
import shlex

import pytest

from scripts import scheme_table
from termlab.cli import main
from termlab.home import HOME

PAGES = [HOME / "README.md", *sorted(HOME.glob("docs/*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_and_links(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf-8")
    for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(code, {})
        assert capsys.readouterr().out
    for line in "".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL)).splitlines():
        if line.startswith("termlab "):
            assert main(shlex.split(line, comments=True)[1:]) == 0, line
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]


def test_the_table_of_schemes_is_current():
    assert scheme_table.PAGE.read_text(encoding="utf-8") == scheme_table.page()
