import pytest

from bot.domain.thread import Report
from bot.extract import extract


def read(body):
    return extract(Report("", body))


def training(*losses):
    return "\n".join(
        f"epoch: 2, step: {step}, loss: {loss}, batch_cost: 0.0 s" for step, loss in enumerate(losses)
    )


def test_a_loss_that_explodes_and_becomes_nan():
    evidence = read(training(2.5, 2.1, 9e7, "nan", "nan"))
    assert (evidence.progress.exploded_at, evidence.progress.nan_at) == (
        "epoch: 2, step: 2",
        "epoch: 2, step: 3",
    )
    assert evidence.excerpt == tuple(training(2.5, 2.1, 9e7, "nan").splitlines()[1:])


def test_a_run_of_zeros_is_folded():
    evidence = read(training(3, 0, 1, 0, 0, 0, 0, 2))
    assert evidence.progress.zero_steps == 4
    assert [line[:17] for line in evidence.excerpt] == ["epoch: 2, step: 3", "… [×4]", "epoch: 2, step: 6"]


def test_a_healthy_loss():
    progress = read(training(900, 3, 0.5, 0.7)).progress
    assert (progress.nan_at, progress.exploded_at, progress.zero_steps, progress.stops) == (None, None, 0, ())


def test_where_each_rank_stopped():
    log = "[rank0]: step 7 loss 1.0\n[rank10]: step 7 loss 1.1\n[rank0]: step 8 loss 0.9"
    assert read(log).excerpt == ("rank0   step 8", "rank10  step 7")


def test_where_each_named_log_stopped():
    stops = read(f"workerlog.0\n{training(1, 2)}\n\nworkerlog.1:\n{training(1)}").progress.stops
    assert stops == (("workerlog.0", "epoch: 2, step: 1"), ("workerlog.1", "epoch: 2, step: 0"))


def test_the_last_line_is_output_and_not_the_code_below_it():
    evidence = read("It hangs.\n[10:00:01] INFO Building the reader\n```\nnet = build(size=3)\n```")
    assert evidence.excerpt == ("Building the reader",)


@pytest.mark.parametrize(
    ("before", "finished"),
    [
        ("训练结束后有报错", True),
        ("After training finishes I see this:", True),
        ("[10:00:01] Training finished.", True),
        ("第一个epoch训练结束后报错", False),
        ("It dies before the training finishes.", False),
    ],
)
def test_whether_the_run_had_finished(before, finished):
    assert read(f"{before}\nSegmentation fault (core dumped)").progress.finished is finished


@pytest.fixture
def reference(shared):
    return lambda name: read((shared / "reports" / f"{name}.txt").read_text(encoding="utf-8"))


def test_the_reference_hangs(reference):
    workers = reference("distributed-hang")
    assert workers.error is None
    assert [line.split()[0] for line in workers.excerpt] == ["trainer0", "trainer1", "trainer2", "trainer3"]
    silent = reference("silent-after-init")
    assert (silent.error, silent.environment.framework_version) == (None, None)
    assert silent.progress.last_line.endswith("Init parameters done.")


def test_the_reference_crashes(reference):
    overflow = reference("sigfpe-after-zero-cost")
    assert (overflow.error.type, overflow.error.operator) == ("SIGFPE", "__fc_layer_1__")
    assert overflow.progress.zero_steps == 22
    assert reference("embedding-index").error.message.endswith("(39052 vs. 3162)")
    at_exit = reference("sigterm-at-exit")
    assert (at_exit.error.type, at_exit.error.repeats, at_exit.progress.finished) == ("SIGTERM", 5, True)
