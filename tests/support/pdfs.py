"""Papers typeset for tests."""

import json
from functools import cache

import typst

AUTHORS = ("Test Owner", "Test Teammate")
REFERENCES = (
    "Ashish Vaswani, Noam Shazeer, and Niki Parmar. Attention is all you need. arXiv preprint arXiv:1706.03762, 2017.",
    "Jimmy Lei Ba, Jamie Ryan Kiros, and Geoffrey E. Hinton. Layer normalization. arXiv:1607.06450, 2016.",
    "Kaiming He, Xiangyu Zhang, Shaoqing Ren, and Jian Sun. Deep residual learning for image recognition. "
    "In Proceedings of CVPR, pages 770-778, 2016. doi:10.1109/CVPR.2016.90.",
)
ABSTRACT = "We study how gates change the training of small networks, and find that an efficient gate lowers the error."
SUSPICION = "We suspect that the gate keeps the gradients from vanishing in the deeper layers."

PAPER = """
#let given = json(bytes(sys.inputs.given))
#set page(paper: "us-letter", margin: 1in, numbering: "1", columns: given.columns, background: context {
  if given.stamp != none and here().page() == 1 {
    place(left + horizon, dx: 0.3in, rotate(-90deg, reflow: true, text(18pt, gray, given.stamp)))
  }
})
#set text(10pt)
#set par(justify: true)
#set heading(numbering: "1.1", bookmarked: given.bookmarks)
#show figure.where(kind: table): set figure.caption(position: top)
#show figure: set block(spacing: 2em)
#let filler = [Each network is trained on the same data for the same number of steps, and is then measured on examples
  that it has not seen. The settings are the same in every run, apart from the seed that draws the first weights.]

#place(top + center, float: true, scope: "parent", clearance: 2em)[
  #text(17pt, weight: "bold", given.title)

  #text(11pt, given.authors.join(", "))

  #if given.doi != none [doi:#given.doi]
]
#heading(numbering: none)[Abstract]
#given.abstract

= Introduction
Deep networks are hard to train. #filler
#for n in range(given.references.len()) [Earlier work took step #(n + 1) towards this goal \\[#(n + 1)\\]. ]

#filler #given.body

= Method
The gate multiplies each layer's output by a learned number. @curve shows the error as training goes on. #filler

#figure(
  box(width: 180pt, height: 100pt, stroke: 0.5pt, curve(
    stroke: blue + 1.5pt, curve.move((5pt, 8pt)), curve.cubic((30pt, 80pt), (90pt, 88pt), (175pt, 90pt)),
  )),
  caption: [Error against training steps.],
) <curve>

== Training
#filler
#pagebreak()

= Results
@scores compares the gated network with the baseline. #given.suspicion #filler

#figure(
  table(
    columns: 3, stroke: none, align: (left, right, right),
    table.hline(), [Method], [Accuracy], [Cost], table.hline(stroke: 0.5pt),
    [Baseline], [71.2 ± 0.4], [$2.3 dot 10^19$],
    [Gated (ours)], [74.8 ± 0.3], [$3.3 dot 10^18$], table.hline(),
  ),
  caption: [Accuracy over five seeds.],
) <scores>

= Limitations
We tried only small networks on one data set. #filler

= Conclusion
A gate lowers the error of small networks. Gates may also help larger networks in future work.

#if given.references.len() > 0 {
  heading(numbering: none)[References]
  enum(numbering: "[1]", spacing: 0.9em, ..given.references)
}
"""


def typeset(source, **inputs):
    """Compile Typst source with the fonts that Typst carries, so that every machine gets the same pages."""
    source = "#set document(date: none)\n" + source
    return typst.compile(source.encode(), sys_inputs=inputs, ignore_system_fonts=True)


def paper_pdf(
    title="Gates Help Small Networks Learn",
    authors=AUTHORS,
    arxiv_id=None,
    references=REFERENCES,
    *,
    abstract=ABSTRACT,
    body="",
    doi=None,
    columns=1,
    bookmarks=True,
):
    """A two-page paper: Abstract, Introduction, Method (Figure 1), Results (Table 1), Limitations, Conclusion.

    `references` are whole entries ("A. Author. Title. Venue, 2020."), each cited once in the introduction.
    `arxiv_id` may carry a version. `body` is more plain text for the introduction. Equal arguments give equal bytes.
    """
    versioned = arxiv_id if arxiv_id is None or "v" in arxiv_id[-3:] else f"{arxiv_id}v1"
    given = {
        "title": title,
        "authors": list(authors),
        "stamp": versioned and f"arXiv:{versioned} [cs.LG] 12 Jun 2017",
        "references": list(references),
        "abstract": abstract,
        "suspicion": SUSPICION,
        "body": body,
        "doi": doi,
        "columns": columns,
        "bookmarks": bookmarks,
    }
    return _paper(json.dumps(given))


@cache
def _paper(given):
    return typeset(PAPER, given=given)
