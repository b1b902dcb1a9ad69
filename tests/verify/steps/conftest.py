import pytest

from labelproof.verify import check_paper


@pytest.fixture
def paper(tmp_path):
    """Writes a paper with one lemma. Its statement is on line 3, and its proof starts on line 5."""

    def write(statement, proof, before=""):
        path = tmp_path / "main.tex"
        path.write_text(
            f"{before}\n\\begin{{lemma}}\\label{{lem}}\n{statement}\n\\end{{lemma}}\\begin{{proof}}\n"
            f"{proof}\n\\end{{proof}}\n",
            encoding="utf-8",
        )
        return path

    return write


@pytest.fixture
def steps(paper):
    def check(*texts, **options):
        return check_paper(paper(*texts), jobs=1, time_limit=120, **options).steps

    return check
