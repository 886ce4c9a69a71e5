import pytest

from bot.domain.errors import InputError
from bot.domain.thread import Report
from bot.extract import extract
from bot.files.project import read_project

ERROR = "OSError: the tile cache is locked"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_a_folder_answers(tmp_path, encoding):
    (tmp_path / "tiles").mkdir()
    (tmp_path / "tiles/__init__.py").touch()
    (tmp_path / "FAQ.md").write_text(f"# {ERROR}\n请删除缓存目录，然后重新运行程序。", encoding=encoding)
    knowledge = read_project(tmp_path)
    assert knowledge.answers(extract(Report("Help", ERROR)))[0].quote == "请删除缓存目录，然后重新运行程序。"
    assert (knowledge.profile.packages, knowledge.problems) == (("tiles",), [])


def test_what_is_left_out_is_listed(tmp_path):
    (folder := tmp_path / "project").mkdir()
    (tmp_path / "private").write_text("private")
    (folder / "a.md").symlink_to(tmp_path / "private")
    (folder / "b.md").symlink_to(folder / "b.md")
    (folder / "c.md").write_bytes(b"a" * 2**21)
    assert dict(read_project(folder).problems) == {
        "a.md": "a link to outside the folder",
        "b.md": "not a readable file",
        "c.md": "over 1,024 KB",
    }


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(InputError, match="gone: no such folder"):
        read_project(tmp_path / "gone")
