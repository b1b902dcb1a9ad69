"""A document is read as LaTeX reads it. Each case is a kind of source that authors write."""

import pytest

from labelproof.verify import InputError
from labelproof.verify.document.outline import read_document
from labelproof.verify.document.pieces import Display, Inline, Reference


@pytest.fixture
def read(tmp_path):
    def read(text, root=None, **files):
        folder = tmp_path / "paper"
        for name, content in {"main.tex": text, **files}.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_document(folder / "main.tex", root=root)

    return read


def proofs(document):
    return [block for block in document.body.blocks() if block.kind == "proof"]


def relations(document):
    displays = (p for proof in proofs(document) for p in proof.pieces if isinstance(p, Display))
    return [relation for display in displays for relation in display.relations]


def texts(document):
    return [relation.latex.replace(" ", "") for relation in relations(document)]


def proof(text):
    return f"\\begin{{proof}}\n{text}\n\\end{{proof}}\n"


@pytest.mark.parametrize(
    ("preamble", "use", "expected"),
    [
        (r"\newcommand{\f}[2]{#2+#1}", r"\f{a}b", "b+a"),
        (r"\newcommand*\f[2][n]{#1#2}", r"\f{a}\f[m]{b}", "namb"),
        (r"\newcommand\f{a}\renewcommand\f{b}\providecommand\f{c}", r"\f", "b"),
        (r"\def\f(#1,#2){#2-#1}", r"\f(a,{(b)})", "(b)-a"),
        (r"\def\*#1{\mathbf{#1}}", r"\*x", r"\mathbf{x}"),
        (r"\def\f#1{\def\g##1{#1##1}}\f{a}", r"\g{b}", "ab"),
        (r"\def\f{a}\let\g\f\def\f{b}", r"\g\f", "ab"),
        (r"\def\f{a}\edef\g{\f}\def\f{b}", r"\g", "a"),
        (r"\let\t\phi\let\phi\varphi\let\varphi\t", r"\phi\varphi", r"\varphi\phi"),
        (r"\def\f{a}{\def\f{b}}", r"\f", "a"),
        (r"\def\f{a}{\gdef\f{b}}", r"\f", "b"),
        (r"\DeclareMathOperator*{\f}{{\rm err}}", r"\f", r"\operatorname{err}"),
        (r"\DeclarePairedDelimiter\f{|}{|}", r"\f*{a}\f[\big]{b}", r"\left|a\right|\left|b\right|"),
        (r"\DeclarePairedDelimiterX\f[2]{(}{)}{#2;#1}", r"\f{a}{b}", r"\left(b;a\right)"),
        (r"\usepackage{amsmath,commath}", r"\del[2]{a}\sbr{b}", r"\left(a\right)\left[b\right]"),
        (
            r"\NewDocumentCommand\f{s o m}{\IfBooleanT{#1}{2}\IfNoValueTF{#2}{1}{#2}#3}",
            r"\f*a\f[n]b",
            "21anb",
        ),
        (r"\NewDocumentCommand\f{e{_} O{k}}{#1#2}", r"\f_{i}", "ik"),
        (r"\makeatletter\def\f{\@ifstar{a}{b}}\makeatother", r"\f*\f", "ab"),
        (
            r"\def\m#1{\expandafter\def\csname c#1\endcsname{\mathcal{#1}}}\m A",
            r"\cA",
            r"\mathcal{A}",
        ),
        (r"\newcommand\f{\ensuremath{a}\xspace}", r"\f", "a"),
        (r"\newif\iflong\longtrue", r"\iflong a\iffalse x\else y\fi\else b\fi", "ay"),
        (r"\newtoggle{t}\toggletrue{t}", r"\iftoggle{t}{a}{b}\nottoggle{t}{c}{d}", "ad"),
        (r"\newboolean{t}\setboolean{t}{false}", r"\ifthenelse{\boolean{t}}{a}{b}", "b"),
        (r"\def\v{2}", r"\ifnum\v>1 a\else b\fi\ifdefined\w c\fi\ifx\w\undefined d\fi", "ad"),
    ],
)
def test_macros(read, preamble, use, expected):
    assert texts(read(preamble + proof(rf"\[ {use} = 0 \]"))) == [f"{expected}=0"]


@pytest.mark.parametrize(
    ("display", "expected"),
    [
        (r"$$ a < b \le c. $$", ["a<b", r"b\lec"]),
        (r"\begin{eqnarray*} a &=& b \\ &<& c \\ && + d \end{eqnarray*}", ["a=b", "b<c+d"]),
        (
            r"\begin{align} &a \\ &= b + \\ &\quad + c \nonumber \\[2pt] &< d \end{align}",
            ["a=b+c", "b+c<d"],
        ),
        (r"\begin{align} a &= b, \\ -c &= d \end{align}", ["a=b", "-c=d"]),
        (r"\begin{align} a &= b \\ &\quad - c = d \end{align}", ["a=b-c", "b-c=d"]),
        (r"\begin{align} a &= b & c &= d \end{align}", ["a=b", "c=d"]),
        (r"\begin{align} a ={}& b \\ <{}& c \end{align}", ["a=b", "b<c"]),
        (r"\begin{align} a &= b \\ (\text{Markov}) &< c \end{align}", ["a=b", "b<c"]),
        (r"\begin{gather} a = b \\ c = d \end{gather}", ["a=b", "c=d"]),
        (r"\begin{multline} a + b \\ + c = d \\ - e \end{multline}", ["a+b+c=d-e"]),
        (r"\begin{equation}\begin{split} a &= b \\ &= c \end{split}\end{equation}", ["a=b", "b=c"]),
        (r"\begin{alignat}{2} a &= b &\quad& \text{by (1)} \\ &= c \end{alignat}", ["a=b", "b=c"]),
        (r"\[ P(a < b) = \sum_{i=1}^n \{x : x > 0\} \]", [r"P(a<b)=\sum_{i=1}^n\{x:x>0\}"]),
        (r"\[ a \overset{(i)}{<} b \stackrel{\text{def}}{=} c \]", ["a<b", "b:=c"]),
        (r"\[ a = 1, \quad b = 2 \quad \text{and} \quad c = 3 \]", ["a=1", "b=2", "c=3"]),
        (r"\[ f(x) < 1, \quad x > 0 \]", ["f(x)<1"]),
        (r"\[ \forall x > 0: \quad f(x) < 1.5 \text{ if } y = 2 \]", ["f(x)<1.5"]),
        (r"\[ a < b \implies c < d \]", ["a<b", "c<d"]),
        (
            r"\[ \text{err}(h) = \begin{cases} 1 & x < 0 \end{cases} \]",
            [r"\text{err}(h)=\begin{cases}1&x<0\end{cases}"],
        ),
        (r"\begin{align} a &= (b \\ &= c \end{align}", ["a=(b", "(b=c"]),
        (r"\begin{align} a &= b \intertext{and so} &< c \end{align}", ["a=b", "b<c"]),
        ("\\[ a = b % < c\n \\] $x = y$ \\verb|\\[ u = v \\]|", ["a=b"]),
        (
            "\\begin{comment}$$u=v$$\\end{comment}\\begin{verbatim}\n$$u=v$$\n\\end{verbatim}",
            [],
        ),
    ],
)
def test_displays(read, display, expected):
    assert texts(read(proof(display))) == expected


def test_displays_that_the_author_named(read):
    preamble = r"\def\be{\begin{equation}}\def\ee{\end{equation}}"
    preamble += r"\newenvironment{steps}{\begin{align}}{\end{align}}"
    document = read(preamble + proof(r"\be a = b \ee \begin{steps} c &= d \end{steps}"))
    assert texts(document) == ["a=b", "c=d"]


def test_remarks_stay_with_their_relation(read):
    display = r"""\begin{align} a &\overset{\eqref{one}}{<} b \\
        &< c && \text{since $x>0$} \label{two}\end{align}"""
    first, second = relations(read(proof(display)))
    assert (first.remarks, second.labels) == ([Reference("one")], ["two"])
    assert [piece.latex for piece in second.remarks if isinstance(piece, Inline)] == ["x>0"]


def test_a_row_that_could_mean_two_things_is_in_doubt(read):
    first, _ = relations(read(proof(r"\begin{align} a &= b \\ &c \\ &< d \end{align}")))
    assert first.doubt


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_step_keeps_its_file_and_line_through_macros(read, ending):
    part = proof("\\eq{\n a\n \\leq b \\\\\n \\is c }").replace("\n", ending)
    main = "\\newcommand\\eq[1]{\\begin{align}#1\\end{align}}\\def\\is{=}\n\\input{parts/one}"
    places = [str(r.place) for r in relations(read(main, **{"parts/one.tex": part}))]
    assert places == ["parts/one.tex:4", "parts/one.tex:5"]


def test_every_way_to_read_a_file(read):
    files = {f"{name}.tex": proof(rf"\[ {name[-1]} = \f \]") for name in ("a", "b", "d/c", "d/e")}
    files["b.tex"] = (
        rf"\documentclass[main]{{subfiles}}\begin{{document}}{files['b.tex']}\end{{document}}"
    )
    files["d/c.tex"] += r"\input{e}\endinput" + proof(r"\[ x = y \]")
    files["mine.sty"] = r"\newcommand\f{1}\renewcommand\section{\@startsection{section}}"
    main = r"\usepackage{mine}\input a \subfile{b}\import{d/}{c}\end{document}" + proof("$$u=v$$")
    assert texts(read(main, **files)) == ["a=1", "b=1", "c=1", "e=1"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(read, encoding):
    text = proof("D'après le théorème précédent, on a déjà \\[ a = b \\]")
    assert texts(read(text.encode(encoding))) == ["a=b"]


def test_no_file_outside_the_folder_is_read_unless_told(read, tmp_path):
    (tmp_path / "other.tex").write_text(proof(r"\[ a = b \]"))
    (tmp_path / "paper").mkdir()
    (tmp_path / "paper" / "link.tex").symlink_to(tmp_path / "other.tex")
    main = rf"\input{{../other}}\input{{link}}\input{{{tmp_path}/other}}\input{{absent}}"
    document = read(main)
    assert texts(document) == []
    assert ["outside the paper's folder" in line for line in document.warnings] == [1, 1, 1, 0]
    assert "absent was not found" in document.warnings[3]
    assert texts(read(main, root=tmp_path)) == ["a=b"] * 3


def test_a_switch_that_hides_proofs_is_named(read):
    (warning,) = read("\\newtoggle{long}\n\\iftoggle{long}{\\input{proofs}}{}").warnings
    assert warning.startswith(r"main.tex:2: \iftoggle{long} switches off")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (r"\def\a{\a}\a", r"main.tex:1: \\a never ends"),
        (r"\def\a#1{\a{#1#1}}\a x", "never ends"),
        (r"\def\a{x\b}\def\b{\a\a}\a", "never ends"),
        (r"\input{main}", "reads itself"),
        ("x" * 5_000_001, "over 5 MB"),
        (r"\begin{proof}" * 60, "over 50 environments"),
    ],
    ids=["loop", "doubling", "mutual", "file", "size", "depth"],
)
def test_what_never_ends_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_display_that_is_never_closed_costs_no_other_proof(read):
    broken = proof(r"\[ a = b") + proof(r"\begin{align} c = d") + proof("$x") + "\n"
    assert texts(read(broken + proof(r"\[ u = v \]"))) == ["a=b", "c=d", "u=v"]


def test_a_proof_after_an_example_takes_no_hypotheses_from_a_lemma_that_is_proved(read):
    text = r"\begin{lemma}\end{lemma}" + proof("") + r"\begin{example}\end{example}" + proof("")
    assert [each.statement.title for each in proofs(read(text))] == ["Lemma 1", "Example 1"]


def test_which_statement_each_proof_belongs_to(read):
    document = read(
        r"""\newtheorem{thm}{Theorem}[section]\newtheorem{lem}[thm]{Lemma}
        \section{Results}
        \begin{thm}\label{main}\end{thm}
        \begin{restatable}{lem}{again}\end{restatable}
        \begin{lem}\end{lem} \begin{remark}\end{remark} \begin{proof}\end{proof}
        \begin{proof}[Proof of \Cref{main}]\end{proof}
        \begin{proof}[Proof of Lemma~1.2]\end{proof}
        \section{Proof of Theorem \ref{main}}
        \begin{lem}\end{lem} \begin{proof}\end{proof} \begin{proof}\end{proof}
        \section{More} \again* \noindent\textbf{Proof.} \[ a = b \] \qed \[ c = d \]"""
    )
    assert [each.statement.title for each in proofs(document)] == [
        *("Lemma 1.3", "Theorem 1.1", "Lemma 1.2"),
        *("Theorem 1.1", "Lemma 2.1", "Theorem 1.1", "Lemma 1.2"),
    ]
    assert texts(document) == ["a=b"]
