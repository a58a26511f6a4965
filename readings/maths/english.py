"""As much of English as it takes to tell where the name of a thing starts and ends."""

import re


def listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


DETERMINERS = listed("a an the each every any some our its their this these those another all both two three")
PREPOSITIONS = listed("""
    about above across after against along among around as at before behind below between beyond by despite during
    except for from in inside into like near of off on onto out outside over per than through throughout to toward
    towards under unlike up upon versus via vs with within without""")
AUXILIARIES = listed("""
    are be been being can cannot could did do does had has have having is may might must shall should was were will
    would""")
FUNCTION_WORDS = (
    DETERMINERS
    | PREPOSITIONS
    | AUXILIARIES
    | listed("""
    again al already also although always and because but cf e eg either else et etc even few further furthermore g
    given hence here how however i ie if iff including instead it itself just later least less let lets letting many
    more moreover most much namely neither never no nor not note now often once one only or otherwise rather recall
    resp respectively say since so still such that them themselves then there therefore they though thus together
    too unless until us using very we well what when whenever where whereas whether which while who whom whose why
    yet you""")
)
VERBS = listed("""
    accept achieve add adopt affect allow appear apply approach approximate assign assume attain avoid become bring
    build calculate call capture carry cause change check choose chose chosen combine compare compute concatenate
    consider consist constrain construct contain control converge convert correspond cover create decide decode
    decompose decrease define denote depend derive describe determine divide draw drawn drive drop eliminate employ
    enable encode encourage enforce ensure equal establish evaluate exceed exist expand expect explain express
    extend extract feed find fit fix follow force found freeze generate get give go grow hold identify ignore imply
    improve include increase indicate induce infer initialise initialize insert interpret introduce investigate
    involve keep kept know known lead learn learnt leave lie made maintain make match maximise maximize minimise
    minimize modify move multiply need normalise normalize observe obtain occur omit optimise optimize parameterize
    parametrize perform pick plug predict prepare present preserve prevent produce propose prove provide put reach
    read receive reconstruct recover reduce refer reflect regard remain remove repeat replace report represent
    require rescale restrict retain return rewrite run satisfy see seen select send share show shown simplify solve
    specify substitute subtract suggest suppose take taken tend treat try tune turn use utilise utilize vanish vary
    verify view want write written yield""")
# Whether these are verbs shows only in the word before them.
VERBS_AND_NOUNS = listed("""
    bound count estimate force form input limit map mask mean measure model output plot process project sample scale
    set shift split store study test train transform update weight""")
ADJECTIVES = listed("""
    able above appropriate arbitrary best better big certain clear close common consistent correct corresponding
    current dense dependent different due easy entire equivalent even exact false finite first fixed following full
    general good hard high higher highest important independent large larger largest last left likely long longer
    low lower lowest negative new next nonzero odd old other own particular positive previous random real resulting
    right same second several short similar simple single small smaller smallest sparse standard sufficient third
    true unique usual various whole zero""")
NOUNS = listed("""
    action agent algorithm amplitude angle area array axis base basis batch bias bit block bound budget cache
    capital cell channel charge class clause code coefficient column constant consumer consumption context
    coordinate corpus cost count country coupling curve data dataset decay degree delay demand density depth
    derivative dimension distance domain edge effect eigenvalue element embedding encoding energy entropy entry
    epoch error estimate event example expert exponent factor family feature field filter firm flux force form frame
    frequency function functional gain gap gate gradient graph grid group hamiltonian head height horizon household
    hyperparameter image income index individual input integer integral interval item kernel key label labor labour
    lagrangian lattice layer length level limit list logit loss manifold map mapping margin market mask mass
    matrices matrix mean measure metric mode model module moment momentum network node noise norm number object
    objective offset order output padding pair parameter particle path penalty period phase pixel point policy
    polynomial position potential power price prior problem process product profit prompt qubit query radius range
    rank rate ratio region residual response result reward ring row sample scalar scale scaling score sentence
    sequence series set setting shape share shift sign signal size slope source space spacing speed spin state step
    stepsize stock strength stride string subset subspace sum supply symbol system table target task temperature
    tensor term text threshold time timestep token total trace transform tree tuple type unit unitary update utility
    value variable variance vector vertex vertices vocabulary volume wage wave wavelength wealth weight weighting
    width window word year""")
# These come before a symbol without saying what it is.
EMPTY_NOUNS = listed("""
    addition appendix assumption case cases choice condition conditions constraint convention definition eq eqn
    equation example experiment experiments expression fact fig figure form formula hypothesis identity instance
    lemma literature log notation paper particular practice proof section sense table theorem times top use way""")
# These say what kind of thing a symbol is, but not which.
GENERIC_NOUNS = listed("""
    coefficient constant element factor function hyper-parameter hyperparameter integer map mapping matrices matrix
    number operator parameter point quantity scalar set term value variable vector""")
BLAND_ADJECTIVES = listed("real positive fixed given arbitrary learnable trainable different free tunable")
PURE_NOUNS = listed("axis coefficient component coordinate element matrix operator parameter value variable vector")
# Before a noun these are seldom verbs.
ING_ADJECTIVES = listed("""
    activating bargaining binding clipping coupling damping driving gating generating hopping learning limiting
    mixing moving pooling running sampling scaling scattering smoothing testing training weighting""")
NOUN_ENDING = re.compile(r"(?:[ts]ion|ity|ness|ment|[ae]nce|[ae]ncy|ture|ism|ship|[a-z]{3}[eo]r|ian)$")
ADJECTIVE_ENDING = re.compile(r"[a-z]{3}(?:al|ive|ous|[ai]ble|ic|ful|less|wise|ary|est|ly|ed|ing|inear|licit|ular)$")
NOUN_IN_USE = re.compile(r"\b(?:[Tt]he|[Aa]n?|[Ee]ach) (?:[a-z-]{3,20} )?([a-z]{3,20})(?= of | is | are |[,.] )")
COMPOUND_IN_USE = re.compile(r"\b(?:[Tt]he|[Aa]n?) ([a-z]{3,20}ing) ([a-z]{3,20})")
VERB_IN_USE = re.compile(
    r"\b(?:[Ww]e|can|will|must|should) (?:(?:also|then|first|now|not|[a-z]{3,15}ly) )?([a-z]{3,20})\b"
)
BEFORE_VERB = AUXILIARIES | listed("we to i you it they that which then also not and one")


def stems(word: str) -> set[str]:
    """The word, and what it may be without an ending."""
    found = {word}
    for ending, replacements in ("ies", "y"), ("ied", "y"), ("es", " e"), ("s", " "), ("ed", " e"), ("ing", " e"):
        if word.endswith(ending):
            stem = word.removesuffix(ending)
            found.update(stem + letter.strip() for letter in replacements)
            if stem[-2:-1] == stem[-1:]:
                found.add(stem[:-1])
    return found


def singulars(word: str) -> set[str]:
    return stems(word) if word.endswith("s") else {word}


def is_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "is", "us", "as"))


def is_only_noun(word: str) -> bool:
    """Whether it is a noun that is never a verb."""
    return any(form in PURE_NOUNS or form.endswith(("tion", "ity", "istic")) for form in singulars(word))


def is_generic(name: str) -> bool:
    """Whether it says no more than "a function" does."""
    words = [word for word in name.lower().split() if word not in DETERMINERS and word not in BLAND_ADJECTIVES]
    return len(words) == 1 and bool(singulars(words[0]) & GENERIC_NOUNS)


class Vocabulary:
    """The lists above, and what a paper's own sentences show about its other words."""

    def __init__(self, text: str) -> None:
        self.nouns = set(NOUN_IN_USE.findall(text))
        self.verbs = (set(VERB_IN_USE.findall(text)) - FUNCTION_WORDS - NOUNS - self.nouns) | VERBS
        self.compounds = set(COMPOUND_IN_USE.findall(text))

    def is_compound(self, word: str, noun: str) -> bool:
        """As "learning rate" is."""
        return (word, noun) in self.compounds or (word in ING_ADJECTIVES and noun not in FUNCTION_WORDS)

    def is_adjective(self, word: str) -> bool:
        return word in ADJECTIVES or (bool(ADJECTIVE_ENDING.search(word)) and not word.endswith(("ly", "ing", "ed")))

    def is_action(self, word: str) -> bool:
        """Whether a word that follows a subject and ends in "s" is its verb."""
        return word not in FUNCTION_WORDS and (self.is_verb(word, "it") or word.endswith(("izes", "ises", "ifies")))

    def is_verb(self, word: str, previous: str = "") -> bool:
        forms = stems(word)
        if forms & VERBS_AND_NOUNS or singulars(word) & NOUNS:
            is_object_next = word.endswith("ing") and previous in PREPOSITIONS
            return (previous in BEFORE_VERB - {"and", "that"} and bool(forms & VERBS_AND_NOUNS)) or is_object_next
        return bool(forms & self.verbs)

    def is_noun(self, word: str, *, surely: bool = False) -> bool:
        """Unless `surely`, a word that is nothing else counts as a noun."""
        word = word.rpartition("-")[2] if word.islower() or word.istitle() else word
        lower = word.lower()
        if singulars(lower) & NOUNS:
            return True
        if (
            lower in FUNCTION_WORDS
            or lower in ADJECTIVES
            or stems(lower) & self.verbs
            or ADJECTIVE_ENDING.search(lower)
        ):
            return False
        forms = singulars(lower)
        is_known = bool(forms & self.nouns) or any(NOUN_ENDING.search(form) for form in forms)
        return bool(re.fullmatch(r"[^\W\d][\w’'/-]{2,}", word)) and (is_known or not surely)
