import pytest

from bot.domain.thread import Report
from bot.extract import extract


def read(body, title="", **more):
    return extract(Report(title, body, **more))


def test_prose_is_the_reporters_own_words():
    body = (
        "### 问题确认 Search before asking\n- [X] 我已经搜索过问题\n<!-- 请描述 -->\n### 软件环境\n"
        "- paddlepaddle: 2.5.0\n"
        "### 错误描述\n```Markdown\n导出之后精度下降了\n```\n### Additional context\n_No response_\n"
        "```python\nimport paddle  # 导入框架\n```\n[12:00:01] INFO loading\n"
        "参考了[文档](https://example.com/a)"
    )
    evidence = read(body)
    assert evidence.prose == "导出之后精度下降了\n参考了文档"
    assert evidence.log == "import paddle  # 导入框架\n[12:00:01] INFO loading"
    assert evidence.opening == body


@pytest.mark.parametrize(
    "line",
    [
        "Please fill in the form so that we can help.",
        "If possible, please share a link to a notebook.",
        "(Use this section for anything else.)",
        "### How would you like to run it",
    ],
)
def test_what_a_form_asks_is_not_the_reporters(line):
    assert read(f"{line}\nPlease look at why it is slow.").prose == "Please look at why it is slow."


@pytest.mark.parametrize(
    ("title", "body", "language"),
    [
        ("Export fails", "### 请提出你的问题 Please ask your question\nI cannot export the model.", "en"),
        ("Cannot read a file", 'I open /data/图片/a.png and it prints "你好世界" instead.', "en"),
        ("KeyError: 'x'", "### Describe the bug\n训练报错", "zh"),
        ("导出失败", "```\nRuntimeError: it is not in the list of things that I know\n```", "zh"),
        ("OCR result wrong", "Expected 北京市朝阳区 but got 北京市潮阳区.", "en"),
        ("Export error", "The export fails, and I do not know what to do. 谢谢", "en"),
        ("学習エラー", "モデルの学習中にエラーが発生しました。", "en"),
        ("", "", "en"),
    ],
)
def test_language(title, body, language):
    assert read(body, title).language == language


@pytest.mark.parametrize(
    ("body", "versions"),
    [
        ("It works in 2.4.2 but fails in 2.5.0.", ("2.4.2", "2.5.0")),
        ("This worked fine with paddle 2.4.2. After upgrading to 2.5.0 it crashes.", ("2.4.2", "2.5.0")),
        ("2.4.2 works, 2.5.0 doesn't.", ("2.4.2", "2.5.0")),
        ("paddle 2.6.0 报错，2.5.2 正常", ("2.5.2", "2.6.0")),
        ("在2.5.2上可以正常运行，升级到2.6.0之后就报错了", ("2.5.2", "2.6.0")),
        ("从2.3升级到2.4之后推理报错", ("2.3", "2.4")),
        ("paddlepaddle==2.6.0\n降级到2.5.2就正常了", ("2.5.2", "2.6.0")),
        ("After upgrading to 2.6 it crashes; 2.5 was fine.", ("2.5", "2.6")),
        ("I can reproduce it with 2.6.0 but not with 2.5.2.", ("2.5.2", "2.6.0")),
        ("Why does this fail in 2.6.0 when it worked in 2.5.2?", ("2.5.2", "2.6.0")),
        ("I upgraded from PaddlePaddle 2.5.2 to 2.6.1. Now the script crashes.", ("2.5.2", "2.6.1")),
        ("paddlepaddle==2.6.0\nDowngrading to 2.5.2 fixed it.", ("2.5.2", "2.6.0")),
        ("2.4 没问题，升级到 2.5 后报错", ("2.4", "2.5")),
        ("2.5.2 正常 2.6.0 报错", ("2.5.2", "2.6.0")),
        ("2.5.1会卡住，2.4.2不会", ("2.4.2", "2.5.1")),
        ("Rolling back to 0.5.4 makes the error go away.", ("0.5.4", None)),
        ("The previous version worked, the latest does not.", (None, None)),
        ("It crashes on 2.2. I do not see this error on 2.1.", ("2.1", "2.2")),
        ("2.0 无法收敛，换回 1.8 可以收敛", ("1.8", "2.0")),
        ("It works with numpy 1.26 but fails with 2.0.", None),
        ("Did this work in 2.4? It fails in 2.5.", None),
        ("The docs say it should work with 2.4, but it fails on 2.5.", None),
        ("I upgraded to 2.6.1 and get the same error.", None),
        ("My linear regression gives NaN on 2.5.0.", None),
        ("请问2.4可以用吗？2.5报错了", None),
        ("It fails in 2.4 but works in 2.5.", None),
        ("It fails in 2.4 and it does not work in 2.5 either.", None),
        ("It works with Python 3.8 but fails with Python 3.11.", None),
        ("学习率0.1正常，学习率0.5报错", None),
        ("从2.3升级到2.4之后还是报错", None),
        ("The same script runs on 2.5.2 and crashes on 2.6.0.", ("2.5.2", "2.6.0")),
        ("I ran with 2.5.2 and it crashes, and so does 2.6.0.", None),
    ],
)
def test_regression(body, versions):
    evidence = read(body)
    assert ("regression" in evidence.signals) is bool(versions)
    assert (evidence.worked_in, evidence.fails_in) == (versions or (None, None))


@pytest.mark.parametrize(
    "body",
    ["It works with paddle 2.4.2 but fails in 2.5.0.", "Paddle crashes in 2.5.0, though 2.4.2 was fine."],
)
def test_the_reporters_version_is_the_one_that_fails(body):
    assert read(body).environment.framework_version == "2.5.0"


@pytest.mark.parametrize(
    ("body", "holds"),
    [
        ("运行官方示例报错", True),
        ("The example from the README, unchanged, fails.", True),
        ("It segfaults where it should raise a ValueError.", True),
        ("期望抛出异常，实际上直接崩溃了", True),
        ("The unmodified example runs fine; with my dataset it crashes.", False),
        ("按照README运行，没有修改任何代码，结果报错", True),
        ("I ran the example script without any changes and it crashes.", True),
        ("It should raise an error instead of a segfault.", True),
        ("运行官方示例报错，只是换成了自己的数据", False),
        ("I changed the example a bit and it crashes.", False),
        ("Where is the official example?", False),
        ("根据安装文档运行示例代码，报错如下", True),
        ("代码是官方的，数据也是，训练时却报错", True),
        ("Training fails, and I have not touched the original code.", True),
    ],
)
def test_likely_bug(body, holds):
    assert ("likely-bug" in read(body).signals) is holds


@pytest.mark.parametrize(
    ("said", "holds"),
    [
        ("已解决，是路径写错了", True),
        ("把num_workers改成0就好了", True),
        ("Downgrading numpy fixed it.", True),
        ("I hit a certificate error and found a fix.", True),
        ("Never mind, I solved it by reinstalling.", True),
        ("Workaround: set the batch size to 1.", True),
        ("It works when removing the pin.", True),
        ("改成 float32 后就好了", True),
        ("It failed at first, but setting num_workers=0 fixed it.", True),
        ("If I set num_workers=0 the error goes away.", True),
        ("Setting num_workers=0 fixed it, but it is slower.", True),
        ("I suspect that casting to float32 fixes it.", False),
        ("这个问题解决了没有", False),
        ("环境都配置好了，运行报错", False),
        ("Maybe downgrading numpy fixes it.", False),
        ("I reinstalled and nothing fixed it.", False),
        ("请问有人解决了吗", False),
        ("重装也没有解决", False),
        ("That fixed it, but now I get another error.", False),
    ],
)
def test_self_solved(said, holds):
    assert ("self-solved" in read(said).signals) is holds
    assert ("self-solved" in read("Training stops.", replies=(said,)).signals) is holds


@pytest.mark.parametrize(
    ("reply", "holds"),
    [
        ("I have no more logs", True),
        ("That's all the output.", True),
        ("没有更多日志了", True),
        ("There is no traceback", True),
        ("日志没保存", True),
        ("It hangs, and there is no error message", False),
        ("More logs soon", False),
    ],
)
def test_no_more_logs(reply, holds):
    assert read("训练时报错了", replies=(reply,)).no_more_logs is holds


@pytest.mark.parametrize(
    ("body", "holds"),
    [
        ("I ran `python train.py --fast`.", True),
        ("```\nimport paddle\nx = paddle.ones([2])\n```", True),
        ("$ upscale -i a.mp4 -o b.mp4", True),
        ("The command is: mytool run --config a.yml", True),
        ("$ nvcc --version", False),
        ("1. Install it\n2. Open the viewer", True),
        ('  File "a.py", line 1, in f\n    x = load(path)\nKeyError: 1', False),
        ("It does not work.", False),
    ],
)
def test_reproduction(body, holds):
    assert read(body).has_reproduction is holds


def test_images():
    assert read("![image](https://example.com/a.png)").has_image
    assert read("", replies=('<img width="9" src="https://example.com/a.png">',)).has_image
    assert not read("[a link](https://example.com/a)").has_image
