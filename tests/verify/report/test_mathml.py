from fractions import Fraction
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from labelproof.verify.report.mathml import typeset


def tree(text, beside=()):
    return ElementTree.fromstring(f"<all>{typeset(text, beside).replace('<wbr>', '')}</all>")


def spoken(node):
    """MathML on one line, with the grouping that its layout shows and no other."""
    parts = [spoken(child) for child in node]
    layouts = {
        "mfrac": "[{}]/[{}]",
        "msup": "{}^[{}]",
        "msub": "{}_{}",
        "msubsup": "{}_[{}]^[{}]",
        "msqrt": "√[{}]",
        "mtext": f" {node.text} ",
        "mtr": "{}{};",
    }
    return layouts[node.tag].format(*parts) if node.tag in layouts else node.text or "".join(parts)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("theta <= min(pi*sqrt(d), 1/r0)", "θ≤min(π√[d],[1]/[r_0])"),
        ("a - (b - c)", "a−(b−c)"),
        ("a - b - c", "a−b−c"),
        ("a + -b*c", "a+(−bc)"),
        ("(-x)^2 != -x^2", "(−x)^[2]≠−x^[2]"),
        ("(a/b)^n", "([a]/[b])^[n]"),
        ("(a^b)^c", "(a^[b])^[c]"),
        ("2*3^n*4", "2·3^[n]·4"),
        ("Delta*(a - b) < 2*(a - b)", "Δ·(a−b)<2(a−b)"),
        ("2*(1/2)", "2·[1]/[2]"),
        ("labels*n >= 0.05", "labels·n≥0.05"),
        ("0 < x and x <= 1 and y > x", "0<x≤1 and y>x"),
        ("(a < b or b < c) and integer(n)", "(a<b or b<c) and n∈ℤ"),
        ("a < b and b < c or a = c", "(a<b<c) or a=c"),
        ("(a < b implies b < c) implies not a = c", "(a<b⟹b<c)⟹¬(a=c)"),
        ("ceil(log2(4/epsilon)) - floor(abs(x))", "⌈log_2([4]/[ε])⌉−⌊|x|⌋"),
        ("log(1/p_min)*Gamma(d)", "ln([1]/[p_min])Γ(d)"),
        ("integral(1 + cos(u), u, 0, t)", "∫_[0]^[t](1+cos(u))du"),
        ("ite(x < 0, 0, ite(x < 1, x, 1))", "{0 if x<0;x if x<1;1 otherwise ;"),
    ],
)
def test_a_formula_reads_as_it_would_on_paper(text, shown):
    assert spoken(tree(text)) == shown


VALUES = {"x": Fraction(3, 7), "y": Fraction(-5, 2), "word": Fraction(11)}


def value_of(node):
    """What a reader makes of the layout: rows are flat, and neighbours multiply."""
    tokens = []

    def walk(node):
        if node.tag == "mfrac":
            tokens.append(value_of(node[0]) / value_of(node[1]))
        elif node.tag == "msup":
            walk(node[0])
            tokens.extend(["**", value_of(node[1])])
        elif node.tag == "mo":
            tokens.append({"−": "-", "·": "*"}.get(node.text, node.text))
        elif node.text:
            tokens.append(VALUES.get(node.text) or Fraction(node.text))
        else:
            for child in node:
                walk(child)

    walk(node)
    source = ""
    for token in tokens:
        word = token if isinstance(token, str) else f"(F('{token}'))"
        source += f"*{word}" if source.endswith(")") and word.startswith("(") else word
    return eval(source, {"F": Fraction})


@settings(max_examples=200)
@given(
    st.recursive(
        st.sampled_from(["x", "y", "word", "F(2)", "F(3)"]),
        lambda inner: st.one_of(
            st.builds("({}{}{})".format, inner, st.sampled_from("+-*/"), inner),
            st.builds("(-{})".format, inner),
            st.builds("({}**2)".format, inner),
        ),
        max_leaves=8,
    )
)
def test_the_layout_has_the_value_of_the_formula(python):
    try:
        expected = eval(python, {"F": Fraction, **VALUES})
    except ZeroDivisionError:
        return
    assert value_of(tree(python.replace("F", ""))) == expected


def test_two_names_never_share_a_symbol():
    assert spoken(tree("epsilon < ε")) == "epsilon<ε"
    assert spoken(tree("r0 > 0", beside=["r_0 < 1"])) == "r0>0"


def test_what_does_not_parse_stays_text():
    assert typeset("<b>half</b> of it") == "&lt;b&gt;half&lt;/b&gt; of it"


def test_a_line_may_break_only_outside_brackets():
    assert len(tree("a + b <= c*(d + e)")) == 3
