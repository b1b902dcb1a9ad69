import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest
import z3

from labelproof.verify import InputError, load_results, run_suite
from labelproof.verify.base.files import dump_json
from labelproof.verify.suite.storage import to_json

HEADER = "from labelproof.verify import *\n"
CLAIMS = """
print("a stray line")
A = Claim("mine.square", "Squares.", for_all("x^2 >= 0"), source="My draft")
B = Claim("mine.<b>|]]>\\x1b", "Small.", for_each("n < 3", {"n": range(3)}))
C = Claim("mine.false", "Not so.", for_all("x^2 > 0"), expected="refuted")
"""


@pytest.fixture
def claims(tmp_path):
    def write(body=CLAIMS):
        path = tmp_path / "my_claims.py"
        path.write_text(HEADER + body)
        return path

    return write


def test_json_is_one_document_with_the_promised_keys(cli, claims):
    run = cli("verify", claims(), "--format", "json")
    assert (run.code, run.json["schema"], run.json["ok"]) == (0, 1, True)
    square, _, false = run.json["claims"]
    expected = {
        **{"id": "mine.square", "verdict": "proved", "expected": "proved", "ok": True},
        **{"statement": "Squares.", "source": "My draft", "assumes": [], "uses": []},
        **{"scope": "all values", "witness": None},
    }
    assert {key: square[key] for key in expected} == expected
    assert false["witness"] == {"x": "0"}


def test_a_failure_is_explained_and_reaches_junit(cli, claims, tmp_path):
    path = claims(CLAIMS.replace(', expected="refuted"', ""))
    run = cli("verify", path, "--junit", tmp_path / "junit.xml")
    assert run.code == 1
    assert "mine.false: at x = 0, x^2 > 0 fails" in run.out
    assert "\x1b" not in run.out
    cases = ElementTree.parse(tmp_path / "junit.xml").findall(".//testcase")
    assert [case.find("failure") is not None for case in cases] == [False, False, True]
    assert cases[1].get("name") == "mine.<b>|]]>\\x1b"


def test_exported_obligations_stand_alone(cli, claims, tmp_path):
    run = cli("verify", claims(), "gbs.shrinkage", "--recheck", "--export-smt", tmp_path / "smt")
    files = sorted((tmp_path / "smt").iterdir())
    assert f"cvc5 confirmed {len(files)} of {len(files)} obligations" in run.out
    script = (
        "import sys, z3\nfor f in sys.argv[1:]: s = z3.Solver(); s.from_file(f); print(s.check())"
    )
    answers = subprocess.check_output([sys.executable, "-c", script, *files], text=True).split()
    assert str(z3.unsat) in answers
    for file, answer in zip(files, answers, strict=True):
        assert f"(set-info :status {answer})" in file.read_text()


def test_a_contradiction_by_the_second_solver_fails_the_run(cli, claims, monkeypatch):
    monkeypatch.setattr("labelproof.verify.second_solver.recheck", lambda _: "contradicted")
    run = cli("verify", claims(), "--recheck")
    assert run.code == 1
    assert "cvc5 contradicts Z3" in run.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["verify", "nothing.*"], "no claim matches 'nothing.*'"),
        (["verify", "gbs.rule", "gbs.rules"], "did you mean gbs.rule?"),
        (["verify", "absent.py"], "cannot read absent.py"),
        (["verify", "--jobs", "0"], "jobs=0"),
        (["verify", "--seed", "-1"], "seed=-1"),
        (["verify", "--timeout", "nan"], "timeout=nan"),
        (["verify", "--shard", "3/2"], "--shard='3/2'"),
        (["verify", "gbs.rule", "--shard", "2/2"], "shard 2/2 is empty"),
        (["verify", "--format", "yaml"], "--format"),
        (["verify", "--nonsense"], "--nonsense"),
        (["explain", "gbs.*"], "no claim matches"),
        (["nonsense"], "nonsense"),
        ([], "name a command"),
    ],
)
def test_bad_usage_is_one_line(cli, arguments, message):
    run = cli(*arguments)
    assert (run.code, run.out, run.err.count("\n")) == (2, "", 1)
    assert message in run.err


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("\nA = Claim('a', '', for_all('x >'))", "my_claims.py, line 3: column 4"),
        ("A = (", "my_claims.py, line 2: SyntaxError"),
        ("import absent_module", "my_claims.py, line 2: ModuleNotFoundError"),
        ("raise SystemExit(0)", "my_claims.py, line 2: SystemExit"),
        ("A = claim('gbs.rule')", "defines no claim"),
        ("A = Claim('gbs.rule', '', for_all('1 = 1'))", "two different claims have the id"),
    ],
)
def test_a_broken_claim_file_is_named(cli, claims, body, message):
    run = cli("verify", claims(body))
    assert (run.code, run.err.count("\n")) == (2, 1)
    assert message in run.err


def test_an_error_while_checking_names_its_line(cli, claims):
    run = cli("verify", claims("A = Claim('a', '', for_each(lambda n: 1/n > 0, {'n': [0]}))"))
    assert run.code == 1
    assert "ZeroDivisionError: division by zero (my_claims.py, line 2)" in run.out


def test_a_claim_file_may_use_ours(claims):
    body = "A = Claim('a', '', for_all('x^2 >= 0', using=claim('gbs.shrinkage')))"
    result = run_suite(claims(body))
    assert [(c.id, c.verdict, c.uses) for c in result.claims] == [
        ("a", "proved", ("gbs.shrinkage",))
    ]


def test_explain_shows_a_refutation_whole(cli):
    run = cli("explain", "bandit.width.as-printed")
    assert run.code == 0
    for part in ("As printed", "Witness", "chance = 1/3", "What it breaks", "bandit.width: With"):
        assert part in run.out


def test_claims_become_pytest_tests(claims, tmp_path):
    claims(CLAIMS.replace(', expected="refuted"', ""))
    (tmp_path / "test_mine.py").write_text(HEADER + "test_mine = claim_tests('my_claims.py')")
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", tmp_path]
    out = subprocess.run(command, cwd=tmp_path.parent, capture_output=True, text=True).stdout
    assert "1 failed, 2 passed" in out
    assert "test_mine[mine.false]" in out


class TestStorage:
    @pytest.fixture
    def save(self, claims, tmp_path):
        path = claims()

        def run(name, change=lambda document: None, **options):
            document = to_json(run_suite(path, **options))
            change(document)
            (tmp_path / name).write_text(dump_json(document))
            return tmp_path / name

        return run

    def test_shards_merge_into_the_whole_run(self, save):
        merged = load_results([save("b.json", shard=(2, 2)), save("a.json", shard=(1, 2))])
        assert dump_json(to_json(merged)) == save("whole.json").read_text()

    def test_shards_must_all_be_there_once_and_of_one_run(self, save):
        first = save("a.json", shard=(1, 2))
        with pytest.raises(InputError, match="shard 2/2 is missing"):
            load_results(first)
        with pytest.raises(InputError, match="both hold shard 1/2"):
            load_results([first, first])
        with pytest.raises(InputError, match="differ in seed"):
            load_results([first, save("b.json", shard=(2, 2), seed=1)])

    def test_ok_is_never_taken_on_trust(self, save):
        path = save("edited.json", lambda document: document["claims"][0].update(verdict="error"))
        assert load_results(path).exit_code == 1

    def test_damage_is_refused(self, save):
        path = save("whole.json")
        text = path.read_text()
        for damaged, message in [
            (text[:200], "may be cut short"),
            ("[]", "not a labelproof results file"),
            (text.replace('"schema": 1', '"schema": 2'), "has schema 2"),
            (text.replace('"verdict": "bounded"', '"verdict": "fine"'), "cannot be 'fine'"),
            (text.replace('"place"', '"other"'), "the key 'place' is missing"),
            (json.dumps({**json.loads(text), "claims": []}), "not those that the run selected"),
        ]:
            path.write_text(damaged)
            with pytest.raises(InputError, match=message):
                load_results(path)


@pytest.mark.parametrize(
    ("evidence", "undefined"),
    [
        ("for_all('x/x = 1')", True),
        ("for_each('n/n = 1', {'n': [1, 0]})", True),
        ("for_each(lambda n: for_each('n/n = 1', [{'n': n}]), {'n': [0]})", True),
        ("for_each('n/n = 2', {'n': [1, 0]})", False),
    ],
)
def test_an_undefined_statement_says_so_first(cli, claims, tmp_path, evidence, undefined):
    path = claims(f"A = Claim('a', '', {evidence})")
    assert ("undefined" in cli("verify", path).out.splitlines()[0]) is undefined
    run = cli("verify", path, "--format", "json")
    assert run.json["claims"][0]["undefined"] is undefined
    (tmp_path / "saved.json").write_text(run.out)
    assert load_results(tmp_path / "saved.json")["a"].undefined is undefined


def test_an_unknown_claim_comes_with_advice(claims, cli):
    path = claims(
        'A = Claim("mine", "Hard.", for_all("x^3 + y^3 != z^3", integers="x y z", '
        'given=["x > 0", "y > 0"]))'
    )
    run = cli("verify", path, "--timeout", 1)
    assert (run.code, "Prove a smaller step" in " ".join(run.out.split())) == (3, True)
