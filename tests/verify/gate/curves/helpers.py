from pathlib import Path

OPTIONS = {"data": "data.npz", "model": "model.py:Means", "budget": 60}


def outcome(run, name="learning-curve"):
    (check,) = [one for one in run.json["subjects"][0]["checks"] if one["name"] == name]
    return check["status"], check["message"]


def curves(run):
    return run.json["subjects"][0]["curves"]


def edit(name, old, new):
    text = Path(name).read_text()
    assert old in text
    Path(name).write_text(text.replace(old, new))
