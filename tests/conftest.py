from pathlib import Path

import pytest
from hypothesis import settings

from fake_github import FakeGitHub
from tests.threads import ROLES

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """Real issues and GitHub samples: other people's text, and so not in the repository."""
    if not SHARED.is_dir():
        pytest.skip("needs the third-party material in ../shared")
    return SHARED


@pytest.fixture
def github(request):
    """The stand-in that the test's shared server talks to. Else its own, with the API below a path.

    Each group of tests with a shared server defines its own `lasting_github`. With one for all, an App's
    server would begin by reading every repository that the other groups had left there.
    """
    if "lasting_github" in request.fixturenames:
        github = request.getfixturevalue("lasting_github")
        yield github
        github.faults.clear()
    else:
        with FakeGitHub("/api/v3") as github:
            yield github


@pytest.fixture
def repo(github):
    return github.repo(f"acme{len(github.repos) or ''}/lantern", ROLES)
