"""The words by which papers name metrics, data sets and splits."""

import re

LANGUAGES = {
    "english": "en",
    "german": "de",
    "french": "fr",
    "romanian": "ro",
    "czech": "cs",
    "russian": "ru",
    "chinese": "zh",
    "japanese": "ja",
    "spanish": "es",
    "italian": "it",
    "finnish": "fi",
    "turkish": "tr",
    "vietnamese": "vi",
    "dutch": "nl",
    "portuguese": "pt",
    "korean": "ko",
    "arabic": "ar",
    "hindi": "hi",
}
_LANGUAGE = "|".join([*LANGUAGES, *LANGUAGES.values()])
LANGUAGE_PAIR = re.compile(rf"(?<![a-z])({_LANGUAGE})(?:[- ]to[- ]| ?(?:->|[-–→⇒2]) ?)({_LANGUAGE})\b", re.IGNORECASE)
SPLIT = re.compile(
    r"(?<![a-z\d])(test[- ](?:dev|std|clean|other)|dev[- ](?:clean|other)|test|dev(?:elopment)?|val(?:id(?:ation)?)?|"
    r"train(?:ing)?)(?![a-z\d]|-time)\.?(?: (?:set|split|data)s?\b)?",
    re.IGNORECASE,
)
# Those that mean nothing else in a sentence, as "precision", "loss" and "EM" do.
METRIC_IN_PROSE = re.compile(
    r"\b(?:(?i:(?:top-?\d )?(?:accurac(?:y|ies)|error(?: rate)?s?)|perplexit(?:y|ies)|exact match|success rates?)|"
    r"BLEU(?:-\d)?|ROUGE-[12L]|METEOR|F1|AUC|AUROC|mAP|[mM]?I[oO]U|Dice|DICE|[WC]ER|FID|PSNR|SSIM|R?MSE|MAE|MRR|(?:NDCG|[Pp]ass)@\d+)"
    r"(?![\w@-])"
)
# What a caption is "on" besides data: models, their sizes and machines.
NO_DATA = re.compile(
    r"\b(?:\w*GPT|\w*BERT|LLaMA|Qwen|Mistral|Gemma|\w*ResNe[Xt]|VGG|DenseNet|MobileNet|EfficientNet|ViT|DeiT|Swin|T5|"
    r"Transformer|LSTM|[CRG]NN|LLM|LM\b|[CGT]PU|NVIDIA|RTX|[AHV]100|[\d.]+B\b|Table|Fig|Section|Appendix|AVG|SOTA|ID\b|OOD)",
    re.IGNORECASE,
)


def is_name(word: str) -> bool:
    """As "ImageNet", "SST-2" and "newstest2014" are by their spelling alone, and "Offline" and "top-1" are not."""
    spelt_oddly = re.search(r"[A-Za-z].*[A-Z]|^[A-Z].*\d|^[a-z]{3,}\d+$", word)
    return bool(spelt_oddly) and not re.match(r"[Tt]op-?\d|[A-Z][a-z]+(?:-[A-Za-z][a-z]+)+$", word)


def split_name(words: str) -> str:
    """Papers call the same split "dev" and "validation"."""
    name = words.lower().replace(" ", "-")
    return "dev" if re.fullmatch(r"dev(?:elopment)?|val\w*", name) else name.removesuffix("ing")
