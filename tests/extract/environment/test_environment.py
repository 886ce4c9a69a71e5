import pytest

from bot.domain.evidence import Environment
from bot.domain.thread import Report
from bot.extract import extract


def environment(body, repo="PaddlePaddle/PaddleOCR", **more):
    return extract(Report("", body, repo=repo, **more)).environment


@pytest.mark.parametrize(
    ("text", "version"),
    [
        ("- paddlepaddle:\n- paddlepaddle-gpu: 2.5.1.post117", "2.5.1"),
        ("paddle2onnx  1.0.6\npaddle-bfloat  0.1.7\nx2paddle  1.4.0\npaddlepaddle  2.4.0rc0", "2.4.0rc0"),
        ("Name: paddlepaddle\nVersion: 2.6.1", "2.6.1"),
        ("我用的飞桨版本是2.3，在服务器上跑", "2.3"),
        ("- 版本号/Version：Paddle：2.4.2 PaddleOCR：2.6 问题相关组件/Related components：", "2.4.2"),
        ("pip install paddlepaddle_gpu-2.2.2-cp38-cp38-linux_x86_64.whl", "2.2.2"),
        ("docker run paddlepaddle/paddle:2.6.0-gpu-cuda12.0", "2.6.0"),
        (r"Error: bad input at (D:\1.8.5\paddle\paddle\fluid\op.cc:3)", "1.8.5"),
        ("paddlepaddle-gpu==0.0.0.post112", "develop"),
        ("用的是paddle develop分支", "develop"),
        ("- PaddlePaddle Version [e.g. 2.0.0] 2.5.2", "2.5.2"),
        (
            "1）PaddleNLP和PaddlePaddle版本：请提供您的PaddleNLP和PaddlePaddle版本号，例如PaddleNLP 2.3.0，"
            "PaddlePaddle2.3.1",
            "2.3.1",
        ),
        (
            "1）PaddleNLP和PaddlePaddle版本：请提供您的PaddleNLP和PaddlePaddle版本号，例如PaddleNLP 2.0.4，"
            "PaddlePaddle2.1.1",
            None,
        ),
        ("1）PaddlePaddle版本：请提供您的PaddlePaddle版本号，例如1.1或CommitID", None),
        ("- PaddlePaddle Version [e.g. 2.0.0]", None),
        ("<!-- PaddlePaddle 2.1 -->", None),
        ("paddleocr 2.7.0, paddleslim 2.4, x2paddle 1.3", None),
        ("Paddle release a new version 0.9.0, you can get it", None),
        ("This model requires paddlepaddle 2.4", None),
        ('File "/envs/paddle2.3/lib/python3.8/os.py", line 1', None),
    ],
)
def test_the_frameworks_version(text, version):
    assert environment(text).framework_version == version


@pytest.mark.parametrize(
    ("repo", "text", "expected"),
    [
        ("", "How do I train?", (None, None, None)),
        ("PaddlePaddle/PaddleSeg", "结果和pytorch不一样", ("paddle", None, None)),
        ("", "torch.cuda.OutOfMemoryError: CUDA out of memory.", ("pytorch", None, None)),
        ("PaddlePaddle/Paddle", "Paddle version: 3.0.0", ("paddle", "3.0.0", "3.0.0")),
        ("tensorflow/tensorflow", "### TensorFlow version\n\ntf 2.16.1", ("tensorflow", "2.16.1", "2.16.1")),
        (
            "PaddlePaddle/PaddleDetection",
            "- PaddlePaddle: 2.4.1\n- PaddleDetection: release/2.6",
            ("paddle", "2.4.1", "2.6"),
        ),
        ("PaddlePaddle/PaddleSeg", "PaddleSeg用的develop分支", ("paddle", None, "develop")),
        ("PaddlePaddle/PaddleSeg", "PaddleSeg commit: 1a2b3c4d", ("paddle", None, "1a2b3c4d")),
        (
            "ultralytics/yolov5",
            "YOLOv5 🚀 v7.0-12-gabc1234 Python-3.9.1 torch-2.0.1+cu118",
            ("pytorch", "2.0.1", "7.0"),
        ),
        (
            "huggingface/transformers",
            "- `transformers` version: 4.40.1\n- PyTorch version (GPU?): 2.3.0+cu121 (True)\n"
            "- Tensorflow version (GPU?): 2.15.0 (False)",
            ("pytorch", "2.3.0", "4.40.1"),
        ),
    ],
)
def test_the_framework_and_the_project(repo, text, expected):
    found = environment(text, repo)
    assert (found.framework, found.framework_version, found.project_version) == expected


def test_the_projects_name_can_differ_from_the_repositorys():
    assert environment("sight_kit==0.4.2", "acme/monorepo", project="Sight-Kit").project_version == "0.4.2"


@pytest.mark.parametrize(
    ("body", "replies", "versions"),
    [
        ("", ["2.6.1"], ("2.6.1", None)),
        ("", ["v2.6.1"], ("2.6.1", None)),
        ("", ["develop"], ("develop", None)),
        ("", ["Sorry, I am using 2.6.1."], ("2.6.1", None)),
        ("", ["It's 2.6.1"], ("2.6.1", None)),
        ("", ["The version is 2.6.1, installed with pip last week on our server."], ("2.6.1", None)),
        ("", ["Thanks for the quick answer! We are on 2.6.1 at the moment."], ("2.6.1", None)),
        ("", ["我用的版本是2.6.1，谢谢"], ("2.6.1", None)),
        ("paddle 2.5.0", ["2.7"], ("2.5.0", "2.7")),
        ("", ["2.6.1", "2.7"], ("2.6.1", "2.7")),
        ("", ["PaddleOCR 2.7"], (None, "2.7")),
        ("", ["Paddle 2.6.1 and PaddleOCR 2.7"], ("2.6.1", "2.7")),
        ("- paddlepaddle version: 2.4.0", ["I upgraded to Paddle 2.6.1"], ("2.6.1", None)),
        ("", ["Python 3.10"], (None, None)),
        ("", ["CUDA version is 11.8"], (None, None)),
        ("", ["学习率是0.1"], (None, None)),
        ("", ["It takes 2.5 seconds"], (None, None)),
    ],
)
def test_a_version_in_a_reply(body, replies, versions):
    found = environment(body, replies=tuple(replies))
    assert (found.framework_version, found.project_version) == versions


@pytest.mark.parametrize("reply", ["It prints 2.6.1", "Framework version: 2.6.1", "just 2.6.1 I think"])
def test_a_version_in_a_short_answer(reply):
    assert environment("训练报错", replies=(reply,)).framework_version == "2.6.1"


@pytest.mark.parametrize(
    "text",
    [
        "I use the 2.6.1 release of Paddle",
        "用的2.6.1版本的paddle",
        'python -c "print(paddle.__version__)"\n2.6.1',
    ],
)
def test_a_version_before_its_name_or_under_its_command(text):
    assert environment(text).framework_version == "2.6.1"


def test_a_release_beats_the_tag_that_a_build_is_named_after():
    text = "I installed tensorflow 2.0.0\nTensorFlow git version 'v1.12.0-9000-g0123abcd'"
    assert environment(text, repo="tensorflow/tensorflow").framework_version == "2.0.0"


def test_a_bare_version_counts_when_the_framework_is_unknown():
    assert environment("It hangs.", "acme/vision", replies=("2.6.1",)).framework_version == "2.6.1"


def test_a_whole_environment():
    assert environment(
        "Paddle version: 2.6.1\nOS: ubuntu 20.04\nPython version: 3.10.12\nCUDA version: 11.7.64\n"
        "cuDNN version: 8.4.1\n"
        "| NVIDIA-SMI 535.54    Driver Version: 535.54    CUDA Version: 12.2 |\n|  0  Tesla V100-SXM2  On |\n"
        "```\n$ python tools/train.py \\\n    -c det.yml \\\n    -o epoch=2\n```"
    ) == Environment(
        "paddle", "2.6.1", None, "3.10.12", "linux", "11.7", "12.2", "8.4.1", "TESLA V100",
        "python tools/train.py -c det.yml -o epoch=2",
    )  # fmt: skip


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("Driver API Version: 12.0, Runtime API Version: 11.2", "cuda", "11.2"),
        ("Driver API Version: 12.0, Runtime API Version: 11.2", "cuda_driver", "12.0"),
        ("Driver Version: 535.54    CUDA Version: 12.2", "cuda", None),
        ("the tensor is on cuda:7", "cuda", None),
        ("- 【硬件】： 说明具体硬件型号，如 Nvidia GPU 3080TI， CUDA 11.2 CUDNN 8.3", "cuda", None),
        (r'File "C:\Python38\lib\os.py", line 1', "python", "3.8"),
        (r'File "C:\Python38\lib\os.py", line 1', "os", "windows"),
        ("2）系统环境：请您描述系统类型，例如Linux/Windows/MacOS/，python版本", "os", None),
        ("在目录下执行python eval.py --model=resnet指令后报错", "command", "python eval.py --model=resnet"),
        ("```\npython collect_env.py\n```", "command", None),
    ],
)
def test_one_fact(text, field, value):
    assert getattr(environment(text), field) == value
