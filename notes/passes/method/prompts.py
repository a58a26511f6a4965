"""What each pass asks. The passes and the five Cs are from S. Keshav, How to Read a Paper (2007)."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Prompt:
    key: str
    label: str
    question: str
    pass_number: int
    choices: dict[str, str] = field(default_factory=dict)

    @property
    def slot(self) -> str:
        return f"answer.{self.key}"


CATEGORIES = {
    "architecture": "Architecture",
    "training": "Training method",
    "theory": "Theory",
    "application": "Application",
    "analysis": "Analysis",
    "benchmark": "Benchmark",
    "system": "System",
    "survey": "Survey",
    "other": "Other",
}
VERDICTS = {"yes": "Yes", "in_part": "In part", "no": "No"}

FIVE_CS = (
    Prompt("category", "Category", "What kind of paper is this?", 1, CATEGORIES),
    Prompt("context", "Context", "Which papers and ideas does it stand on?", 1),
    Prompt(
        "correctness",
        "Correctness",
        "Do its assumptions look sound?",
        1,
        {"yes": "Yes", "doubtful": "Doubtful", "no": "No", "unknown": "Can't tell"},
    ),
    Prompt("contributions", "Contributions", "What does it mainly claim? One claim to a line.", 1),
    Prompt(
        "clarity",
        "Clarity",
        "Is it well written?",
        1,
        {"clear": "Clear", "uneven": "Uneven", "hard": "Hard to follow"},
    ),
)

PROMPTS = {
    prompt.key: prompt
    for prompt in (
        Prompt("why", "Why I added it", "What do you hope to get from it?", 1),
        *FIVE_CS,
        Prompt("sentence", "The paper in one sentence", "How would you put it to someone in the corridor?", 1),
        Prompt("doubts", "Doubts", "What don't you believe yet?", 1),
        Prompt("read_next", "Read next", "Where does this paper send you?", 1),
        Prompt("reason1", "Reasons after pass 1", "Why did you decide as you did?", 1),
        Prompt(
            "limitations",
            "Limitations",
            "What do the authors admit? If nothing, list the limits yourself.",
            2,
            {"admitted": "They admit some", "unadmitted": "They admit none"},
        ),
        Prompt("background", "Background reading", "Which references must you read to follow this?", 2),
        Prompt("argument", "The main argument", "Tell a colleague what it argues, and on what evidence.", 2),
        Prompt("reason2", "Reasons after pass 2", "Why did you decide as you did?", 2),
        Prompt("assumptions", "Hidden assumptions", "What does the work rely on without saying so?", 3),
        Prompt("missing_citations", "Missing citations", "Whose work should it have named?", 3),
        Prompt("future_work", "Ideas for future work", "What would you try next?", 3),
        Prompt("reason3", "Reasons after pass 3", "Why did you decide as you did?", 3),
    )
}
