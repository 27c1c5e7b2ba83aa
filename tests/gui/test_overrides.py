import ast
import os
import subprocess
import sys
from pathlib import Path

import motifstudio

FAULTY_FIGURE = """
from motifstudio.figures.parts.remark import Remark
from motifstudio.gui import application
from motifstudio.gui.controls.canvas import Canvas
from tests.gui.driver import Driver

app = Driver(application.start([]))
canvas = Canvas(Remark(app.workspace.theme, ""), "Faulty")
app.window.statusBar().addWidget(canvas)
app.wait(50)
canvas.figure.draw = lambda painter: 1 / 0
canvas.figure.update()
app.wait(50)
app.window.leave()
print("still here", flush=True)
"""


def test_a_fault_in_drawing_does_not_end_the_process(tmp_path):
    homes = dict.fromkeys(["XDG_CONFIG_HOME", "XDG_STATE_HOME"], str(tmp_path))
    outcome = subprocess.run(
        [sys.executable, "-c", FAULTY_FIGURE],
        cwd=Path(__file__).parents[2],
        env=os.environ | homes,
        capture_output=True,
        text=True,
    )
    assert "ZeroDivisionError" in outcome.stderr
    assert outcome.stdout == "still here\n"


def test_every_method_that_qt_calls_is_marked():
    unmarked = [
        f"{path.name}: {node.name}"
        for path in Path(motifstudio.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.FunctionDef)
        and (not node.name.islower() or node.name in ("paint", "event"))
        and "called_by_qt" not in map(ast.unparse, node.decorator_list)
    ]
    assert unmarked == []
