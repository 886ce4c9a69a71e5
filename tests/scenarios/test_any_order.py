import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.threads import STEPS, histories, reports, shared_server, state

pytestmark = shared_server


@pytest.mark.heavy
@settings(max_examples=5)
@given(reports, histories, st.randoms(use_true_random=False))
def test_any_order_and_repetition_of_deliveries_ends_alike(
    lasting_github, server, new_repo, report, history, dice
):
    issues = [new_repo().open_issue(*report) for _ in range(2)]
    for issue in issues:
        for step in history:
            STEPS[step](issue)
    orderly, muddled = issues
    events = list(muddled.repo.outbox)
    muddled.repo.outbox += dice.choices(events, k=3)
    dice.shuffle(muddled.repo.outbox)
    for issue in issues:
        server.settle(issue.repo)
    assert state(muddled) == state(orderly)

    writes = lasting_github.writes(muddled.repo.name)
    muddled.repo.outbox.append(events[0])
    server.settle(muddled.repo)
    assert lasting_github.writes(muddled.repo.name) == writes
