"""One metric and data set, with a column for each paper that reports it."""

from dataclasses import dataclass

from notes.evidence.tables.plot import Point, plot
from notes.library.scores.joining import Board, Method, Report


@dataclass
class Measure:
    board: Board

    @property
    def rows(self) -> list[tuple[Method, list[list[Report]]]]:
        papers = self.board.papers
        return [
            (method, [_distinct(method.by_paper.get(each, [])) for each in papers]) for method in self.board.methods
        ]

    @property
    def disputes(self) -> list[str]:
        return [
            f"The papers differ on {method.name}: "
            + ", ".join(f"{report.entry.score} in {report.series.source.name}" for report in method.reports)
            + "."
            for method in self.board.methods
            if method.disputed
        ]

    @property
    def plot(self) -> str:
        points = [
            Point(
                f"{method.name} ({report.series.source.name})" if method.disputed else method.name,
                report.score,
                report.entry.role,
            )
            for method in self.board.methods
            for report in (method.reports if method.disputed else [method.lead])
        ]
        return plot(points, self.board.title)


def _distinct(reports: list[Report]) -> list[Report]:
    """A paper may give the same number in several tables."""
    return list({report.value: report for report in reversed(reports)}.values())[::-1]
