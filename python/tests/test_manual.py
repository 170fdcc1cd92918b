import doctest
import re
import shutil

import nbclient
import nbformat
import yosekit


def test_the_page(docs, tmp_path, monkeypatch):
    shutil.copytree(docs / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    # A fence would be read as the end of the output above it.
    text = re.sub(r"(?m)^```.*$", "", (docs / "python.md").read_text(encoding="utf-8"))
    examples = doctest.DocTestParser().get_doctest(text, {}, "python.md", "docs/python.md", 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (failed, attempted > 0) == (0, True)


def test_the_docstrings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runner, finder = doctest.DocTestRunner(), doctest.DocTestFinder()
    for examples in finder.find(yosekit, globs=dict(vars(yosekit))):
        runner.run(examples)
    failed, attempted = runner.summarize(verbose=False)
    assert (failed, attempted > 10) == (0, True)


def test_the_notebook_runs_and_draws(docs):
    notebook = nbformat.read(docs / "examples/tour.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=docs / "examples", timeout=120, startup_timeout=120)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/svg+xml" in output.get("data", {}) for output in outputs) == 7
