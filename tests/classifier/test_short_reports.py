"""The shipped model on reports without an error. None of them is among its training examples."""

import pytest

from bot.diagnose.category import sample_of
from bot.domain.thread import Report
from bot.extract import extract
from bot.files.models import shipped_model
from bot.files.rules import shipped_catalogue


def category(title, body=""):
    chances = shipped_model().predict(sample_of(extract(Report(title, body)), shipped_catalogue()))
    return max(chances, key=chances.get)


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("", " \n"),
        ("!!!", ""),
        ("asdfgh", ""),
        ("need help", ""),
        ("A bug", "It is not working."),
        ("Model problem", ""),
        ("It fails", "No idea why."),
        ("出错了", ""),
        ("运行不了", "如题"),
        ("训练报错", "![image](https://example.com/1.png)"),
    ],
)
def test_a_report_that_says_nothing_is_unclear(title, body):
    assert category(title, body) == "unclear"


@pytest.mark.parametrize(
    "title",
    [
        "How to freeze the backbone",
        "How to get a higher mAP?",
        "How do I change the loss function",
        "How to convert the weights to TensorRT",
        "如何修改学习率",
        "怎么提升识别准确率",
    ],
)
def test_a_bare_how_to_title_is_no_failure(title):
    assert category(title) == "not-a-failure"


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("focal loss can improve mAP", ""),
        ("Focal loss can improve mAP", "I tried it on my dataset and mAP went up by 2 points."),
        ("Cutout would increase accuracy", "It is a small change, and the results in the paper are good."),
        ("Consider a fused kernel for the loss", "It should make each step faster."),
        ("Support early stopping", "It would be useful to stop when the validation loss no longer falls."),
        ("focal loss 可以提升 mAP", ""),
        ("建议加入多尺度训练", "对小目标的精度有帮助。"),
    ],
)
def test_a_proposal_is_no_failure(title, body):
    assert category(title, body) == "not-a-failure"


@pytest.mark.parametrize(
    ("title", "body", "expected"),
    [
        ("mAP is very low with focal loss", "I trained for 100 epochs but only get 0.02.", "wrong-result"),
        ("换了 focal loss 之后 mAP 一直是 0", "", "wrong-result"),
        ("Inference is very slow", "One image takes 8 seconds on a V100.", "performance"),
        ("Training hangs after the first epoch", "", "hang"),
        ("显存一直增长", "跑几个小时就占满了。", "out-of-memory"),
    ],
)
def test_a_complaint_in_prose_keeps_its_category(title, body, expected):
    assert category(title, body) == expected
