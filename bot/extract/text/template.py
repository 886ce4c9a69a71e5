"""What an issue template wrote, as opposed to the reporter."""

from bot.extract.patterns import regex
from bot.patterns import PatternSet

SAMPLE = regex(
    # Reporters type over these templates' samples, so only the sample as shipped is no answer.
    r"(?:请提供您的Paddle\w{3}和PaddlePaddle版本号，例如|说明具体(?:的版本|硬件型号)，如"
    r"|(?<=: )e\.g\.? (?=\d|Nvidia|Python|Linux))"
    r"(?:PaddleNLP 2\.0\.4，PaddlePaddle2\.1\.1|PaddleHub1\.4\.1，PaddlePaddle1\.6\.2"
    r"|fastdeploy-linux-gpu-0\.8\.0"
    r"| ?Nvidia GPU 3080T[Ii]，? +CUDA 11\.2 CUDNN 8\.3|0\.8\.0 or the latest code in develop branch"
    r"|Linux x64 / Windows.*)?"
    r"|Linux x64\(Ubuntu 18\.04\) / Windows x64\(Windows10\) / Mac.*|C\+\+ / Python\(3\.7或3\.8等）"
    # Elsewhere, a sample runs to the closing bracket or to the end of the line.
    r"|[\[(（](?:e\.?g\b\.?|for example|例如|比如|如(?![下图果上题何]))[^\[\]()（）]{0,120}+[\])）]"
    r"|(?:请您?提供|请您?描述|请填写|请注明).{0,60}?(?:例如|[，,] ?如).{0,120}"
    r"|(?<=[:：]) ?(?:e\.g\.|例如) ?.{0,80}"
    r"|:grey_question:"
)
HAS_SAMPLE = PatternSet(
    [
        r"[\[(（:：] ?(?:e\.?g\b|for example|例如|比如|如)|请您?(?:提供|描述|填写|注明)|说明具体"
        r"| / Windows x64|或3\.8等|:grey_question:"
    ]
)

BOILERPLATE = PatternSet(
    [
        r"^[\s>]*(?:[-*] +)+\[[ xX]?\]",
        r"^\s*(?:_No response_|Click to expand!?|Created by: \S+)$",
        r"欢迎您(?:反馈|对|的)|辛苦您|感谢您(?:参与|对)|温馨提示|请将下面信息填写完整|请在此处|为使您的问题"
        r"|如果您没有查询到",
        r"如为报错，请给出|附上详细的问题日志|如果您是自行编译的"
        r"|【(?:模型跑不通|模型精度问题|性能问题)】(?:$|描述清楚)",
        r"^[- ]+(?:先执行`examples`|如若`examples`|提供复现问题的|注意性能测试|FastDeploy的Predict包含)",
        r"请提供下述完整信息|我们提供了AceIssueSolver|请尽量不要包含图片|建立issue时|请详细描述您的问题"
        r"|(?:你|您)的联系方式",
        r"^[- ]+(?:什么样的场景下需要|您想要增加什么|增加该特性，|没有该特性的条件下|如果可以的话，简要描述"
        r"|标题：简洁)",
        r"(?i)please make sure that this is a|github policy|we only address code/doc bugs|tag:\w+_template"
        r"|issues on github\.",
        r"(?i)include any logs or source code|diagnose the problem\. if including"
        r"|large logs and files should be attached",
        r"(?i)provide a reproducible test case|provide the exact sequence of commands|bare minimum necessary",
        r"(?i)you can collect some of this information|tf_env_collect"
        r"|you can (?:also )?obtain the tensorflow version",
        r"(?i)^\W*\d\. TF \d\.0: `python|print\(tf\.(?:version\.)?git_version|have i written custom code"
        r"|describe the problem clearly here",
        r"(?i)a clear and concise description of|add any other context about|if applicable, add screenshots",
        r"(?i)^steps to reproduce the behaviou?r:?$|^\d\. (?:go to|click on|scroll down to) '\.\.\."
        r"|^\d\. see error$",
        r"(?i)before asking a question, make sure|baidu/google your question|searched open and closed"
        r"|^- read the documentation:",
        r"(?i)the output of `python collect_env|^your output of `|please go to stack overflow"
        r"|if you open a github issue",
        r"(?i)here's why we have that policy|it must be a bug|the form below must be filled"
        r"|shouldn't be a tensorboard issue",
        r"(?i)thanks? (?:you )?for (?:submitting|contributing|taking the time)|copy-and-paste the text below"
        r"|^cc @",
        r"(?i)github issues are for bugs|for general support from the community"
        r"|we close issues that are deemed|out of scope for github issues"
        r"|for bugs or installation issues, please|the more information you provide|^posting rules"
        r"|add the \W*system configuration|__version__\)\"`",
        r"(?i)before submitting (?:a|an|your) |please complete the following information"
        r"|^- \[(?:doc|readme)\]\(",
        # What forms ask, whoever wrote them
        r"(?i)^\W*(?:the problem\. )?(?:if possible, |also, )?please (?:at least )?"
        r"(?:fill (?:in|out)|state your|(?:upload or )?paste (?:your|the)|place code"
        r"|(?:share|include) a link to)",
        r"(?i)^\W*(?:if (?:possible|installed from [\w ]+), provide|if logs are large|(?:in|use) this section"
        r"|thanks for opening this issue)|would you or another member of your organization",
        r"(?i)^\W*what (?:component\(s\)|related github issues|other attempted solutions have you"
        r"|is the use case for this)|^\W*why is (?:this use case valuable|it currently difficult)",
    ]
)

HEADING = regex(r" {0,3}#{1,6} +(?P<hashes>.*)|(?:[-*\d.]{1,3} )?\*\*(?P<bold>[^*]{1,90})\*\*[ :：]*$")
# Headings that forms use. Any other heading is the reporter's own sentence, set large.
USUAL_HEADING = PatternSet(
    [
        r"(?i)descri|environment|version|reproduc|behaviou?r|information|\binfo\b|context|\blogs?\b|output"
        r"|screenshot"
        r"|checklist|before|summary|question|issue|motivation|alternative|related|source|custom code"
        r"|platform|device|would you like|anything you want|performance( regression)?$"
        r"|gpu model|nightly|additional|feature|\bbug\b|component|willing|who can help|expected|steps"
        r"|problem|system|config|command",
        r"请提出|描述|环境|版本|复现|信息|截图|日志|确认|组件|是否愿意|重复问题|[红线构式容]问题|评价|链接"
        r"|步骤",
    ]
)
# Forms put a fence around these answers, though they are sentences.
PROSE_HEADING = regex(r"(?i)current behaviou?r|错误描述|稳定复现步骤")
# The answers under these headings are chosen from a list, or say what the machine is.
FORM_HEADING = regex(
    r"(?i)(?:issue type|type of issue|source|custom code|have you reproduced|os platform|mobile device"
    r"|gpu model"
    r"|[\w/]{2,20}(?: [\w/]{2,20})? version$|bug ?组件|yolo\w{0,3} component|ultralytics yolo component"
    r"|who can help)"
)
# A field of a form, such as `- Python version: 3.9`.
FIELD = regex(
    r"(?i)[\s*\-\d.)）、【]{0,10}+(?:(?:[\w/`. 和、-]|来源框架){0,32}"
    r"(?:version|版本号?|installed from|installed using [^:]{1,30}|platform(?: and distribution)?)"
    r"|os|gpu(?: model and memory)?|cpu|cuda|cudnn|python|mobile device[^:]{0,90}|exact command to reproduce"
    r"|paddlepaddle(?:-gpu)?|x2paddle|运行指令|完整报错|问题相关组件"
    r"|(?:系统|运行|硬件|软件|版本、)?(?:环境|平台|硬件)(?:信息)?|操作系统(?:信息)?|系统|编译语言|编译命令"
    r"|版本信息|复现信息"
    r"|用于部署的推理引擎|为什么需要转换为ONNX格式|转换模型后用处|模型来源|应用场景|错误信息|错误截图"
    r"|具体信息|问题描述|详细描述)"
    r"(?: ?\([^()]{0,60}\))?[*】 ]{0,4}(?:/[A-Za-z ]{2,24})?(?:[:：]|=>|$)[* ]{0,4}"
)


def is_usual_heading(heading: str) -> bool:
    return len(heading) < 70 and "，" not in heading and USUAL_HEADING.occur_in(heading)
