"""How papers spell each letter, sign and function."""

import re
import unicodedata

_LETTERS = """alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ vartheta ϑ
    iota ι kappa κ lambda λ mu μ nu ν xi ξ rho ρ varrho ϱ sigma σ tau τ upsilon υ phi ϕ varphi φ
    chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Upsilon Υ Phi Φ Psi Ψ
    Omega Ω ell ℓ"""
GREEK: dict[str, str] = dict(re.findall(r"(\w+) (\w)", _LETTERS))

_SIGNS = {
    "<=": r"≤ ⩽ ≦ \le \leq \leqslant \leqq",
    ">=": r"≥ ⩾ ≧ \ge \geq \geqslant \geqq",
    "!=": r"≠ \ne \neq",
    ":": r"\colon \vcentcolon",
    "<": r"\lt",
    ">": r"\gt",
    "=": r"== := =: ≔ ≜ \coloneqq \coloneq \eqqcolon \triangleq \defeq \doteq \equiv",
    "-": "− –",
    "*": r"· ⋅ × ∗ \cdot \times \ast \star",
    "/": r"⁄ ∕ ÷ \div",
    "^": "**",
    "and": r"and \land",
    "or": r"or \lor",
    "∧": r"∧ \wedge",
    "∨": r"∨ \vee",
    "not": r"not ¬ \neg \lnot",
    "implies": r"implies => ⇒ ⟹ \implies \Rightarrow \Longrightarrow",
    "in": r"∈ \in",
    "to": r"→ \to \rightarrow",
    "forall": r"∀ \forall",
    "exists": r"∃ \exists",
    "|": r"∣ \vert",
    "mid": r"\mid",
    "‖": r"∥ \| \Vert \parallel",
    "<‖": r"\lVert",
    "‖>": r"\rVert",
    "⟨": r"\langle",
    "⟩": r"\rangle",
    "⟦": r"\llbracket",
    "⟧": r"\rrbracket",
    "∪": r"\cup",
    "∩": r"\cap",
    "⋃": r"⋃ \bigcup \bigvee",
    "⋂": r"⋂ \bigcap \bigwedge",
    "⊆": r"⊂ \subseteq \subset",
    "∇": r"\nabla",
    "…": r"... ⋯ \dots \ldots \cdots \dotsb \dotsc",
    "⊤": r"\top \intercal",
    "<|": r"\lvert",
    "|>": r"\rvert",
    "⌈": r"\lceil",
    "⌉": r"\rceil",
    "⌊": r"\lfloor",
    "⌋": r"\rfloor",
    "[": r"\lbrack",
    "]": r"\rbrack",
    r"\{": r"\lbrace",
    r"\}": r"\rbrace",
    "frac": r"\frac \dfrac \tfrac \nicefrac",
    "binom": r"\binom \dbinom \tbinom",
    "choose": r"\choose",
    "sqrt": r"\sqrt",
    "sum": r"∑ \sum",
    "product": r"∏ \prod",
    "integral": r"∫ \int",
    "limit": r"\lim",
    "sup": r"\sup",
    "inf": r"\inf",
    "limsup": r"\limsup",
    "liminf": r"\liminf",
    "ℙ": r"\Pr",
    "ℤ": r"\Z",
    "ℝ": r"\R",
    "ℕ": r"\N",
    "gap": r"$ & \\ \quad \qquad \cr",
}
SIGNS = {
    **{sign: sign for sign in "+-*/^_(),.:;![]{}|‖⌈⌉⌊⌋⟨⟩⟦⟧<>=∪∩⊆∇…⊤ℤℝℕℙ𝔼𝟙"},
    **{sign: sign for sign in ("<=", ">=", "!=", r"\{", r"\}")},
    **{written: sign for sign, spellings in _SIGNS.items() for written in spellings.split()},
}
CONSTANTS = {"π": "pi", r"\pi": "pi", "∞": "oo", r"\infty": "oo"}
_DECORATIONS = {
    "hat": "hat widehat",
    "bar": "bar overline",
    "tilde": "tilde widetilde",
    "check": "check widecheck",
    "under": "underline",
    "dot": "dot",
    "vec": "vec",
    "bold": "mathbf boldsymbol bm pmb textbf bf",
    "cal": "mathcal cal",
    "scr": "mathscr",
    "frak": "mathfrak",
    "bb": "mathbb mathds mathbbm Bbb",
    "sans": "mathsf textsf sf",
    "upright": "operatorname operatornamewithlimits mathrm mathtt rm",
    "italic": "mathit it mathnormal",
    "text": "text textrm textnormal textup textit textsc texttt emph mbox hbox",
}
DECORATIONS = {name: mark for mark, names in _DECORATIONS.items() for name in names.split()}
"""The mark that each accent and font leaves in a name, as in ``mu_hat`` and ``H_cal``."""

SWITCHES = ("bf", "cal", "sf", "rm", "it")
"""Fonts that hold to the end of their group."""

PLAIN_FONTS = ("upright", "italic", "text")
MARKS = {
    **{"hat": "\u0302", "bar": "\u0304", "tilde": "\u0303", "check": "\u030c", "dot": "\u0307"},
    **{"under": "\u0332", "vec": "\u20d7", "star": "*", "ast": "⁎"},
    **dict.fromkeys(("bold", "cal", "scr", "frak", "bb", "sans"), ""),
}
"""The marks that a name may hold, and how each is shown after its letter."""

WORDS = (
    *("err", "var", "cov", "reg", "opt", "ucb", "lcb", "dim", "sgn", "gap", "vol", "det", "rad"),
    *("deg", "val", "acc", "mse", "alg", "est", "len", "num", "obj", "lip", "div", "ent", "pdf"),
    *("cdf", "bin", "ber", "std", "avg", "tot", "eff", "sup", "inf", "lim", "min", "max", "arg"),
    *("mod", "gcd", "cot", "sec", "csc"),
)
"""Runs of three letters that are words, in any case, though each letter may have its own use."""

SHORT_WORDS = ("KL", "TV", "VC", "Pr", "tr", "Tr", "do", "kl")
"""Runs of two letters that are words before a bracket."""

NAMED_OPERATORS = (
    *("det", "dim", "deg", "gcd", "ker", "cot", "sec", "csc", "coth", "arg"),
    *("tr", "Tr", "rank", "diag", "sgn", "sign", "supp", "Var", "Cov"),
)
"""Common commands for functions that the prover does not know."""

BARE_FUNCTIONS = (
    *("log2", "log", "ln", "exp", "cosh", "sinh", "tanh", "sin", "cos", "tan"),
    *("arcsin", "arccos", "arctan", "erf", "lg"),
)
"""Those that need no brackets, as in ``log log n``."""

PROSE = (
    *("for", "forall", "if", "iff", "when", "whenever", "where", "given", "with", "then", "all"),
    *("any", "each", "every", "some", "such", "provided", "since", "holds"),
    *("otherwise", "else", "always"),
)

FUNCTION_SPELLINGS = {
    **{"ln": "log", "arcsin": "asin", "arccos": "acos", "arctan": "atan", "KL": "kl"},
    **{"Γ": "Gamma", "Φ": "Phi", "lg": "log2"},
}

_LOOKALIKES = {"µ": "μ", "∆": "Δ", "\u2126": "Ω", "ℎ": "h", "’": "′"}


def upright(text: str) -> str:
    """The text with ordinary letters for a PDF's italic ones. Its length stays the same.

    >>> upright("2𝑛𝜖")
    '2nϵ'
    """
    return "".join(
        _base(letter)
        if unicodedata.name(letter, "").startswith("MATHEMATICAL ITALIC")
        else _LOOKALIKES.get(letter, letter)
        for letter in text
    )


def raised(letter: str) -> str:
    """What a superscript character stands for, or nothing if it is none."""
    return _base(letter) if unicodedata.decomposition(letter).startswith("<super>") else ""


def lowered(letter: str) -> str:
    """The same for a subscript character."""
    return _base(letter) if unicodedata.decomposition(letter).startswith("<sub>") else ""


def _base(letter: str) -> str:
    """One step of decomposition. Normalising would go on, and turn ϵ into ε."""
    return "".join(chr(int(code, 16)) for code in unicodedata.decomposition(letter).split()[1:])


def is_latex(text: str) -> bool:
    return "\\" in text or "$" in text
