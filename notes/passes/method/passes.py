"""The three passes, how deep each goal goes, and the decisions that end a pass."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Goal:
    key: str
    label: str
    depth: int


GOALS = {
    goal.key: goal
    for goal in (
        Goal("know", "know what it is", 1),
        Goal("use", "use it", 2),
        Goal("build", "build on or review it", 3),
    )
}


@dataclass(frozen=True)
class Decision:
    key: str
    label: str
    # The stage that the reading goes to; None for the next pass.
    stage: str | None
    shortcut: str
    # What is said of a reading that stands at this decision.
    outcome: str = ""


GO_ON = Decision("go_on", "Go on", None, "g")
ENOUGH = Decision("enough", "I have what I came for", "done", "d")
NO_INTEREST = Decision("no_interest", "Stop: of no interest", "done", "", "Stopped: of no interest")
SET_ASIDE = Decision("set_aside", "Set it aside", "done", "", "Set aside")
AFTER_BACKGROUND = Decision("after_background", "Come back after the background reading", "waiting", "")
DROPPED = Decision("dropped", "Dropped on its abstract", "done", "", "Dropped on its abstract")
LATER = Decision("later", "Later", "to_read", "", "Kept for later")

# Whether the reader means to cite a paper, which is what triage asks.
CITE_MARKS = {"must": "Must cite", "maybe": "Maybe cite", "no": "Won’t cite"}


@dataclass(frozen=True)
class PassRules:
    number: int
    name: str
    aim: str
    budget_minutes: int
    decisions: tuple[Decision, ...]

    def decision(self, key: str) -> Decision | None:
        return next((decision for decision in self.decisions if decision.key == key), None)


PASSES = {
    1: PassRules(
        1,
        "Skim",
        "Get the big picture. Every question is optional.",
        10,
        (
            GO_ON,
            ENOUGH,
            NO_INTEREST,
            Decision("no_background", "Stop: I lack the background", "done", "", "Stopped: I lack the background"),
            Decision("bad_assumptions", "Stop: its assumptions fail", "done", "", "Stopped: its assumptions fail"),
        ),
    ),
    2: PassRules(
        2,
        "Evidence",
        "Weigh the figures and tables. Proofs can wait for pass 3.",
        60,
        (GO_ON, ENOUGH, SET_ASIDE, AFTER_BACKGROUND),
    ),
    3: PassRules(
        3,
        "Rebuild",
        "Do the work again, and note what the paper leaves unsaid.",
        300,
        (Decision("rebuilt", "I have rebuilt it", "done", "d", "Rebuilt"), SET_ASIDE),
    ),
}

DECISIONS = {decision.key: decision for rules in PASSES.values() for decision in (*rules.decisions, DROPPED, LATER)}


def recommended(goal: str, number: int) -> Decision:
    """Go on while the goal needs more; else stop, which counts as success."""
    rules = PASSES[number]
    return GO_ON if GOALS[goal].depth > number else next(d for d in rules.decisions if d.stage == "done")
