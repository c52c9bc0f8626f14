import re

import nbformat
from helpers import ROOT
from nbclient import NotebookClient


def test_the_notebook_does_the_four_exercises(tmp_path):
    notebook = nbformat.read(ROOT / "examples" / "exercises.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    printed = "".join(output.text for output in outputs if output.get("name") == "stdout")
    verdicts = dict(re.findall(r"(.+): [\d.]+%, (\w+)", printed))
    assert verdicts.pop("tanh, width 3") == "separated"
    assert list(verdicts.values()) == ["counterexample"] * 5
    assert all(float(re.search(rf"{head}: ([\d.]+)%", printed)[1]) > 95 for head in ("softmax", "neighbours"))
    assert sum(output.get("data", {}).get("text/html", "").startswith("<video") for output in outputs) == 2
