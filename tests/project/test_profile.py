import pytest

from bot.project import Project, empty_fields, stated_version

FORM = """body:
  - {type: markdown, attributes: {value: Thanks}}
  - {type: input, attributes: {label: Build, description: x}}
  - {type: input, attributes: {label: Python version}}
  - type: input
    attributes: {label: TileMapKit version, value: tmk 1.0}
    validations: {required: true}
  - {type: textarea, attributes: {label: Steps 🐛}, validations: {required: true}}
"""
PROFILE = Project({".github/ISSUE_TEMPLATE/bug.yml": FORM}, name="TileMapKit").profile


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("pyproject.toml", '[project]\nname = "tile-kit"\ndependencies = ["torch>=2"]'),
        ("pyproject.toml", '[tool.poetry]\nname = "tile-kit"\ndependencies = {torch = "*"}'),
        (
            "setup.py",
            'raise SystemExit\nN = "tile-kit"\nR = ["torch"]\nsetuptools.setup(name=N, install_requires=R)',
        ),
        ("setup.cfg", "[metadata]\nname = tile-kit\n[options]\ninstall_requires =\n  torch>=2"),
    ],
)
def test_packaging(path, text):
    tree = ["src/tiles/__init__.py", "tests/__init__.py", "utils/__init__.py"]
    profile = Project({path: text}, name="Tiler", tree=tree).profile
    assert (profile.framework, profile.is_ml, profile.packages) == ("pytorch", True, ("tiles",))
    assert (profile.aliases, profile.version_command) == (("tile-kit",), "pip show tile-kit")


@pytest.mark.parametrize(
    ("files", "framework", "is_ml"),
    [
        ({"requirements.txt": "# torch\rpaddlepaddle-gpu==2.6"}, "paddle", True),
        ({"environment.yml": "dependencies:\n  - pip:\n    - tensorflow"}, "tensorflow", True),
        ({"requirements.txt": "torch\ntensorflow"}, None, True),
        ({"pyproject.toml": '[project]\nname = "blog"\ndependencies = ["flask"]'}, None, False),
        ({}, None, None),
    ],
)
def test_the_framework(files, framework, is_ml):
    profile = Project(files).profile
    assert (profile.framework, profile.is_ml) == (framework, is_ml)


def test_a_name_that_is_a_command_is_not_suggested():
    assert "rm" not in Project({"setup.py": 'setup(name="a; rm x")'}).profile.version_command


def test_the_form():
    assert (PROFILE.version_field, PROFILE.aliases) == ("TileMapKit version", ("tmk",))
    assert PROFILE.required_fields == ("TileMapKit version", "Steps 🐛")


@pytest.mark.parametrize(
    ("body", "version"),
    [
        ("### Python version\n\n3.9\n\n### TileMapKit version\n\n2.2rc3\n\n### Steps\n\n1.5", "2.2rc3"),
        ("### TileMapKit version\r\n\r\npython 3.8\r\ntmk: v2.1.0.4", "2.1.0.4"),
        ("### TileMapKit version\n\nIn [2]: tmk.__version__\nOut[2]: '2.3'", "2.3"),
        ("- **TileMapKit release version**: 4.6.0\n- **GUI version**: 2.7", "4.6.0"),
        ("|Module|Version|\n|-|-|\n|`tilemapkit`|2.7.1|", "2.7.1"),
        ("TMK version [e.g. 2.2] 2.1", "2.1"),
        ("### 版本\n\nmain", "main"),
        ("### TileMapKit version\n\n_No response_\n\n### CUDA version\n\n11.2", None),
        ("**System and TileMapKit version**\nUbuntu 18.04 <!-- tmk version 1.1 -->", None),
        ("Name: numpy\nVersion: 1.2", None),
    ],
)
def test_the_version_is_read_with_or_without_the_form(body, version):
    assert stated_version(body, PROFILE) == stated_version(body, names=["TileMapKit"]) == version


def test_fields_left_as_they_came():
    body = "### TileMapKit version\n\ntmk 1.0\n\n### Steps 🐛\n\n_No response_"
    assert stated_version(body, PROFILE) is None
    assert empty_fields(body, PROFILE) == ["TileMapKit version", "Steps 🐛"]
    assert empty_fields("### TileMapKit version\n2.0\n### Steps 🐛\n## First\nRun it", PROFILE) == []
    assert empty_fields("No form at all", PROFILE) == []


def test_a_markdown_template():
    template = "---\nname: Bug\n---\n## Version\n\n## Log (required)\n\nPaste it here\n"
    profile = Project({".github/ISSUE_TEMPLATE/bug.md": template}).profile
    assert profile.version_field == "Version"
    assert empty_fields("## Version\n1.0\n## Log (required)\nPaste it here", profile) == ["Log (required)"]
