import openpyxl
import pytest

from labelproof.verify.tables.reading import Options, read_table


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Writes text, bytes or a workbook's sheets to a file in the current folder."""
    monkeypatch.chdir(tmp_path)

    def write(content, name="table.csv"):
        if isinstance(content, dict):
            book = openpyxl.Workbook()
            book.remove(book.active)
            for title, rows in content.items():
                sheet = book.create_sheet(title)
                for row in rows:
                    sheet.append(row)
            book.save(name)
        else:
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return write


@pytest.fixture
def read(save):
    return lambda content, **options: read_table(save(content), Options(**options))
