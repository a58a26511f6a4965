"""As much of English as it takes to tell where the name of a thing starts and ends."""

import re


def listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


DETERMINERS = listed("a an the each every any some our its their this these those another all both two three")
PREPOSITIONS = listed("""
    of in on at to for from by with without within into onto over under between among across along about around after
    before during per through throughout via against towards toward upon as than like unlike versus vs above below beyond
    except despite behind inside outside near up out off""")
AUXILIARIES = listed("""
    is are was were be been being has have had having do does did can cannot could may might must shall should will would""")
FUNCTION_WORDS = (
    DETERMINERS
    | PREPOSITIONS
    | AUXILIARIES
    | listed("""
    and or but nor so if then else when whenever while whereas where which who whose whom that what how why whether because
    since although though unless until once thus hence therefore however moreover furthermore also not no only just even
    still now here there again always never often instead rather very too more most less least much many few such we i you
    it they one us them itself themselves either neither etc et al e g ie eg cf resp respectively iff otherwise well yet
    already together further later let lets letting given using including namely say note recall""")
)
VERBS = listed("""
    accept achieve add adopt affect allow appear apply approach approximate assign assume attain avoid become bring build
    calculate call capture carry cause change check choose chose chosen combine compare compute concatenate consider
    consist constrain construct contain control converge convert correspond cover create decide decode decompose decrease
    define denote depend derive describe determine divide draw drawn drive drop eliminate employ enable encode encourage
    enforce ensure equal establish evaluate exceed exist expand expect explain express extend extract feed find fit fix
    follow force found freeze generate get give go grow hold identify ignore imply improve include increase indicate
    induce infer initialize initialise insert interpret introduce investigate involve keep kept know known lead learn
    learnt leave lie made maintain make match maximize maximise minimize minimise modify move multiply need normalize
    normalise observe obtain occur omit optimize optimise parameterize parametrize perform pick plug predict prepare
    present preserve prevent produce propose prove provide put reach read receive reconstruct recover reduce refer
    reflect regard remain remove repeat replace report represent require rescale restrict retain return rewrite run
    satisfy see seen select send share show shown simplify solve specify substitute subtract suggest suppose take taken
    tend treat try tune turn use utilize utilise vanish vary verify view want write written yield""")
# Whether these are verbs shows only in the word before them.
VERBS_AND_NOUNS = listed("""
    bound estimate form input limit map mask mean measure model output plot process project sample scale set shift split
    store study test train transform update weight""")
ADJECTIVES = listed("""
    same different other new old large larger largest small smaller smallest big high higher highest low lower lowest long
    longer short good better best true false first second third last next previous current whole entire full single
    certain particular arbitrary random finite positive negative real fixed similar common simple appropriate sufficient
    correct unique own right left above following corresponding resulting various several general usual standard exact
    close due equivalent independent dependent consistent important easy hard clear able likely zero nonzero even odd""")
NOUNS = listed("""
    action algorithm amplitude angle area array axis base basis batch bias bit block bound budget cache cell channel charge
    class clause code coefficient column constant context coordinate corpus cost count coupling curve data dataset decay
    degree delay density depth derivative dimension domain edge eigenvalue element embedding encoding energy entropy entry
    epoch error estimate event example expert exponent factor family feature field filter flux force form frame frequency
    function functional gain gap gate gradient graph grid group hamiltonian head height horizon hyperparameter image index
    input integer integral interval item kernel key label lagrangian lattice layer length level limit list logit loss
    manifold map mapping margin mask mass matrices matrix mean measure metric mode model module moment momentum network
    node noise norm number object objective offset order output padding pair parameter path penalty period phase pixel
    point policy polynomial position potential power prior problem process product prompt qubit query radius range rank
    rate ratio region residual response result reward row sample scalar scale scaling score sentence sequence series set
    setting shape shift sign signal size slope source space spacing speed spin state step stepsize strength stride string
    subset subspace sum symbol system table target task temperature tensor term text threshold time timestep token
    total trace transform tree tuple type unit unitary update value variable variance vector vertex vertices vocabulary
    volume wave weight weighting width window word""")
# These come before a symbol without saying what it is.
EMPTY_NOUNS = listed("""
    case cases example fact figure fig table section equation eq eqn theorem lemma appendix proof way choice notation
    times order form sense instance step steps assumption condition constraint definition identity formula expression
    log use time-""") - listed("order step steps time-")
NOUN_ENDING = re.compile(r"(?:[ts]ion|ity|ness|ment|[ae]nce|[ae]ncy|ture|ism|ship|[a-z]{3}[eo]r|ian)$")
ADJECTIVE_ENDING = re.compile(r"[a-z]{3}(?:al|ive|ous|[ai]ble|ic|ful|less|wise|ary|est|ly|ed|ing)$")
NOUN_IN_USE = re.compile(r"\b(?:[Tt]he|[Aa]n?|[Ee]ach) (?:[a-z-]{3,20} )?([a-z]{3,20})(?= of | is | are |[,.] )")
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


class Vocabulary:
    """The lists above, and what a paper's own sentences show about its other words."""

    def __init__(self, text: str) -> None:
        self.nouns = set(NOUN_IN_USE.findall(text))
        self.verbs = (set(VERB_IN_USE.findall(text)) - FUNCTION_WORDS - NOUNS - self.nouns) | VERBS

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
        return len(word) > 2 and word[0].isalpha() and (is_known or not surely)
