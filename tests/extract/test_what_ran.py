import pytest

from bot.domain.thread import Report
from bot.extract import extract


def read(body):
    return extract(Report("It fails", body, repo="acme/finder"))


@pytest.mark.parametrize(
    "listing",
    [
        "numpy    1.26.4\npaddleslim  2.6.0\nsix   1.16.0\ntqdm   4.66.1",
        "numpy==1.26.4\npaddleslim==2.6.0\nsix==1.16.0\ntqdm==4.66.1",
        "Collecting environment information...\nOS: Ubuntu\nError: no lscpu\n[pip3] paddleslim==2.6.0",
    ],
)
def test_package_lists_are_no_part_of_the_log(listing):
    evidence = read(f"```\n{listing}\n```\n```\nKeyError: 'a'\n```")
    assert (evidence.packages, evidence.log, evidence.other_errors) == (listing, "KeyError: 'a'", ())


@pytest.mark.parametrize(
    ("body", "stock", "changed"),
    [
        ("python tools/train.py -c a.yml", True, False),
        ("python -m finder.serve --port 80", True, False),
        ("I followed the README.", True, False),
        ("按照官方文档运行，换成了2.5版本也不行", True, False),
        ("I ran the demo on my own data.", False, True),
        ("用自己的数据集运行 python tools/train.py", False, True),
        ("python app.py", False, False),
    ],
)
def test_whether_the_project_ran_as_it_comes(body, stock, changed):
    evidence = read(body)
    assert (evidence.ran_stock, evidence.changed_things) == (stock, changed)


@pytest.mark.parametrize(
    ("body", "version"),
    [
        ("I am on commit 65eeb1b and it fails.", "65eeb1b"),
        ("This is with the latest master.", "master"),
        ("用的是最新代码", "latest"),
        ("分支:release/1.1", "1.1"),
        ('File "D:\\Finder-release-2.6\\tools\\a.py", line 1', "2.6"),
        ("docker run acme/finder-server:v0.7.2", "0.7.2"),
        ("pip install finder[gpu]==1.4.0", "1.4.0"),
        ("It was introduced in commit 65eeb1b.", None),
        ("It hangs on the main thread.", None),
        ("I use the latest version of PyTorch.", None),
    ],
)
def test_the_projects_version_in_any_form(body, version):
    assert read(body).environment.project_version == version


@pytest.mark.parametrize(
    ("body", "has"),
    [
        ("I train yolov5s and it stops.", True),
        ("用的配置是 det_r50.yml", True),
        ("It is the one in examples/ner that stops.", True),
        ("https://colab.research.google.com/drive/1abc", True),
        ("Steps to see it:\n1. Open the page\n2. Select a folder", True),
        ("通过命令 ./run.sh 4 gpu 进行第4步", True),
        ("My model stops after a while, for example at night.", False),
    ],
)
def test_a_reproduction_in_any_form(body, has):
    assert read(body).has_reproduction is has
