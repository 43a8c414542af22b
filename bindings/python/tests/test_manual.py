"""The manual's code and the example notebook run."""

import doctest
import re
from pathlib import Path

import nbclient
import nbformat
import pytest

import plytree

BINDING = Path(__file__).parents[1]
ROOT = BINDING.parents[1]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_a_pages_code_runs_and_its_assertions_hold(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    assert any("assert" in block for block in blocks)
    exec(compile("\n".join(blocks), page, "exec"), {"__name__": __name__})


def test_the_packages_example():
    assert doctest.testmod(plytree) == (0, 3)


def test_the_notebook_ends_in_a_plot_of_elo_that_rises():
    notebook = nbformat.read(BINDING / "examples" / "domineering.ipynb", as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell("assert ladder.rows[-1]['elo_low'] > ladder.rows[1]['elo_high']"))
    nbclient.NotebookClient(notebook).execute()
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("image/svg+xml" in data for data in shown)
    assert any(">simulations</text>" in data.get("text/html", "") for data in shown)
