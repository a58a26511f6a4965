"""How papers say what the checklist asks about: their runs, tuning, splits, compute and ablations."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Topic:
    """`question` is a key of the checklist. A sentence on the topic has `words` and `also`, but not `unless`."""

    question: str
    name: str
    words: str
    also: str = ""
    unless: str = ""

    def is_in(self, text: str) -> bool:
        def has(pattern: str) -> bool:
            return bool(re.search(rf"\b(?:{pattern})", text, re.IGNORECASE))

        return has(self.words) and has(self.also) and not (self.unless and has(self.unless))


def _within(words: int) -> str:
    return rf"(?:\s+\S+){{0,{words}}}?\s+"


COUNT = r"(?:\d[\d,.]*[KM]?|two|three|four|five|six|seven|eight|nine|ten|twelve|sixteen|twenty|thirty|fifty|hundred)"
SEVERAL = rf"(?:{COUNT}|several|multiple|many|different|a few|all)"
RUNS = r"(?:runs|seeds|trials|restarts|repetitions|repeats|replicates|initiali[sz]ations|random splits)\b"
KINDS = r"(?:(?:different|independent|random|separate|distinct|repeated|training|fine-?tuning|such|the),? ){0,3}"
CHOSEN = r"(?:select|cho(?:ose|se|sen)|pick|report|keep|kept|retain|t(?:ake|ook|aken)|present|show)\w*"
TOLD = (
    r"report|results?\b|scores?\b|we (?:show|give|present|provide|compute)|shown|presented|denote|indicate|brackets"
    r"|parenthes"
)
SETTINGS = (
    r"(?:hyper-? ?parameters?|learning[ -]rates?|step[ -]?sizes?|batch sizes?|weight decay|dropout|regulari[sz]ation)"
)
RIVALS = (
    r"(?:baselines?|competitors?|(?:compet\w+|compared|other|prior|previous|existing|all) (?:methods|models|approaches"
    r"|systems|works?))"
)
SPLIT = r"(?:test(?:ing)?|validation|val|dev(?:elopment)?|held-?out|hold-?out)"
DEVICE = r"(?:[GTN]PUs?|[AHVP][1-9]00s?|RTX ?\w+|GTX ?\w+|Titan|Tesla|CPU cores)\b"
SPAN = rf"(?:{COUNT}|an?|one|a few|several|half an?)[ -](?:minutes?|hours?|days?|weeks?|months?)\b"

# For each question, the most telling comes first. A sentence is quoted once for a question.
TOPICS = (
    Topic(
        "variation",
        "best run",
        rf"best(?:-performing)? (?:\w+ )?(?:of|among|across|over|from|out of) (?:the )?(?:{SEVERAL} )?{KINDS}{RUNS}"
        rf"|best(?:[ -]performing)? (?:run|seed|trial)\b"
        rf"|(?:{RUNS}|train\w* {COUNT} models|{COUNT} times).{{0,60}}\b{CHOSEN} the (?:best|top|highest|one)\b",
    ),
    Topic(
        "variation",
        "runs",
        rf"{SEVERAL} {KINDS}{RUNS}|(?:over|across) {KINDS}{RUNS}"
        rf"|(?:single|only one|just one) (?:random )?(?:run|seed|trial)\b"
        rf"|(?:(?:experiment|run|training|evaluation|measurement)s? (?:\w+ ){{1,2}}(?:repeated|run)"
        rf"|we (?:\w+ )?(?:repeat|r[ua]n|train)\w*)"
        rf"{_within(5)}(?<!by ){SEVERAL} times\b(?! (?:more|less|as|\w+er)\b)"
        rf"|(?:variance|variation|vary|varies).{{0,30}}\bseeds\b"
        r"|(?:fix\w*|same|set the) (?:the |a )?(?:random )?seed\b|random seed (?:is|was|of|to)\b",
        unless=r"(?:between|by) different (?:random )?seeds",
    ),
    Topic(
        "variation",
        "spread",
        r"standard (?:deviation|error)|std\b|s\.d\.|confidence intervals?|\d+% CI|error bars?|interquartile|mean ?±",
        TOLD,
        r"gaussian|normal distribution|initiali[sz]|normali[sz]|noise",
    ),
    Topic(
        "variation",
        "significance",
        r"statistical(?:ly)? (?:in)?significan|significance (?:test|level)|t-tests?|wilcoxon|mcnemar|mann.whitney"
        r"|permutation test|bootstrap (?:test|resampl)|p ?[<≤] ?0?\.0",
    ),
    Topic(
        "variation",
        "folds",
        rf"(?:{COUNT}|k)[ -]fold cross|(?:over|across) (?:the )?{COUNT} folds|leave-one-\w*-?out cross",
    ),
    Topic(
        "variation",
        "best checkpoint",
        rf"{CHOSEN}{_within(3)}best(?:[ -]performing)? (?:\w+ )?(?:checkpoint|epoch|snapshot)"
        rf"|best(?:[ -]performing)? (?:checkpoint|epoch|model){_within(5)}(?:is|was|are|were) (?:{CHOSEN}|used)"
        r"|(?:checkpoint|epoch|model)s? (?:with|that \w+) the (?:best|highest|lowest) (?:\w+ )?(?:validation|dev|test)",
    ),
    Topic(
        "baselines",
        "borrowed numbers",
        rf"(?:results|numbers|scores|{RIVALS}){_within(6)}(?:taken|copied|quoted|cited|borrowed"
        rf"|sourced) (?:directly )?from\b.{{0,60}}(?:\[|\(|et al|paper|work|publication|leaderboard|report)"
        rf"|(?:results|numbers|scores){_within(3)}(?:reported|published) (?:in|by) (?:the |their )?(?:original"
        rf"|respective|prior|previous)"
        r"|(?:reuse|take|cite|copy|quote) (?:the |their )?(?:reported |published )?(?:numbers|results|scores)",
    ),
    Topic(
        "baselines",
        "rerun baselines",
        rf"our (?:own )?(?:re-?implementation|reproduction|replication)"
        rf"|we (?:\w+ )?(?:re-?implement|re-?r[ua]n|reproduce)"
        rf"|re-?train\w*{_within(2)}{RIVALS}|{RIVALS}{_within(4)}(?:re-?trained|re-?implemented|re-?run)"
        r"|(?:re-?implemented|reproduced|re-?trained) by us"
        r"|(?:official(?:ly)?|authors[’']?) (?:released )?(?:code|implementation|checkpoint)",
        unless=r"our code",
    ),
    Topic(
        "baselines",
        "equal terms",
        rf"fair(?:ly)? compar|comparisons? fair|compare fairly|for fairness"
        rf"|{RIVALS}{_within(8)}(?:same|identical|default) (?:\w+ )?"
        rf"(?:{SETTINGS}|settings?|budget|data|setup|protocol|configuration)"
        rf"|(?:both|all) (?:models|methods){_within(6)}(?:same|identical)\b"
        rf"|same\b.{{0,60}}\bfor (?:both|all) (?:models|methods)"
        rf"|same (?:\w+ )?hyper-? ?parameters|not directly comparable",
        unless=r"(?:can|may) be",
    ),
    Topic(
        "baselines",
        "tuning",
        rf"(?:grid|random|hyper-? ?parameters?|exhaustive)[ -](?:search|sweep|tuning|optimi[sz]ation)"
        rf"|(?<!fine-)(?<!fine )(?:tuned?|after tuning|sweep|swept|search(?:ed)?|select(?:ed|s)?|cho(?:se|oses?)"
        rf"|tried){_within(4)}{SETTINGS}"
        rf"|{SETTINGS}{_within(8)}(?:tuned|swept|searched|selected|chosen|cross-validated)\b"
        rf"|(?:tuned|selected|chosen) (?:on|using|by|with) (?:the |a )?{SPLIT}\b|{SETTINGS}{_within(3)}optimal for",
        unless=r"future work|without.{0,30}tuning|could be",
    ),
    Topic(
        "baselines",
        "rivals",
        rf"(?:we (?:\w+ )?compared?|(?:is|are|was) compared|and compare){_within(8)}(?:with|to|against)\b"
        rf"|as (?:our |the )?baseline(?:s| methods)\b",
        RIVALS + "|state.of.the.art",
        "following",
    ),
    Topic(
        "metric",
        "leakage",
        rf"(?:data|test|label|information|benchmark)(?: set)? (?:leak|contamina)|decontamina"
        rf"|(?:overlap|duplicate)\w*{_within(6)}{SPLIT} (?:sets?|data|splits?)"
        rf"|(?:patient|subject)[ -](?:level|wise) split",
    ),
    Topic(
        "metric",
        "split",
        rf"(?:split|divid|partition)\w*{_within(10)}(?:train\w*|{SPLIT})\b.{{0,50}}\b{SPLIT}\b"
        rf"|(?:hold|held|holding) out\b"
        rf"|(?:official|standard|same|original|default|random) (?:\S+ )?splits?\b"
        rf"|for training\b.{{0,60}}\bfor {SPLIT}\b"
        rf"|as (?:the|a|our) {SPLIT} (?:set|data|split)|(?:evaluation|test) server"
        r"|combine\w* the train\w* and test|for training and\b.{0,40}\bfor evaluation",
        unless=r"usually|typically",
    ),
    Topic(
        "metric",
        "test set",
        rf"(?:(?:we|and) (?:\w+ )?(?:evaluat|report|test)\w*"
        rf"|(?:is|are|was|were) (?:\w+ )?(?:evaluated|reported|tested|measured|computed)){_within(8)}"
        rf"(?:on|from|using|with){_within(5)}{SPLIT} (?:set|split|data|images)"
        rf"|(?:results|scores|metrics|error)\b.{{0,40}}\b(?:are|only|computed) .{{0,60}}\b{SPLIT} set",
    ),
    Topic(
        "metric",
        "metric",
        r"as (?:the|our) (?:\w+ ){0,2}metrics?\b|as (?:evaluation|performance) metrics"
        r"|(?:evaluation|our) metrics? (?:is|are|include)\b"
        r"|we (?:report|measure|evaluate|assess) (?:\w+ )?(?:performance|quality) (?:using|with|by|in terms of)"
        r"|we (?:\w+ )?(?:use|adopt|employ|report)\w*(?: \S+){0,8}? metrics?\b"
        r"|(?:scores?|accuracy) (?:is|are) reported",
    ),
    Topic(
        "cost",
        "training time",
        rf"{SPAN}|[GT]PU[ -](?:hours|days|years)",
        r"(?:pre-?)?train|fine-?tun|[GT]PU|converge|experiments? t",
        r"days (?:as|of|for) (?:\w+ )?data|patients|follow-up",
    ),
    Topic(
        "cost",
        "hardware",
        rf"(?:on|using|with|use[sd]?|across) (?:an? |the )?(?:{COUNT}G?B?|an?|one|single"
        rf"|NVIDIA)\b(?:\S*\s+){{0,5}}?\S*?{DEVICE}",
        r"(?:pre-?)?train|fine-?tun|experiment|evaluat|implement|measur|test|r[ua]n\b|runs\b",
    ),
    Topic(
        "cost",
        "overhead",
        r"\d ?(?:×|x|times|%) (?:slower|faster|speed-?up|(?:more|less|fewer) (?:compute|memory|time|parameters|FLOPs))"
        r"|(?:extra|additional|more|higher) (?:comput\w+|training|inference|memory) (?:cost|overhead|time)",
        unless=r"minimal|negligible",
    ),
    Topic("ablation", "no ablation", r"(?:(?:did|do|could|have) not|leave)(?: \w+){0,3} ablat"),
    Topic(
        "ablation",
        "ablation",
        r"ablat(?:e[sd]?|ing|ions?)\b",
        r"we\b|table|shows?\b|results?\b",
        r"(?:tumou?r|catheter|laser|thermal|frequency) ablat|organi[sz]e",
    ),
    Topic(
        "ablation",
        "parts",
        r"to (?:evaluate|assess|isolate|measure|understand|study|verify|quantify|investigate|examine"
        r"|validate) the (?:\w+ )?"
        r"(?:contribution|importance|effect|impact|role)s? of (?:each|different|individual"
        r"|the (?:different|individual|proposed))"
        r"|(?:removing|disabling|omitting|dropping)\b.{0,80}\b(?:drops?|degrade[sd]|hurts?|decreases?|worse\w*"
        r"|declines?)\b",
    ),
)
