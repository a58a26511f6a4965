"""Real papers, exports and tables that belong to others, and so lie outside the project."""

import os
from pathlib import Path

CORPUS = Path(os.environ.get("THREEPASS_CORPUS") or Path(__file__).resolve().parents[3] / "shared")
