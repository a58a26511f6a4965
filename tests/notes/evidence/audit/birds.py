"""An invented paper's tables, and the means to check sentences against them."""

import re

from notes.evidence.audit.model import Finding, Paper, PrintedTable
from notes.evidence.audit.prose import check_text
from notes.evidence.tables.guesses import guess
from notes.evidence.tables.model import Cell, Column, Row, Table
from readings.pdf.model import Numeral, Sentence
from readings.pdf.sentences import NUMERAL

TITLE, ABSTRACT = "Wren: Small Birds Sing", "We propose Wren, a model that sings."


def printed(label, caption, rows):
    """Rows are parted by semicolons and cells by commas. `Group: Name` puts a row under a heading."""
    (heading, *names), *body = ([cell.strip() for cell in row.split(",")] for row in rows.split(";"))
    lines = [Row(name.rpartition(": ")[2], tuple(map(Cell, cells)), name.rpartition(": ")[0]) for name, *cells in body]
    table = Table(heading, tuple(map(Column, names)), tuple(lines), caption)
    return PrintedTable(label, 5, (0, 0, 1, 1), table, guess(table, f"{TITLE} {ABSTRACT}"))


TABLES = (
    printed(
        "1",
        "Results on the FernNet test set.",
        """Method, Params (M), Latency (ms), Top-1 Acc., Top-5 Acc.; OakNet-50, 25.6, 12.0, 76.1, 92.9;
        OakNet-101, 44.5, 21.0, 77.4, 93.5; Elm-B, 86.4, 36.0, 81.8, 95.6; Ash, 28.3, 18.0, 79.2, 94.4;
        Wren-S (ours), 22.1, 6.0, 80.3, 95.1; Wren-L (ours), 61.7, 9.0, 84.2, 96.8""",
    ),
    printed(
        "2",
        "Translation quality on Tide14.",
        """Model, BLEU / EN-DE, BLEU / EN-FR; Heron, 24.61, 38.95; Crane + RL, 26.12, 40.51;
        Wren (base), 27.35, 39.24; Wren (big), 28.47, 42.06""",
    ),
    printed(
        "3",
        "Comparison with earlier work.",
        """Method, MossQA / EM, MossQA / F1, ReedQA / EM, ReedQA / F1; Finch, 0.512, 0.634, 0.401, 0.487;
        Lark, 0.547, 0.661, 0.455, 0.529; Ours, 0.583, 0.702, 0.468, 0.556""",
    ),
    printed(
        "4",
        "Ablation on the PeatSeg validation set.",
        "Variant, mIoU; Full model, 57.9; w/o gating, 55.3; w/o skip connections, 51.4; w/o warm-up, 56.8",
    ),
    printed(
        "5",
        "Word error rate (%) by encoder.",
        """Method, Marsh, Dune; LSTM: Swift, 12.4, 20.6; LSTM: Tern, 11.2, 19.3; LSTM: Wren, 9.8, 17.1;
        Conformer: Swift, 8.9, 15.7; Conformer: Tern, 8.1, 14.2; Conformer: Wren, 6.4, 13.5""",
    ),
    printed(
        "6",
        "Zero-shot accuracy of language models.",
        "Benchmark, Gull 7B, Kite 13B, Wren; BogMath, 31.6, 38.2, 47.5; HeathCode, 22.7, 29.9, 35.4",
    ),
)


def said(text, where="Section 4", paragraph=1, **more):
    numerals = (Numeral(*each.span(), 4, (each.start() / 1000, 0, 1, 1)) for each in NUMERAL.finditer(text))
    return Sentence(text, 4, ((0, 0, 1, 1),), where, paragraph=paragraph, numerals=tuple(numerals), **more)


def audit(*sentences, kind=Finding, tables=TABLES):
    """A `|` parts the sentences of one paragraph."""
    read = [each for one in sentences for each in (map(said, one.split(" | ")) if isinstance(one, str) else [one])]
    return [each for each in check_text(Paper(TITLE, ABSTRACT, tables, tuple(read))) if isinstance(each, kind)]


def versions(wording):
    """`{right/wrong}` as the one sentence and as the other, and the two numbers."""
    before, right, wrong, after = re.split(r"\{(.+)/(.+)\}", wording)
    return before + right + after, before + wrong + after, right, wrong


def marked(spot):
    [(start, end)] = spot.spans
    return spot.words[start:end]


OTHER_TABLES = (
    printed(
        "1",
        "Accuracy (%) on four benchmarks.",
        """Method, Cairn, Dell-10, Fjord, Glen, Avg.; ERM, 71.2, 64.8, 55.1, 80.3, 67.9;
        MixNet [4], 73.9, 66.0, 58.7, 81.1, 69.9; CoralDA, 75.4, 69.3, 57.2, 83.6, 71.4;
        SWAT, 74.1, 70.6, 60.9, 82.0, 71.9; Wren (ours), 78.8, 72.3, 65.4, 85.7, 75.6""",
    ),
    printed(
        "2",
        "Ablation study on Tarn.",
        """Configuration, Dice ↑, HD95 ↓; Wren, 88.41, 6.12; w/o boundary loss, 86.93, 8.47;
        − attention gate, 87.25, 7.03; w/o deep supervision, 85.10, 9.88""",
    ),
    printed(
        "3",
        "Efficiency on one GPU.",
        """Model, Memory (GB), Throughput (img/s), Training time (h); MixNet, 14.2, 310, 36.0; SWAT, 22.8, 205, 61.5;
        Wren, 7.6, 640, 12.3""",
    ),
    printed(
        "5",
        "Building up the retriever on Loch.",
        "Model, MRR, nDCG@10; Baseline, 31.2, 40.7; + hard negatives, 33.9, 43.1; + reranking, 36.5, 46.8",
    ),
)
