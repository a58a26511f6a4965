import os
import re
import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.processes import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
WANTED = {"run": PROJECT["project"]["dependencies"], **PROJECT["dependency-groups"]}


@pytest.mark.parametrize("name", WANTED)
def test_each_lock_satisfies_pyproject_and_names_no_host(name):
    lock = (ROOT / "requirements" / f"{name}.txt").read_text()
    locked = dict(re.findall(r"^([\w.-]+)==(\S+)", lock, re.MULTILINE))
    for wanted in map(Requirement, WANTED[name]):
        version = locked.get(canonicalize_name(wanted.name))
        assert version, f"{wanted.name} is not locked: run `python3 run.py lock`"
        assert wanted.specifier.contains(version, prereleases=True)
    assert "://" not in lock


def test_a_failed_install_gets_one_sentence_and_leaves_no_stamp(tmp_path):
    shutil.copy(ROOT / "run.py", tmp_path)
    shutil.copytree(ROOT / "requirements", tmp_path / "requirements")
    no_index = os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path)}
    no_index.pop("PYTHONPATH", None)
    failed = subprocess.run([sys.executable, tmp_path / "run.py"], env=no_index, capture_output=True, text=True)
    assert failed.returncode == 1
    assert failed.stderr.splitlines()[-1].startswith("Installing uv failed")
    assert "Traceback" not in failed.stderr
    assert "No matching distribution" in (tmp_path / ".venv/install.log").read_text()
    assert not (tmp_path / ".venv/installer.stamp").exists()


@pytest.mark.parametrize(("ci", "status", "said"), [("", 0, "NOT RUN: no-such-program"), ("true", 1, "2 failed")])
def test_no_test_drops_out_quietly(tmp_path, ci, status, said):
    (tmp_path / "test_sample.py").write_text(
        "import pytest\n"
        "def test_skips(): pytest.skip('not today')\n"
        "@pytest.mark.needs('no-such-program')\n"
        "def test_needs(): raise FileNotFoundError\n"
    )
    settings = {"CI": ci, "PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", "-p", "tests.support.programs"]
    ran = subprocess.run(command, cwd=tmp_path, env=os.environ | settings, capture_output=True, text=True)
    assert ran.returncode == status
    assert said in ran.stdout
