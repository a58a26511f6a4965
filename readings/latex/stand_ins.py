"""What KaTeX is given for commands that it lacks, and for those that print nothing. They are written as macros."""

from functools import cache

from readings.latex.macros import Macros, take_definitions

# With the count of arguments that go with each.
SILENT = {
    0: """nonumber notag IEEEnonumber IEEEyesnumber IEEEyessubnumber qedhere qed protect relax xspace indent noindent
        centering hfill hfil vfill allowbreak nobreak allowdisplaybreaks tiny scriptsize footnotesize small normalsize
        large Large LARGE huge Huge boldmath unboldmath normalfont upshape selectfont strut smallskip medskip bigskip
        par newline ignorespaces unskip leavevmode footnotemark nolinebreak begingroup endgroup global long null
        displaylimits break sc scshape em sl thickmuskip medmuskip thinmuskip arraycolsep jot / - @""",
    1: """label footnote index stepcounter refstepcounter tikzmark cline noalign intertext shortintertext vadjust todo
        marginpar pagebreak IEEEeqnarraynumspace leftroot uproot""",
    2: "setlength addtolength setcounter addtocounter fontsize",
}
RENAMED = """mbox:text hbox:text textsc:text textsl:textit textup:text emph:textit mathds:mathbb mathbbm:mathbb
    mathbbmss:mathbb mathbbold:mathbb vmathbb:mathbb varmathbb:mathbb Bbb:mathbb bm:boldsymbol mathbold:boldsymbol
    mathbfit:boldsymbol symbf:boldsymbol symbfit:boldsymbol mathpzc:mathcal EuScript:mathcal euscript:mathcal
    mathup:mathrm mathsfit:mathsf widebar:overline overbar:overline uline:underline dag:dagger ddag:ddagger bfseries:bf
    itshape:it rmfamily:rm sffamily:sf ttfamily:tt fbox:boxed Aboxed:boxed iddots:ddots adots:ddots bigtimes:prod
    varprod:prod hdots:ldots dotso:ldots medspace:; thickspace:; dbar:bar coloneq:coloneqq overbracket:overbrace
    underbracket:underbrace cr:\\ tabularnewline:\\ textbackslash:backslash sun:odot earth:oplus la:lesssim ga:gtrsim
    alt:lesssim agt:gtrsim rmd:mathrm{d} rme:mathrm{e} rmi:mathrm{i} openone:mathbb{1} lefteqn:mathord Hat:hat
    Tilde:tilde Bar:bar Vec:vec Dot:dot Ddot:ddot Check:check Breve:breve Acute:acute Grave:grave vv:vec
    mathbbmtt:mathbb symup:mathrm symit:mathit symsf:mathsf symtt:mathtt symbb:mathbb symcal:mathcal symscr:mathscr
    symfrak:mathfrak symbfup:mathbf mit:mathit mathsection:S mathparagraph:P mathdollar:$ mleft:left mright:right
    centernot:not bigsqcap:sqcap undertilde:utilde lBrack:llbracket rBrack:rrbracket textmu:mu
    textless:lt textgreater:gt texttimes:times textpm:pm textbar:vert textunderscore:_ textasciitilde:sim ul:underline
    shortrightarrow:to dif:mathrm{d} wideparen:overgroup overarc:overgroup toprule:hline midrule:hline bottomrule:hline
    hdashline:hline"""
GREEK = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi psi
    omega varepsilon varphi vartheta"""
STANDARD = r"""
\newcommand\ensuremath[1]{{#1}} \newcommand\mathlarger[1]{{#1}} \newcommand\mathsmaller[1]{{#1}}
\newcommand\shoveleft[1]{#1} \newcommand\shoveright[1]{#1} \newcommand\cramped[2][]{{#2}}
\newcommand\smashoperator[2][]{#2} \newcommand\adjustlimits{} \newcommand\MoveEqLeft[1][]{}
\newcommand\displaybreak[1][]{} \newcommand\linebreak[1][]{} \newcommand\mathmakebox[2][]{{#2}}
\NewDocumentCommand\vspace{sm}{} \NewDocumentCommand\tag{sm}{} \NewDocumentCommand\hspace{sm}{\ }
\NewDocumentCommand\mspace{m}{\,} \NewDocumentCommand\makebox{oom}{\text{#3}} \NewDocumentCommand\parbox{omm}{\text{#3}}
\NewDocumentCommand\scalebox{mom}{\text{#3}} \NewDocumentCommand\resizebox{smmm}{\text{#4}}
\NewDocumentCommand\raisebox{moom}{\text{#4}} \NewDocumentCommand\adjustbox{mm}{\text{#2}}
\NewDocumentCommand\colorbox{omm}{\text{#3}} \NewDocumentCommand\fcolorbox{ommm}{\text{#4}}
\NewDocumentCommand\color{om}{} \NewDocumentCommand\textcolor{omm}{{#3}} \NewDocumentCommand\mathcolor{omm}{{#3}}
\NewDocumentCommand\hyperref{om}{#2} \NewDocumentCommand\hyperlink{mm}{#2} \NewDocumentCommand\hypertarget{mm}{#2}
\NewDocumentCommand\href{mm}{#2} \NewDocumentCommand\tikzmarknode{omm}{{#3}} \NewDocumentCommand\eqnmarkbox{omm}{{#3}}
\NewDocumentCommand\multicolumn{mmm}{#3} \NewDocumentCommand\IEEEeqnarraymulticol{mmm}{#3}
\newcommand\nicefrac[2]{{#1}/{#2}} \newcommand\sfrac[2]{{#1}/{#2}} \newcommand\slashed[1]{\not{#1}}
\newcommand\splitfrac[2]{\genfrac{}{}{0pt}{}{#1}{#2}} \newcommand\splitdfrac[2]{\genfrac{}{}{0pt}{0}{#1}{#2}}
\newcommand\prescript[3]{{}^{#1}_{#2}{#3}} \newcommand\sideset[3]{{}#1\mathop{{#3}#2}} \newcommand\accentset{\overset}
\newcommand\mathbfcal[1]{\boldsymbol{\mathcal{#1}}} \newcommand\tensor[2]{{#1}#2}
\newcommand\cancelto[2]{\cancel{#2}^{#1}} \NewDocumentCommand\framebox{oom}{\boxed{\text{#3}}}
\newcommand\textsubscript[1]{$_{\text{#1}}$} \newcommand\textsuperscript[1]{$^{\text{#1}}$}
\NewDocumentCommand\SI{omm}{#2\,\mathrm{#3}} \NewDocumentCommand\si{om}{\mathrm{#2}} \NewDocumentCommand\num{om}{#2}
\newcommand\cases[1]{\begin{cases}#1\end{cases}} \newcommand\pmatrix[1]{\begin{pmatrix}#1\end{pmatrix}}
\newcommand\matrix[1]{\begin{matrix}#1\end{matrix}} \newcommand\eqalign[1]{\begin{aligned}#1\end{aligned}}
\newcommand\hdotsfor[2][]{\dots} \newcommand\iiiint{\iint\!\!\!\iint} \newcommand\idotsint{\int\cdots\int}
\newcommand\llangle{\langle\!\langle} \newcommand\rrangle{\rangle\!\rangle} \newcommand\Perp{\perp\!\!\!\perp}
\newcommand\textdegree{^\circ} \newcommand\textminus{-} \newcommand\slash{/} \newcommand\sslash{/\!\!/}
\newcommand\hl[1]{{#1}} \newcommand\overunderset[3]{\overset{#1}{\underset{#2}{#3}}} \newcommand\nsubset{\not\subset}
\def\buildrel#1\over{\overset{#1}} \NewDocumentCommand\unit{om}{\mathrm{#2}} \newcommand\ang[1]{#1^\circ}
\newcommand\micron{\mu\mathrm{m}} \newcommand\arcsec{''} \newcommand\arcmin{'} \newcommand\arcdeg{^\circ}
"""
PHYSICS = r"""
\NewDocumentCommand\abs{sm}{\left|#2\right|} \NewDocumentCommand\norm{sm}{\left\|#2\right\|}
\NewDocumentCommand\bra{sm}{\left\langle#2\right|} \NewDocumentCommand\ket{sm}{\left|#2\right\rangle}
\NewDocumentCommand\braket{smg}{\left\langle#2\middle|\IfValueTF{#3}{#3}{#2}\right\rangle} \let\ip\braket
\NewDocumentCommand\ketbra{smg}{\left|#2\middle\rangle\middle\langle\IfValueTF{#3}{#3}{#2}\right|}
\let\op\ketbra \let\dyad\ketbra
\NewDocumentCommand\expval{smg}{\left\langle\IfValueTF{#3}{#3\middle|#2\middle|#3}{#2}\right\rangle} \let\ev\expval
\NewDocumentCommand\mel{smmm}{\left\langle#2\middle|#3\middle|#4\right\rangle} \let\matrixel\mel
\NewDocumentCommand\comm{smm}{\left[#2,#3\right]} \NewDocumentCommand\acomm{smm}{\left\{#2,#3\right\}}
\NewDocumentCommand\order{sm}{\mathcal{O}\left(#2\right)} \NewDocumentCommand\eval{sm}{\left.#2\right|}
\NewDocumentCommand\dd{o}{\mathrm{d}\IfValueT{#1}{^{#1}}}
\newcommand\physicsderivative[4]{\IfValueTF{#4}{\frac{#1\IfValueT{#2}{^{#2}}#3}{#1#4\IfValueT{#2}{^{#2}}}}
{\frac{#1\IfValueT{#2}{^{#2}}}{#1#3\IfValueT{#2}{^{#2}}}}}
\NewDocumentCommand\dv{somg}{\physicsderivative{\mathrm{d}}{#2}{#3}{#4}}
\NewDocumentCommand\fdv{somg}{\physicsderivative{\delta}{#2}{#3}{#4}}
\NewDocumentCommand\pdv{somgg}{\IfValueTF{#5}{\frac{\partial^2#3}{\partial#4\partial#5}}
{\physicsderivative{\partial}{#2}{#3}{#4}}}
\NewDocumentCommand\vb{sm}{\mathbf{#2}} \NewDocumentCommand\va{sm}{\vec{\mathbf{#2}}}
\NewDocumentCommand\vu{sm}{\hat{\mathbf{#2}}} \NewDocumentCommand\qq{sm}{\quad\text{#2}\quad}
\NewDocumentCommand\qty{g}{\IfValueT{#1}{\left\{#1\right\}}} \newcommand\pqty[1]{\left(#1\right)}
\newcommand\bqty[1]{\left[#1\right]} \newcommand\pmqty[1]{\begin{pmatrix}#1\end{pmatrix}}
\newcommand\grad{\boldsymbol{\nabla}} \newcommand\curl{\boldsymbol{\nabla}\times} \newcommand\laplacian{\nabla^2}
\newcommand\div{\boldsymbol{\nabla}\cdot} \newcommand\cross{\times} \newcommand\vdot{\cdot} \newcommand\qc{,\quad}
\DeclareMathOperator\tr{tr} \DeclareMathOperator\Tr{Tr} \DeclareMathOperator\rank{rank} \DeclareMathOperator\erf{erf}
\DeclareMathOperator\Re{Re} \DeclareMathOperator\Im{Im} \DeclareMathOperator\Res{Res} \DeclareMathOperator\sech{sech}
"""


@cache
def stand_ins(*, physics: bool) -> Macros:
    """The package `physics` gives some usual names other meanings, so its commands count only where it is used."""
    silent = (rf"\newcommand\{name}[{count}]{{}}" for count, names in SILENT.items() for name in names.split())
    renamed = (rf"\def\{old}{{\{new}}}" for old, _, new in (pair.partition(":") for pair in RENAMED.split()))
    letters = [*GREEK.split(), *GREEK.title().split()]
    upright = (
        rf"\def\{name}{{\{each}}}" for each in letters for name in (f"up{each}", f"{each}up", f"Up{each.lower()}")
    )
    return take_definitions("".join([*silent, *renamed, *upright, STANDARD, PHYSICS * physics]))[1]
