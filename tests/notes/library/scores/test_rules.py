import pytest

from notes.library.scores.joining import Answers, Sameness
from notes.library.scores.rules import across_papers
from tests.support.scores import printed

CAPTION = "Results on the BirdQA test set."
EARLIER = "Method;F1\nBag [1];60.0\nGateNet;75.4"


def check(rows, caption=CAPTION, *, earlier=EARLIER, its_caption=CAPTION, year=2018, cited=None, answers=None):
    """A paper of 2020 that proposes WideNet, against one that proposes GateNet."""
    own = printed(
        rows if rows.startswith("Method") else f"Method;F1\n{rows}\nWideNet;78.0",
        "Later 2020",
        caption,
        title="WideNet: More",
    )
    others = printed(earlier, f"Early {year}", its_caption, title="GateNet: Gates")
    return across_papers(own, others, cited or {}, answers or Answers())


def rules(*arguments, **more):
    return [finding.rule for finding in check(*arguments, **more)]


def test_a_baseline_is_worse_than_in_its_own_paper():
    [finding] = check("Bag [1];60.0\nGateNet [2];73.1", cited={"2": "Early 2018"})
    assert finding.message == (
        "Table 1 gives GateNet 73.1 for F1 on BirdQA test, and its own paper, Early 2018, reports 75.4. "
        "Was it run in another way?"
    )
    assert finding.arithmetic == "75.4 − 73.1 = 2.3"
    assert [spot.name for spot in finding.spots] == ["Table 1", "Table 1 of Early 2018"]


@pytest.mark.parametrize(
    ("rows", "more"),
    [
        ("GateNet;73.1", {}),
        ("GateNet;73.1", {"earlier": "Method;F1\nOurs;75.4"}),
        ("Early et al. [2];73.1", {"cited": {"2": "Early 2018"}}),
        ("Gater [2];73.1", {"cited": {"2": "Early 2018"}, "earlier": "Method;F1\nOurs;75.4"}),
        ("GateNet v1;73.1", {"answers": Answers(methods=Sameness([("gatenet", "gatenetv1", True)]))}),
        ("GateNet;73.1", {"earlier": "Method;F1\nGateNet;0.754"}),
        ("Method;Error\nGateNet;7.1\nWideNet;5.0", {"earlier": "Method;Error\nGateNet;6.2"}),
    ],
)
def test_its_own_paper_is_known_by_citation_or_by_a_sure_name(rows, more):
    assert rules(rows, **more) == ["baseline-differs"]


@pytest.mark.parametrize(
    ("rows", "more"),
    [
        ("GateNet;75", {}),
        ("GateNet;75.3", {}),
        ("GateNet;76.2", {}),
        ("GateNet;74.9 ± 0.6", {}),
        ("GateNet†;73.1", {}),
        ("GateNet (our impl.);73.1", {}),
        ("GateNet-S;73.1", {}),
        ("GateNet;31.0", {}),
        ("GateNet [7];73.1", {"cited": {"7": ""}}),
        ("GateNet;73.1", {"year": 2022}),
        ("Bag;57.0\nGateNet;73.1", {}),
        ("GateNet;73.1", {"caption": "Results on the BirdQA dev set."}),
        ("GateNet;73.1", {"caption": "Results on BirdQA."}),
        ("GateNet;73.1", {"caption": f"{CAPTION} We retrained all baselines."}),
        ("GateNet;73.1", {"caption": "Few-shot results on the BirdQA test set."}),
        ("GateNet;73.1", {"its_caption": "Ensembles on the BirdQA test set."}),
        ("GateNet;73.1", {"earlier": "Method;F1\nGateNet (small);73.1\nGateNet;75.4"}),
        ("Method;Params;F1\nGateNet;5M;73.1\nWideNet;5M;78", {"earlier": "Method;Params;F1\nGateNet;20M;75.4"}),
        ("Method;Backbone;F1\nGateNet;R18;73.1\nWideNet;R18;78", {"earlier": "Method;Backbone;F1\nGateNet;R50;75.4"}),
    ],
)
def test_a_worse_number_that_has_a_sensible_reason_is_no_finding(rows, more):
    assert rules(rows, **more) == []


def test_an_earlier_paper_has_a_stronger_baseline():
    [finding] = check("Bag [1];60.0\nTree [4];70.2")
    assert finding.message == (
        "For F1 on BirdQA test, Early 2018 reports 75.4 for GateNet, which is better than any baseline in Table 1. "
        "Is there a reason to leave it out?"
    )
    assert (finding.arithmetic, finding.spots[0].words) == ("75.4 − 70.2 = 5.2", "Tree, F1 on BirdQA test: 70.2")


@pytest.mark.parametrize(
    ("rows", "more"),
    [
        ("Tree [4];75.9", {}),
        ("Tree [4];70.2", {"year": 2020}),
        ("Tree [4];70.2\nGateNet;-", {}),
        ("Tree [4];70.2\nGates [2];71.0", {"cited": {"2": "Early 2018"}}),
        ("Bag [1];55.0\nTree [4];70.2", {}),
        ("WideNet-S;70.2", {}),
        ("Tree [4];70.2", {"caption": "Ablations on the BirdQA test set."}),
        ("Tree [4];70.2", {"caption": f"{CAPTION} All models are of similar size."}),
        ("Tree [4];70.2", {"its_caption": "Results on the BirdQA test set with extra data."}),
        *(
            ("Tree [4];70.2", {"earlier": f"Method;F1\n{name};75.4"})
            for name in ("GateNet (ensemble)", "GateNet-Large", "GateNet-70B", "GateNet*", "Human")
        ),
        ("Method;Params;F1\nTree [4];5M;70.2\nWideNet;5M;78", {"earlier": "Method;Params (M);F1\nGateNet;90;75.4"}),
    ],
)
def test_a_better_number_that_has_a_sensible_reason_is_no_finding(rows, more):
    assert rules(rows, **more) == []


def test_several_columns_make_one_finding():
    [finding] = check("Method;EM;F1\nGateNet;61.0;73.1\nWideNet;70;78", earlier="Method;EM;F1\nGateNet;62.5;75.4")
    assert finding.arithmetic == "62.5 − 61.0 = 1.5 (EM on BirdQA test); 75.4 − 73.1 = 2.3 (F1 on BirdQA test)"
