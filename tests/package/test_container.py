"""The image's steps without a container engine: its paths lead into a scratch folder."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.postgres import Postgres, find_programs
from fake_github import FakeGitHub
from fake_github.serving import Server
from tests.threads import FAILURE

pytestmark = pytest.mark.heavy

ROOT = Path(__file__).parents[2]
LINES = (ROOT / "Dockerfile").read_text().replace("\\\n", "").splitlines()


def instructions(name):
    return [line.removeprefix(f"{name} ") for line in LINES if line.startswith(f"{name} ")]


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """The build stage, on only what .dockerignore lets in."""
    source, target = tmp_path_factory.mktemp("src"), tmp_path_factory.mktemp("opt")
    allowed = [it[1:] for it in (ROOT / ".dockerignore").read_text().splitlines() if it.startswith("!")]
    subprocess.run(["cp", "-R", *allowed, source], cwd=ROOT, check=True)
    path = os.pathsep.join([f"{target}/bin", str(Path(sys.executable).parent), os.environ["PATH"]])
    for step in instructions("RUN")[:-1]:  # the last one adds the user
        command = step.replace("/opt/issue-medic", str(target))
        subprocess.run(command, shell=True, cwd=source, env=os.environ | {"PATH": path}, check=True)
    shutil.rmtree(source)
    return target / "bin"


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request):
    if request.param == "sqlite":
        yield {}
        return
    if not find_programs():
        pytest.skip("needs PostgreSQL")
    with Postgres() as postgres:
        yield {"DATABASE_URL": postgres.new_database()}


def test_the_image_serves_and_knows_its_health(programs, database, tmp_path):
    command = json.loads(instructions("ENTRYPOINT")[0]) + json.loads(instructions("CMD")[0])
    check = json.loads(instructions("HEALTHCHECK")[0].partition("CMD")[2])
    with FakeGitHub() as github:
        with Server(github.env("app") | database | {"PATH": str(programs)}, tmp_path, command) as server:
            repo = github.repo("acme/trainer")
            issue = repo.open_issue(*FAILURE)
            server.settle(repo)
            assert len(issue.comments) == 1
            assert subprocess.run(check, env=server.env).returncode == 0
        assert subprocess.run(check, env=server.env, capture_output=True).returncode == 1
    assert (tmp_path / "issue-medic.sqlite").exists() == (not database)


def test_hadolint_accepts_the_dockerfile():
    if not shutil.which("hadolint"):
        pytest.skip("needs hadolint on PATH")
    done = subprocess.run(["hadolint", "Dockerfile"], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_compose_hands_the_server_its_key_and_its_database(tmp_path):
    if not shutil.which("docker-compose"):
        pytest.skip("needs docker-compose on PATH (conda-forge has it)")
    shutil.copy(ROOT / "compose.yaml", tmp_path)
    key = r"-----BEGIN A KEY-----\na+/=\n-----END A KEY-----"
    (tmp_path / ".env").write_text(f"GITHUB_APP_PRIVATE_KEY={key}\nPOSTGRES_PASSWORD=a/b@c\nPORT=9000\n")
    command = ["docker-compose", "config", "--format", "json"]
    printed = subprocess.check_output(command, cwd=tmp_path, env={"PATH": os.environ["PATH"]})
    services = json.loads(printed)["services"]
    given, [port] = services["medic"]["environment"], services["medic"]["ports"]
    assert given["GITHUB_APP_PRIVATE_KEY"] == key
    assert given["PGPASSWORD"] == services["postgres"]["environment"]["POSTGRES_PASSWORD"] == "a/b@c"
    assert (port["host_ip"], port["published"], port["target"]) == ("127.0.0.1", "9000", int(given["PORT"]))
