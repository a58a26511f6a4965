"""How English sentences claim a gain, give a number, name a baseline or own up to a missing spread."""

import re

_MERIT = (
    r"(?:better|faster|quicker|cheaper|smaller|superior|stronger|lighter|leaner"
    r"|more (?:accurate|efficient|robust|stable|scalable|compact|quickly|[a-z]+-efficient)(?:ly)?"
    r"|less (?:memory|compute|time|data|expensive|costly)|fewer (?:parameters|steps|errors|flops|epochs))"
)
_MEASURE = (
    r"(?:accuracy|performance|quality|results?|scores?|errors?|loss|perplexity|bleu|f1|auc|precision|recall|throughput"
    r"|latency|speed|memory|costs?|time|runtime|efficiency|convergence|generali[sz]ation)"
)
_STRONGLY = (
    r"(?:much|far|a lot|a (?:good|great) deal|way|significantly|substantially|considerably|dramatically|markedly"
    r"|vastly|greatly|clearly)"
)
_OUTDOES = (
    r"(?:outperform(?:s|ed|ing)?|beat(?:s|ing)?|surpass(?:es|ed|ing)?|outscor(?:es?|ed)"
    r"|improv(?:es?|ed|ing) (?:on|upon|over))"
)
_IS = (
    r"(?:is|are|was|were|it['’]s|runs?|ran|train(?:s|ed)?|perform(?:s|ed)?|works?|does|did|converge[sd]?|learns?"
    r"|scales?|scores?|generali[sz]es?|decodes?|translates?|uses?|needs?|requires?|takes?)"
)

# A claim that something is better, faster or smaller, and not just a mention of "a smaller batch".
CLAIM = re.compile(
    rf"\b(?:{_OUTDOES}"
    rf"|{_IS} (?:(?:also|both|even|still|much|far|a lot|way|[a-z]+ly) ){{0,2}}{_MERIT}(?! (?:to|off|known"
    rf"|understood|suited|described|seen|read)\b)"
    rf"|(?!smaller|stronger){_MERIT}(?: [\w-]+){{0,3}} than"
    rf"|{_STRONGLY} {_MERIT}|(?:makes?|made|leads? to|results? in) (?:[\w-]+ ){{0,3}}(?:better|faster|cheaper|smaller)"
    rf"|(?:achiev|giv|get|yield|obtain|reach|deliver|show|produc|report|ha[sv])(?:e|s|es|ed)? (?:an? )?(?:[a-z]+ly "
    rf"|much )?"
    rf"(?:better|higher|lower|faster|smaller|superior|improved) (?:[\w-]+ )?{_MEASURE}"
    rf"|(?:improve[sd]|boosts|reduce[sd]|lowers|cuts|speeds up) (?:the )?(?:[\w-]+ )?(?:{_MEASURE}|training|inference)"
    rf"|(?:large|big|huge|significant|substantial|dramatic|considerable) (?:improvement|speed-?up)s?"
    r")\b",
    re.I,
)
STRONG = re.compile(rf"\b{_STRONGLY}\b", re.I)
EMPHATIC = re.compile(rf"\b(?:{_STRONGLY}|{_OUTDOES})\b", re.I)
# Any word for a gain, for sentences that do have their numbers.
GAIN = re.compile(
    rf"\b(?:{_OUTDOES}|{_MERIT}|improv\w+|gain(?:s|ed)?|ahead|wins?|leads? (?:by|of|over)|boost\w*|speed-?ups?"
    rf"|advantage"
    r"|(?:higher|lower|above|more|less) than|(?:points?|%) (?:higher|lower|above|over)|exceeds?|rais(?:es|ed)|lifts?"
    r"|reduc(?:es|ed|tion)|lowers|cuts)\b|(?<![\w/)])\+ ?\d",
    re.I,
)
# Words before a claim that turn it into a denial, a condition, a wish or a guess.
UNASSERTED = re.compile(
    r"\b(?:not(?! only)|no|never|nor|neither|nothing|none|cannot|hardly|barely|without|fails?|if|whether|unless"
    r"|when(?:ever)?|while|"
    r"once|until|(?<!not )only|may|might|could|would|should|must|will|can(?! be)|hope\w*|expect\w*|suspect\w*"
    r"|hypothes\w+|believ\w+|"
    r"doubt\w*|claims? that|unclear|wants?|needs? to|ha(?:s|ve) to|aims?|goal|try|tries|asks?|why|how)\b|n['’]t\b"
    r"|['’](?:d|ll)\b"
    r"|\bto $",
    re.I,
)
CONDITION_AFTER = re.compile(r"\b(?:if|when(?:ever)?|unless|as long as|provided)\b", re.I)
DIRECTION = re.compile(
    r"[↑↓⬆⬇▲▼]|\b(?:(?P<up>higher|larger|bigger|greater|more|up)|(?P<down>lower|smaller|less|fewer|down))"
    r"(?: [\w-]+){0,2}?[ -](?:is|are|means?|=|being|the)[ -](?:better|best|good)\b"
    r"|\b(?:better|best) (?:when|if) (?:(?P<up2>high|larg)|low|small)",
    re.I,
)
BASELINE = re.compile(
    r"\b(?:than|against|versus|vs|compar\w+|baselines?|relative to|ahead of|behind|(?:over|above|below)(?! (?:\d+"
    r"|\w+) (?:\w+ )?(?:seeds|runs|trials|folds))"
    r"|previous|prior|earlier|rivals?|instead of|in place of|without|whereas|while|where|same as|match\w*|trails?"
    r"|on par"
    rf"|{_OUTDOES}|from\b.{{1,60}}\bto|to\b.{{1,40}}\bfrom|(?:up|down|starts?) from|ablat\w+|remov\w+|dropping"
    rf"|adding|replac\w+)\b|→|->",
    re.I,
)
_SPREAD_NOUN = (
    r"(?:spreads?|error[ -]bars?|(?:standard|std\.?) (?:deviations?|errors?|dev)|std|variances?|variation|variability"
    r"|(?:confidence )?intervals?|seeds?|uncertaint(?:y|ies)|(?:repeated|multiple|several) (?:runs|trials)|repeats|σ|±)"
)
HAS_SPREAD = re.compile(
    r"(?:±|\+/?[-−]) ?\.?\d|(?:σ|\b(?:sd|s\.d\.|std|standard (?:deviation|error)|spread|ci|interval))[^.\d]{0,24}\.?\d",
    re.I,
)
ADMITS_NO_SPREAD = re.compile(
    rf"(?:\b(?:no|not|without|never|neither|nor|none|lacks?|lacking|omits?)\b"
    rf"|n['’]t)[^.;]{{0,50}}?(?<!\w){_SPREAD_NOUN}(?!\w)"
    rf"|(?<!\w){_SPREAD_NOUN}(?!\w)[^.;]{{0,50}}?(?:\b(?:not|never|none|missing|absent|unreported|unknown"
    rf"|omitted)\b|n['’]t)"
    r"|\b(?:single|one)[ -](?:training )?(?:runs?|seeds?|trials?)\b|\b(?:run|ran|trained|timed|measured) (?:only "
    r"|just )?once\b",
    re.I,
)
ADMITS_NOISE = re.compile(
    r"\b(?:noise|noisy|luck|chance|a tie|tied|indistinguishable|inconclusive|insignificant|overlap\w*)\b"
    r"|\b(?:within|inside|under|below|(?:less|smaller) than) (?:[\w'’-]+ ){0,3}(?:σ|sigma|spread|deviation"
    r"|error bars?|variation|variance|sd|std)",
    re.I,
)

# Every claim, gain and direction has one of these stems. Looking for them first spares most sentences the patterns.
_STEMS = re.compile(
    r"better|best|good|fast|quick|cheap|small|superior|strong|lighter|leaner|more |less |fewer|outp|beat|surpass|outsc"
    r"|improv|high|lower|boost|reduc|cuts|speed|gain|ahead|win|lead|advantage|above|(?:points?|%) over|exceed|rais|lift"
    r"|[+↑↓⬆⬇▲▼]"
)
# Numbers that name something and measure nothing.
_LABELS = re.compile(
    r"\b(?:tables?|tab\.|figures?|figs?\.?|sections?|secs?\.|eqn?s?\.?|equations?|appendix|parts?|pages?|rows?|"
    r"theorem|lemma|algorithm|version|pass) ?\(?[A-Z]?\d+(?:\.\d+)*\)?|§ ?[\d.]+|\[\d+(?:, ?\d+)*\]|\(\d\)"
    r"|(?<![\d.,])(?:19[5-9]|20[0-3])\d\b(?![.,]?\d| ?(?:%|×|x\b|times|ms|steps|tokens))"
    r"|\b(?!F1\b)[A-Za-z]+[-@]?\d+(?:\.\d+)?\w*|\b\d+-(?:layer|gram|shot|bit|d)\b|\b[123]D\b",
    re.I,
)
_NUMBER_WORDS = re.compile(
    r"\b(?:twice|half|halv\w+|doubl\w+|tripl\w+|quadrupl\w+|\w+fold|orders? of magnitude|factor of|(?:a"
    r"|one) (?:third|quarter|point|\w+(?:teen|if|ix|en|igh)th)"
    r"|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven|eigh"
    r"|nine)ty|hundreds?|thousands?|"
    r"linear(?:ly)?|quadratic(?:ally)?|logarithmic(?:ally)?)\b(?! (?:tasks|benchmarks|data ?sets|baselines|models"
    r"|languages))|\b[OΘ] ?\(",
    re.I,
)


def may_compare(text: str) -> bool:
    return bool(_STEMS.search(text.lower()))


def without_labels(text: str) -> str:
    """The text less such numbers as "Table 2", "ResNet-50", "2017" and "[3]"."""
    return _LABELS.sub(" ", text)


def has_magnitude(text: str) -> bool:
    return bool(re.search(r"(?<!F)\d", without_labels(text)) or _NUMBER_WORDS.search(text))


def is_asserted(text: str, found: re.Match[str]) -> bool:
    """Whether the writer states what was found as a fact, judging by the clause that it stands in."""
    clause = re.split(r"[;:]|, (?:but|and|so|yet) ", text[max(found.start() - 200, 0) : found.start()])[-1]
    clause = re.sub(r"^(?:While|When|Once|Without|With no)\b[^,]*,", "", clause)
    quoted = clause.count("“") > clause.count("”") or clause.count('"') % 2
    return not (quoted or text.rstrip(')"”').endswith("?") or UNASSERTED.search(clause))
