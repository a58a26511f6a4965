"""Pass 3: the steps of an implementation plan, what each kind of paper asks for, and the usual pitfalls."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Step:
    number: int
    key: str
    label: str
    questions: str

    @property
    def slot(self) -> str:
        return f"plan.{self.key}"

    @property
    def short_label(self) -> str:
        return self.label.split()[0]

    @property
    def title(self) -> str:
        return f"{self.number} {self.label}"


STEPS = (
    Step(
        1,
        "contribution",
        "Contribution",
        "What is new, against which problem? Why should it beat what came before, and does theory say so?",
    ),
    Step(
        2,
        "mathematics",
        "Mathematics",
        "Can you read every symbol? Under which assumptions do the proofs go through, and what do they promise?",
    ),
    Step(
        3,
        "architecture",
        "Architecture or algorithm",
        "Could you code it from your notes alone, appendix included? Which choices can't be changed?",
    ),
    Step(
        4,
        "experiments",
        "Experiments",
        "Which data, prepared and augmented how, and scored by which protocol? Against whom? "
        "What did the ablations show, and what did the runs cost?",
    ),
    Step(
        5,
        "guidance",
        "Guidance",
        "Which components are essential, and which optional? Where will you trip, which values do you start from, "
        "and whose code can you check against?",
    ),
    Step(
        6,
        "adaptation",
        "Adaptation",
        "What changes for your data and your budget? Where would you not use it, and what do you give up?",
    ),
)


@dataclass(frozen=True)
class Guidance:
    """`headings` and `captions` are patterns for the sections and exhibits that hold a paper's key parts."""

    study: str
    first: str
    right_when: str
    headings: str
    captions: str


_MEASUREMENT = Guidance(
    "how the data was gathered and scored",
    "the scoring, on a few examples that you can check by hand",
    "one of its numbers comes out again",
    r"data|collect|annotat|metric|scor|protocol|methodolog|set-?up|evaluat",
    r"statistics|data ?sets?|pipeline",
)
_OVERVIEW = Guidance(
    "how it divides the field",
    "the question that sets each group apart from the next",
    "you can place a new paper in it",
    r"taxonom|categor|classif|overview|framework|comparison|open (problem|question)|challenges",
    r"taxonom|overview|categor|timeline|comparison",
)

GUIDANCE = {
    "architecture": Guidance(
        "its diagram and ablations",
        "one block, with the shape of everything that goes in and comes out",
        "the network matches, layer for layer",
        r"architecture|\bmodels?\b|network|ablation|variation|variants",
        r"architecture|overview|diagram|building block|ablation|variation|variants",
    ),
    "training": Guidance(
        "its pseudocode and hyperparameters",
        "a single update, on numbers small enough to follow by hand",
        "the training loop matches, step for step",
        r"algorithm|training|optimi[sz]|hyper-?param|implementation|update|schedule",
        r"hyper-?param|pseudo-?code|schedule",
    ),
    "theory": Guidance(
        "its theorems, its proofs, and the experiments that back them",
        "the assumptions of the main theorem, and the smallest case that meets them",
        "a prediction of it has been put to a test",
        r"theor|proof|lemma|bound|convergence|analysis|main result|experiment|simulation",
        r"bound|theor|predict",
    ),
    "application": Guidance(
        "how the data is prepared, and the metrics",
        "the path from one raw example to the model's input",
        "what is special to the domain is carried over",
        r"data|pre-?process|augment|feature|metric|evaluat|set-?up|setting",
        r"data ?sets?|features|pipeline|statistics",
    ),
    "system": Guidance(
        "its design, workload and failure cases",
        "the path of one request, and what happens when a part of it fails",
        "a small model of it shows the same trade-off",
        r"design|architecture|overview|workload|benchmark|fault|failure|recovery",
        r"architecture|overview|workload|flow",
    ),
    "analysis": _MEASUREMENT,
    "benchmark": _MEASUREMENT,
    "survey": _OVERVIEW,
    "other": _OVERVIEW,
}


@dataclass(frozen=True)
class Pitfall:
    key: str
    trouble: str
    way_out: str


PITFALLS = (
    Pitfall("detail", "A detail is left out", "It is usually in the appendix or the supplement."),
    Pitfall("symbol", "A symbol makes no sense", "Look for a notation table, or the variable in the authors' code."),
    Pitfall("value", "A hyperparameter has no value", "The authors may have answered in the repository's issues."),
    Pitfall(
        "numbers", "My numbers differ", "Check the learning-rate schedule, then the small print of the implementation."
    ),
    Pitfall("engineering", "It works only on paper", "The paper skips some engineering. Write down what it took."),
)
