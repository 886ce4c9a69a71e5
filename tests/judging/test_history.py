import os
import subprocess
from datetime import UTC, datetime

from judging.history import History


def test_each_day_sees_only_what_existed(tmp_path):
    def git(*arguments, month=1):
        date = f"2024-0{month}-10T00:00:00Z"
        command = ["git", "-c", "user.name=a", "-c", "user.email=a@example.com", *arguments]
        dates = {"GIT_COMMITTER_DATE": date, "GIT_AUTHOR_DATE": date}
        subprocess.run(command, cwd=tmp_path, env=os.environ | dates, check=True, capture_output=True)

    git("init")
    for month in (1, 2):
        (tmp_path / "FAQ.md").write_text(f"month {month}")
        git("add", ".")
        git("commit", "-m", "Write", month=month)
        git("tag", f"v{month}.0", "-m", "Release\n\n- Fix it", month=month)
    history = History(tmp_path / ".git", "a/b")
    days = [history.on(datetime(2024, month, 1, tzinfo=UTC)) for month in (1, 2, 3)]
    assert [it.files for it in days] == [{}, {"FAQ.md": "month 1"}, {"FAQ.md": "month 2"}]
    assert [[release.tag for release in it.releases] for it in days] == [[], ["v1.0"], ["v1.0", "v2.0"]]
    assert days[1].releases[0].notes == "- Fix it\n"
    assert history.knowledge(datetime(2024, 3, 1, tzinfo=UTC)).profile.name == "b"
