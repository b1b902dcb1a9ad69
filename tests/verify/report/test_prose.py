import re
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from labelproof.verify.report.prose import prose


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Δ_r and er_S(h)", "Δ<sub>r</sub> and er<sub>S</sub>(h)"),
        ("c_d² < c_d^2", "c<sub>d</sub>² &lt; c<sub>d</sub><sup>2</sup>"),
        ("1/p_min, h_{N+1}", "1/p<sub>min</sub>, h<sub>N+1</sub>"),
        ("(1 − x²)^((d − 2)/2) dx", "(1 − x²)<sup>(d − 2)/2</sup> dx"),
        ("2^n + x^1.5.", "2<sup>n</sup> + x<sup>1.5</sup>."),
        ("labels_used, my_file_name, 2^ceil(x), a ^ b", None),
    ],
)
def test_scripts_are_set_and_names_are_left(text, shown):
    assert re.sub("<span.*?</span>", "", prose(text)) == (shown or text)


@given(st.text('ab1_^(){}<>&" '))
def test_the_text_is_all_there_and_makes_no_markup_of_its_own(text):
    bare = re.sub(r'</?su[bp]>|<span class="unseen">|</span>', "", str(prose(text)))
    assert "<" not in bare
    assert unescape(bare) == text
