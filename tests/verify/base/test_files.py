import pytest

from labelproof.verify import InputError
from labelproof.verify.base.files import write_files

OLD, NEW = (f'{{"kind": "tree", "age": {age}}}' for age in (1, 0))


def test_nothing_is_replaced_unless_everything_can_be_written(tmp_path):
    (tmp_path / "kept").write_text(OLD)
    (tmp_path / "file").write_text("")
    with pytest.raises(InputError, match=r"cannot write .*inside"):
        write_files({tmp_path / "kept": NEW, tmp_path / "file" / "inside": NEW})
    assert (tmp_path / "kept").read_text() == OLD
    assert sorted(path.name for path in tmp_path.iterdir()) == ["file", "kept"]


def test_a_link_and_a_mode_survive_a_rewrite(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text(OLD)
    real.chmod(0o600)
    link.symlink_to(real)
    write_files({link: NEW})
    assert link.is_symlink()
    assert (real.read_text(), real.stat().st_mode & 0o777) == (NEW, 0o600)
