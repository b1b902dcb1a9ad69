"""What LaTeX and the common packages define, as far as it bears on the mathematics."""


def _delimiters(pattern: str, **pairs: str) -> str:
    """Commands that put their last argument between brackets, whatever their size."""
    last = len(pattern.split())
    return "".join(
        rf"\DeclareDocumentCommand\{name}{{{pattern}}}{{\left{left} #{last}\right{right} }}"
        for name, (left, right) in zip(pairs, map(str.split, pairs.values()), strict=True)
    )


_ALWAYS = r"""
\def\ensuremath#1{\EnsureMath{#1}} \def\xspace{} \def\protect{} \def\relax{} \def\noexpand{}
\def\global{} \def\long{} \def\unskip{} \def\ignorespaces{} \def\allowbreak{} \def\nobreak{}
\def\texorpdfstring#1#2{#1} \def\mathchoice#1#2#3#4{#1} \def\boxed#1{#1} \def\lefteqn#1{#1}
\def\shoveleft#1{#1} \def\shoveright#1{#1} \def\mathclap#1{#1} \def\mathllap#1{#1}
\def\mathrlap#1{#1} \def\phantom#1{} \def\hphantom#1{} \def\vphantom#1{} \def\index#1{}
\def\nicefrac{\frac} \def\sfrac{\frac} \def\operatornamewithlimits{\operatorname}
\def\Aboxed#1{#1} \def\qedhere{} \def\nonumber{} \def\notag{} \def\vcentcolon{:}
\def\displaystyle{} \def\textstyle{} \def\AtBeginDocument#1{#1}
\def\bgroup{{\iffalse}\fi} \def\egroup{\iffalse{\fi}}
\newcommand\smash[2][]{#2} \newcommand\MoveEqLeft[1][]{} \newcommand\displaybreak[1][]{}
\newcommand\todo[2][]{} \newcommand\marginpar[2][]{} \newcommand\marginnote[2][]{}
\newcommand\footnote[2][]{} \newcommand\color[2][]{} \newcommand\textcolor[3][]{#3}
\NewDocumentCommand\sidenote{o o m}{} \NewDocumentCommand\vspace{s m}{}
\NewDocumentCommand\hspace{s m}{ } \def\scalebox#1#2{#2} \def\resizebox#1#2#3{#3}
\def\uses#1{} \def\lean#1{} \def\proves#1{\ProofOf{#1}}
"""

_PHYSICS = r"""
\DeclareDocumentCommand\qty{g}{\IfValueT{#1}{\left\{#1\right\}}}
\def\vb{\mathbf} \def\dd{\mathrm{d}}
"""

PACKAGES = {
    "": _ALWAYS,
    "commath": _delimiters(
        "o m",
        **{"del": "( )", "sbr": "[ ]", "cbr": r"\{ \}", "set": r"\{ \}"},
        **{"abs": "| |", "envert": "| |", "norm": r"\| \|", "enVert": r"\| \|"},
        **{"intoo": "( )", "intcc": "[ ]", "intoc": "( ]", "intco": "[ )"},
    )
    + r"\def\dif{\mathrm{d}}",
    "physics": _delimiters(
        "s m", abs="| |", norm=r"\| \|", pqty="( )", bqty="[ ]", Bqty=r"\{ \}", vqty="| |"
    )
    + _PHYSICS,
    "braket": _delimiters("m", set=r"\{ \}", Set=r"\{ \}", braket=r"\langle \rangle"),
}
"""LaTeX that stands in for each package. That of "" is always read."""
