"""The commands that a formula may bring into a TeX file. None of them defines, reads or writes anything."""

# What amsmath, amssymb and bm know. A list of what is allowed, since TeX has too many ways to name what is not.
COMMANDS = frozenset(
    """alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa varkappa lambda mu nu xi
    pi varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi
    Sigma Upsilon Phi Psi Omega ell hbar imath jmath aleph wp Re Im partial nabla infty emptyset varnothing
    forall exists nexists neg lnot top bot angle triangle square blacksquare Box checkmark prime dagger
    ddagger star ast circ bullet cdot times div pm mp oplus ominus otimes odot oslash cap cup sqcup uplus
    vee wedge lor land setminus backslash diamond intercal le leq ge geq leqslant geqslant ne neq ll gg sim
    simeq approx cong equiv propto asymp doteq triangleq lesssim gtrsim prec succ preceq succeq subset
    supset subseteq supseteq subsetneq sqsubseteq in ni notin mid nmid parallel perp models vdash dashv not
    colon to gets mapsto rightarrow leftarrow leftrightarrow Rightarrow Leftarrow Leftrightarrow
    longrightarrow longleftarrow Longrightarrow Longleftrightarrow longmapsto implies impliedby iff uparrow
    downarrow updownarrow nearrow searrow hookrightarrow rightharpoonup leadsto xrightarrow xleftarrow sum
    prod coprod int iint iiint oint bigcup bigcap bigoplus bigotimes bigodot bigvee bigwedge limits nolimits
    arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd hom inf ker lg lim liminf limsup ln
    log max min Pr sec sin sinh sup tan tanh bmod pmod mod operatorname frac dfrac tfrac cfrac binom tbinom
    dbinom choose over sqrt hat widehat tilde widetilde bar overline underline vec dot ddot check breve
    acute grave mathring overrightarrow overleftarrow overbrace underbrace overset underset stackrel
    substack boxed left right middle big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr langle
    rangle lceil rceil lfloor rfloor lvert rvert lVert rVert vert Vert lbrace rbrace lbrack rbrack dots
    ldots cdots vdots ddots dotsc dotsb quad qquad enspace thinspace phantom hphantom vphantom smash hline
    mathbb mathbf mathcal mathfrak mathit mathrm mathsf mathtt mathnormal boldsymbol bm pmb mathop mathbin
    mathrel mathord text textbf textit textrm textsf texttt textnormal textsc mbox rm bf it cal displaystyle
    textstyle scriptstyle scriptscriptstyle tag notag nonumber bowtie smile sqsupseteq frown owns
    ldotp cdotp flat natural clubsuit sharp diamondsuit heartsuit spadesuit S P dag ddag rmoustache
    lmoustache rgroup lgroup sqcap bigcirc wr amalg And Longleftarrow longleftrightarrow hookleftarrow
    leftharpoonup swarrow leftharpoondown rightharpoondown nwarrow rightleftharpoons nless lneq lneqq lnsim
    lnapprox nprec npreceq precnsim precnapprox nsim nvdash nvDash ntriangleleft ntrianglelefteq subsetneqq
    ngtr gneq gneqq gnsim gnapprox nsucc nsucceq succnsim succnapprox ncong nparallel nVDash ntriangleright
    ntrianglerighteq supsetneq supsetneqq nVdash precneqq succneqq unlhd unrhd nleftarrow nrightarrow
    nLeftarrow nRightarrow nleftrightarrow nLeftrightarrow vartriangle hslash triangledown lozenge circledS
    circledR measuredangle mho Finv Game backprime blacktriangle blacktriangledown blacklozenge bigstar
    sphericalangle complement eth diagup diagdown Diamond yen beth daleth gimel digamma leqq eqslantless
    lessapprox approxeq lessdot lll lessgtr lesseqgtr lesseqqgtr doteqdot risingdotseq fallingdotseq backsim
    backsimeq subseteqq Subset sqsubset preccurlyeq curlyeqprec precsim precapprox vartriangleleft
    trianglelefteq vDash Vvdash smallsmile smallfrown bumpeq Bumpeq geqq eqslantgtr gtrapprox gtrdot ggg
    gtrless gtreqless gtreqqless eqcirc circeq thicksim thickapprox supseteqq Supset sqsupset succcurlyeq
    curlyeqsucc succsim succapprox vartriangleright trianglerighteq Vdash shortmid shortparallel between
    pitchfork varpropto blacktriangleleft therefore backepsilon blacktriangleright because llless gggtr lhd
    rhd eqsim Join Doteq dotplus smallsetminus Cap Cup doublebarwedge boxminus boxplus divideontimes ltimes
    rtimes leftthreetimes rightthreetimes curlywedge curlyvee circleddash circledast centerdot doublecap
    doublecup boxtimes dashrightarrow dashleftarrow leftleftarrows leftrightarrows Lleftarrow
    twoheadleftarrow leftarrowtail looparrowleft leftrightharpoons curvearrowleft circlearrowleft Lsh
    upuparrows upharpoonleft downharpoonleft multimap leftrightsquigarrow rightrightarrows rightleftarrows
    twoheadrightarrow rightarrowtail looparrowright curvearrowright circlearrowright Rsh downdownarrows
    upharpoonright downharpoonright rightsquigarrow Rrightarrow restriction surd nsubseteq nsupseteq ngeq
    nleq barwedge veebar circledcirc boxdot bigtriangleup bigtriangledown triangleleft triangleright Uparrow
    Downarrow Updownarrow biguplus intop bigsqcup smallint mathellipsis pounds mathsterling maltese
    overleftrightarrow underleftarrow underrightarrow underleftrightarrow Bbbk ulcorner urcorner llcorner
    lrcorner varGamma varDelta varTheta varLambda varXi varPi varSigma varUpsilon varPhi varPsi varOmega
    dddot ddddot relbar Relbar dotsi iiiint idotsint dotso dotsm pod injlim projlim varlimsup varliminf
    varinjlim varprojlim gvertneqq lvertneqq ngeqq ngeqslant nleqq nleqslant nshortmid nshortparallel
    nsubseteqq nsupseteqq varsubsetneq varsubsetneqq varsupsetneq varsupsetneqq mathopen mathclose mathpunct
    mathinner bigm Bigm biggm Biggm fbox sf tt atop brace brack genfrac kern mkern hskip mskip mathchoice
    raisebox rule llap rlap mathstrut underbar medspace thickspace negthinspace negmedspace negthickspace
    enskip hspace space nobreakspace nobreak allowbreak tiny scriptsize footnotesize small normalsize large
    Large LARGE huge Huge textmd textup emph textdagger textdaggerdbl textdollar textunderscore
    textbraceleft textbraceright textless textgreater textbar textasciitilde textbackslash textasciicircum
    textellipsis textendash textemdash textquoteleft textquoteright textquotedblleft textquotedblright
    textdegree textcircled ensuremath""".split()  # noqa: SIM905
)
_OTHER_NAMES = """mathscr:mathcal mathbbm:mathbb mathds:mathbb Bbb:mathbb bold:mathbf frak:mathfrak mathsfit:mathsf
    hbox:text hdashline:hline widecheck:check empty:emptyset infin:infty isin:in exist:exists plusmn:pm
    sdot:cdot bull:bullet sub:subset sube:subseteq supe:supseteq lang:langle rang:rangle rarr:rightarrow
    larr:leftarrow uarr:uparrow darr:downarrow harr:leftrightarrow lrarr:leftrightarrow rArr:Rightarrow
    Rarr:Rightarrow lArr:Leftarrow Larr:Leftarrow hArr:Leftrightarrow Harr:Leftrightarrow
    lrArr:Leftrightarrow Lrarr:Leftrightarrow"""
_CAPITALS = "Alpha:A Beta:B Epsilon:E Zeta:Z Eta:H Iota:I Kappa:K Mu:M Nu:N Omicron:O Rho:P Tau:T Chi:X"
# What KaTeX, and so the editor, also knows.
SHORTHANDS = {
    **{name: rf"\{usual}" for name, usual in (pair.split(":") for pair in _OTHER_NAMES.split())},
    **{name: rf"\mathrm{{{letter}}}" for name, letter in (pair.split(":") for pair in _CAPITALS.split())},
    **{name: rf"\mathbb{{{name[0].upper()}}}" for name in ("R", "N", "Z", "reals", "Reals", "natnums", "Complex")},
    **dict.fromkeys(("coloneqq", "colonequals"), r"\mathrel{:=}"),
    **dict.fromkeys(("eqqcolon", "equalscolon"), r"\mathrel{=:}"),
    **dict.fromkeys(("cr", "newline"), r"\\"),
    "argmax": r"\operatorname*{arg\,max}",
    "argmin": r"\operatorname*{arg\,min}",
    "plim": r"\operatorname*{plim}",
    "llbracket": r"[\![",
    "rrbracket": r"]\!]",
    "degree": r"{}^{\circ}",
    "notni": r"\not\ni",
    "xspace": " ",
    "omicron": "{o}",
    "lparen": "(",
    "rparen": ")",
    "lt": "<",
    "gt": ">",
}
