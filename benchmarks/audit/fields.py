"""What papers measure, and on what. Some data sets are real and some invented; all methods and numbers are invented."""

from dataclasses import dataclass

from benchmarks.audit.chance import Chance


@dataclass(frozen=True)
class Metric:
    """`step` is a usual gain, and negative where lower is better. `unit` follows a score, and `points` a gain."""

    heading: str
    words: str
    usual: float
    step: float
    digits: int = 1
    unit: str = ""
    points: str = " points"


@dataclass(frozen=True)
class Field:
    """`settings` are what every method is run with in turn, and `families` the kinds of baseline."""

    task: str
    metrics: tuple[Metric, ...]
    data_sets: str
    settings: tuple[str, str]
    families: tuple[str, str]


PERCENT = r"\%"
ACCURACY = Metric("Acc.", "accuracy", 80, 1.5, unit=PERCENT)
F1 = Metric("F1", "F1", 74, 1.6)
TIME = Metric("Time (ms)", "latency", 90, -20, unit=" ms")
SIZE = Metric("Params", "parameters", 60, -10, 0, "M")
FIELDS = (
    Field(
        "image classification",
        (
            Metric("Top-1", "top-1 accuracy", 72, 1.2, unit=PERCENT),
            Metric("Top-5", "top-5 accuracy", 90, 0.7, unit=PERCENT),
            Metric("ECE", "ECE", 5, -0.5, 2, points=""),
        ),
        "ImageNet CIFAR-100 Food-101 Places365 DTD SUN397 iNat-18 Moths-40 Harbour-1K Quarry TinyFauna Kiln-9",
        ("ResNet-50", "ViT-B/16"),
        ("Supervised", "Self-supervised"),
    ),
    Field(
        "image restoration",
        (
            Metric("PSNR", "PSNR", 30, 0.4, 2, " dB", " dB"),
            Metric("SSIM", "SSIM", 0.86, 0.008, 4, points=""),
            Metric("LPIPS", "LPIPS", 0.21, -0.014, 3, points=""),
            Metric("FID", "FID", 28, -2, 2),
        ),
        "Set5 Set14 Urban100 Manga109 BSD100 DIV2K GoPro NightRoad Fog-2K Murk Drizzle800 OldFilm",
        ("Small backbone", "Large backbone"),
        ("Regression models", "Generative models"),
    ),
    Field(
        "semantic segmentation",
        (Metric("mIoU", "mIoU", 52, 1.5, unit=PERCENT), Metric("mAcc", "mAcc", 66, 1.4), Metric("PQ", "PQ", 41, 1.2)),
        "ADE20K Cityscapes COCO-Stuff ScanNet NYUv2 LoveDA Mapillary Orchard Depot-3D RailYard Tundra Canal-12",
        ("Swin-T", "Swin-L"),
        ("Convolutional", "Attention-based"),
    ),
    Field(
        "question answering",
        (Metric("EM", "exact match", 55, 1.8), F1, Metric("R@5", "R@5", 68, 1.5, unit=PERCENT)),
        "SQuAD TriviaQA HotpotQA NQ DROP WebQ PopQA LedgerQA AskAtlas Riddle-8K TaxQA Almanac",
        ("7B model", "13B model"),
        ("Without retrieval", "With retrieval"),
    ),
    Field(
        "speech translation",
        (
            Metric("BLEU", "BLEU", 29, 1.1),
            Metric("chrF", "chrF", 55, 1.2),
            Metric("WER", "word error rate", 14, -1, unit=PERCENT),
        ),
        "En-De En-Fr En-Es En-Ru En-Zh En-Ja En-It En-Nl En-Pt En-Ro En-Cs En-Tr",
        ("Base encoder", "Large encoder"),
        ("Cascaded", "End-to-end"),
    ),
    Field(
        "lesion segmentation",
        (
            Metric("Dice", "Dice score", 82, 1.3, 2, PERCENT),
            Metric("HD95", "HD95", 12, -1.1, 2, " mm", " mm"),
            Metric("IoU", "IoU", 71, 1.5, 2, PERCENT),
        ),
        "BraTS LiTS KiTS19 ISIC-2018 ACDC Synapse BUSI Thyro-CT PolypSet RenalMR Derm-7 SpineSeg",
        ("2D U-Net", "3D U-Net"),
        ("Fully supervised", "Semi-supervised"),
    ),
    Field(
        "risk prediction",
        (Metric("AUC", "AUC", 0.83, 0.014, 3, points=""), Metric("Sensitivity", "sensitivity", 77, 2, 1, PERCENT), F1),
        "MIMIC-III eICU CheXpert PTB-XL ADNI HiRID OASIS Ward-A NorthCohort SepsisDB Cardio-5 Triage24",
        ("LSTM encoder", "Transformer encoder"),
        ("Clinical scores", "Learned models"),
    ),
    Field(
        "node classification",
        (ACCURACY, Metric("Macro-F1", "macro-F1", 69, 1.5), Metric("NLL", "NLL", 0.74, -0.04, 3, points="")),
        "Cora Citeseer PubMed Reddit Flickr Actor Chameleon Guilds Patents-S Ferry Lexnet Tramway",
        ("GCN", "GraphSAGE"),
        ("Spectral", "Spatial"),
    ),
)
STEMS = "Vel Quor Tarn Zeph Oxa Brin Kelo Myr Sova Drav Ulm Fenn Jor Pax Wex Ilo Nim Ryl Gav Esk".split()  # noqa: SIM905
ENDINGS = ("Net", "Former", "Mix", "-XL", "++", "GAN", "-v2", "Match", "Flow", "-18", "LM", " Tuning", "-B", "Diff")


def method_names(chance: Chance, count: int) -> list[str]:
    """The first is fit to be the paper's own."""
    own, *others = chance.sample(STEMS, count)
    named = chance.choice([f"{own}Net", f"{own.upper()}A", f"{own}Former", f"Re{own}", f"{own}-CL"])
    return [named, *(stem + chance.choice(ENDINGS) for stem in others)]
