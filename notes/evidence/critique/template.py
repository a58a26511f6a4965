"""The text that a summary begins from."""

from notes.evidence.critique.parts import Part

PROMPTS = {
    Part.ABSTRACT: "Your own judgement in a few sentences: what the paper does, how well, and who should care.",
    Part.PROBLEM: "Describe the setting and where earlier work fails, then put the research question as a question.",
    Part.NOTATION: "Give each symbol a row.",
    Part.IDEA: "Say in one line what is new. Then explain how it works, and what it costs in time and memory.",
    Part.RESULTS: (
        "Put each number beside its baseline. Define each metric and mark it ↑ or ↓. "
        "Give each gain as μ ± σ over k seeds, or say that the paper gives no spread."
    ),
    Part.LIMITATIONS: (
        "Spend most of your words here: cases that were not tested, known failures, "
        "and assumptions that your own setting breaks."
    ),
    Part.USE: "Is there code? Does it fit your hardware? What would you have to change?",
    Part.VERDICT: "Is it useful to you (yes, in part, or no), and why?",
}
_STARTERS = {Part.NOTATION: "\n| Symbol | Meaning |\n| --- | --- |\n|  |  |\n"}

DEFAULT_TEMPLATE = "\n".join(
    f"## {part.heading}\n\n*{prompt}*\n{_STARTERS.get(part, '')}" for part, prompt in PROMPTS.items()
)
