"""The questions that pass 2 puts to a results table or a plot."""

from dataclasses import dataclass

RATINGS = {"good": "Good", "weak": "Weak", "missing": "Missing", "not_applicable": "Not applicable"}


@dataclass(frozen=True)
class Question:
    key: str
    label: str
    weak_when: str


QUESTIONS = {
    "table": (
        Question(
            "baselines", "Compared with what?", "the rivals are old or feeble, or were tuned less than this method"
        ),
        Question("metric", "Measured how?", "the metric or data flatters the method, or test data may have leaked"),
        Question("variation", "How much variation?", "one run stands for all, with no error bars"),
        Question("cost", "At what cost?", "far more compute, data or time bought the gain, or the bill isn't shown"),
        Question("ablation", "What is missing?", "no ablation tells which part does the work"),
    ),
    "plot": (
        Question("axes", "Are the axes labelled and fairly scaled?", "a cut or stretched axis makes a small gap large"),
        Question("spread", "Is the variation shown?", "a single curve stands for all runs"),
        Question("support", "Does it support what the text says?", "the text claims more than the plot shows"),
    ),
}
