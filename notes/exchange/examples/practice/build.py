"""Runs the practice paper's experiment and typesets it: python notes/exchange/examples/practice/build.py

Needs numpy and typst, which are development dependencies. The product itself only reads the finished PDF.
"""

import json
from pathlib import Path

import numpy as np
import typst
from numpy.typing import NDArray

HERE = Path(__file__).parent
SEEDS, QUERIES, KEYS = 10, 200, 32
DIMENSIONS = (4, 8, 16, 32, 64, 128, 256, 512)
POWERS = {"none": 0, "root": 0.5, "full": 1}  # scores are divided by d to this power


def measure(dimension: int, seed: int) -> dict[str, NDArray[np.float64]]:
    """For each scaling, the mean largest weight, the mean entropy in bits, and the median norm of the Jacobian."""
    random = np.random.default_rng([seed, dimension])
    queries, keys = random.standard_normal((QUERIES, dimension)), random.standard_normal((QUERIES, KEYS, dimension))
    products = np.einsum("qd,qkd->qk", queries, keys)
    results = {}
    for name, power in POWERS.items():
        scores = products / dimension**power
        log_weights = scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
        weights = np.exp(log_weights)
        jacobians = weights[:, :, None] * (np.eye(KEYS) - weights[:, None, :])
        entropy = -(weights * log_weights).sum(axis=1) / np.log(2)
        results[name] = np.array(
            [weights.max(axis=1).mean(), entropy.mean(), np.median(np.linalg.norm(jacobians, axis=(1, 2)))]
        )
    return results


def results() -> dict[str, dict[str, list[list[float]]]]:
    """For each scaling and dimension, the mean and standard deviation of each measure over the seeds."""
    table: dict[str, dict[str, list[list[float]]]] = {name: {} for name in POWERS}
    for dimension in DIMENSIONS:
        runs = [measure(dimension, seed) for seed in range(SEEDS)]
        for name in POWERS:
            values = np.array([run[name] for run in runs])
            table[name][str(dimension)] = np.stack([values.mean(axis=0), values.std(axis=0, ddof=1)], axis=1).tolist()
    return table


def build() -> bytes:
    given = {"seeds": SEEDS, "queries": QUERIES, "keys": KEYS, "dimensions": DIMENSIONS, "results": results()}
    # Typst's own fonts are under the SIL Open Font License and the GUST Font License; a machine's may not be free.
    return typst.compile(str(HERE / "practice.typ"), sys_inputs={"given": json.dumps(given)}, ignore_system_fonts=True)


if __name__ == "__main__":
    (HERE / "practice.pdf").write_bytes(build())
