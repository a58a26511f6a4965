"""What sentences say that their symbols mean, with the source and without it."""

import re

import pytest

from readings.maths.reading import read
from tests.support.latex import compiled, document

pytestmark = pytest.mark.needs("pdflatex")

# Each "@" becomes a subscript that no other sentence has. A symbol that is not listed must get no meaning.
SENTENCES = {
    "We sum them, where $H@$ denotes the number of hidden units.": {"H": "the number of hidden units"},
    "Let $G@$ be a finite group and assume that it is simple.": {"G": "a finite group"},
    "Denote by $Z@$ the centre of the group, and by $C@$ its commutator subgroup.": {
        "Z": "the centre of the group",
        "C": "the commutator subgroup",
    },
    "Take an $n$-dimensional vector $v@$ and a symmetric $d$ matrix $A@$.": {
        "v": "an $n$-dimensional vector",
        "A": "a symmetric $d$ matrix",
    },
    "Given a set $S@$ of points, we go on.": {"S": "a set of points"},
    "The coefficient of interest is $b@$.": {"b": "the coefficient of interest"},
    "Here $c@$ is the speed of light, and $E@$, $B@$ the electric and magnetic fields.": {
        "c": "the speed of light",
        "E": "the electric fields",
        "B": "the magnetic fields",
    },
    "We write $V@$ for its vertex set.": {"V": "the vertex set"},
    "By $B@$ we mean the closed unit ball.": {"B": "the closed unit ball"},
    "The spectral radius of the graph is denoted by $r@$.": {"r": "the spectral radius of the graph"},
    "We extract the text embeddings [36], denoted by $c@$, from it.": {"c": "the text embeddings"},
    "We call the width of a layer $d@$.": {"d": "the width of a layer"},
    "It falls, with $m@$ the mass and $g@$ the gravitational acceleration.": {
        "m": "the mass",
        "g": "the gravitational acceleration",
    },
    "Consider a particle of mass $m@$ at temperature $T@$.": {"m": "the mass of a particle", "T": "temperature"},
    "It decays, $k@$ being the Boltzmann constant.": {"k": "the Boltzmann constant"},
    "Here $p@$ and $q@$ are the mean and variance of the noise, respectively.": {
        "p": "the mean of the noise",
        "q": "the variance of the noise",
    },
    "Here $a@$, $b@$ and $c@$ are the height, width and depth of the box.": {
        "a": "the height of the box",
        "b": "the width of the box",
        "c": "the depth of the box",
    },
    "Let $S@$ and $T@$ denote the lengths of source and target sentences.": {
        "S": "the lengths of source sentences",
        "T": "the lengths of target sentences",
    },
    "Here $m@$ and $n@$ are the embedding size and the number of units.": {
        "m": "the embedding size",
        "n": "the number of units",
    },
    "Here $U@, V@$ are weights, and $f@$ normalizes each head.": {
        "U": "weights",
        "V": "weights",
        "f": "normalizes each head",
    },
    "Here $Y@$ is log wages, $D@$ is a dummy equal to one if the firm exports, and $u@$ is an error term.": {
        "Y": "log wages",
        "D": "a dummy equal to one if the firm exports",
        "u": "an error term",
    },
    "We pool them, where $i@$ indexes firms and $b@$ captures the effect of the tax.": {
        "i": "indexes firms",
        "b": "captures the effect of the tax",
    },
    "Households have a discount factor $b@$ and an elasticity of substitution $s@$.": {
        "b": "a discount factor",
        "s": "an elasticity of substitution",
    },
    "We reject at significance level $a@$, with $k@$ degrees of freedom.": {
        "a": "significance level",
        "k": "the number of degrees of freedom",
    },
    "Given momentum $m@$, learning rate $h@$ and a seed, we start.": {"m": "momentum", "h": "learning rate"},
    "The encoder is a stack of $N@ = 6$ identical layers.": {"N": "the number of identical layers"},
    "The size of the hidden layer in the decoder $l@$ is 500.": {"l": "the size of the hidden layer in the decoder"},
    "We add it, where the balance factor $a@$ is a hyperparameter.": {"a": "the balance factor"},
    "We scale it (where $k@$ is the number of clusters) before the next step.": {"k": "the number of clusters"},
    "Let $A@$ be the adjacency matrix of a graph $G@$.": {"A": "the adjacency matrix of a graph $G@$", "G": "a graph"},
    "Here $t@$ is the last element of the vector which is computed by \\[ x + y. \\]": {
        "t": "the last element of the vector"
    },
    "The total loss is defined as \\[ L@ = a + b. \\]": {"L": "the total loss"},
    "Consider the standard linear regression model \\[ y@ = a + b. \\]": {},
    "It follows from the distribution of the data \\[ y@ = a + b. \\]": {},
    "If $x@$ is a root, then $y@$ is small.": {},
    "The weight $w@$ is set to 0.3.": {"w": "the weight"},
    "In the experiment $N@$ is determined by the filter.": {},
    "It is simple to count $S@$ by hand.": {},
    "We compute the mean $F@$ statistic along the $y@$ directions.": {},
    "They share the same terms $m@$ throughout.": {},
    "All of it goes in one file ($R@ = 1$).": {},
    "We lower the error on the input $E@(x)$ first.": {},
    "Let $z@ = x + 1$.": {},
    "It helps in cases where both $Z@$ and $X@$ are large and sparse.": {},
    "Then the last term contributes $q@$ to the sum.": {},
    "The factor with permutation $P@$ is the lower triangle.": {"P": "permutation"},
    "We sum over firms $i@$ and $j@$, and $w@$ are the distances between them.": {
        "i": "firms",
        "j": "firms",
        "w": "the distances between them",
    },
    "We study problems where $x@$ is highly sparse.": {},
}
PROSE = "The rest of this paragraph only fills the line, so that the page looks like that of a paper."


def numbered(text, number):
    return text.replace("@", f"_{{{number + 10}}}")


@pytest.fixture(scope="module", params=["with the source", "without"])
def symbols(request, tmp_path_factory):
    body = "\n\n".join(f"{PROSE} {numbered(text, number)}" for number, text in enumerate(SENTENCES))
    source, pdf = compiled(document(body), tmp_path_factory.mktemp("wordings"))
    return read(pdf, source if request.param == "with the source" else None).symbols


@pytest.mark.parametrize(("number", "sentence"), list(enumerate(SENTENCES)), ids=[text[:40] for text in SENTENCES])
def test_a_symbol_gets_its_own_meaning_or_none(symbols, number, sentence):
    own = [each for each in symbols if re.match(rf"\w_\{{{number + 10}\}}", each.tex)]
    wanted = {letter: numbered(meaning, number) for letter, meaning in SENTENCES[sentence].items()}
    assert {each.tex[0]: each.meaning for each in own if each.meaning} == wanted


def test_a_symbol_that_is_only_given_a_value_keeps_its_sentence(symbols):
    number = list(SENTENCES).index("Let $z@ = x + 1$.")
    [symbol] = [each for each in symbols if each.tex == numbered("z@", number)]
    assert (symbol.meaning, symbol.line.replace(" ", "")) == ("", numbered("Let$z@=x+1$.", number))
