import json
import re
import subprocess
import sys

import pytest

from tests.support.processes import PATIENCE, ROOT, environment, migrated_folder


def test_the_benchmark_of_the_pages_fills_a_library_and_is_served_every_page(tmp_path):
    migrated_folder(tmp_path / "data")
    command = [sys.executable, "-m", "benchmarks.pages", "--papers", "40", "--requests", "2", "--data", tmp_path]
    ran = subprocess.run(command, cwd=ROOT, env=environment(tmp_path), capture_output=True, text=True, timeout=PATIENCE)
    assert ran.returncode == 0, ran.stderr
    assert "| Autosave, an answer |" in ran.stdout


@pytest.mark.needs("pdflatex")
def test_the_benchmark_of_the_audit_typesets_a_paper_and_scores_it(tmp_path):
    command = [sys.executable, "-m", "benchmarks.audit", "--papers", "1", "--pairs", "0", "--folder", tmp_path]
    ran = subprocess.run(command, cwd=ROOT, env=environment(tmp_path), capture_output=True, text=True, timeout=PATIENCE)
    assert ran.returncode == 0, ran.stderr
    (labels,) = tmp_path.glob("*.json")
    assert f"| All | {len(json.loads(labels.read_text())['faults'])} |" in ran.stdout
    assert float(re.search(r"([\d.]+)% are right", ran.stdout)[1]) > 50
