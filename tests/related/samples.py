"""Issues for the tests of earlier issues, wherever they run."""

TRACEBACK = """Traceback (most recent call last):
  File "{home}/lantern/finetune.py", line 88, in main
    optimizer.minimize(loss)
  File "{home}/venv/lib/site-packages/lantern/clip.py", line 31, in append_clip
    kind = parameter.{name}
AttributeError: 'Parameter' object has no attribute '{name}'
"""


def traceback(name="gradient_clip_rule", home="/home/ana"):
    return TRACEBACK.format(name=name, home=home)


EARLIER = "Fine-tuning stops at the first step", f"I followed the tutorial.\n```\n{traceback()}```"
LATER = "Demo crashes", f"This happens on my laptop:\n```\n{traceback(home='/opt/work')}```"
QUESTION = (
    "How do I export the vocoder with a dynamic sample rate?",
    "Is there an option to export the vocoder so that its sample rate stays dynamic?",
)
SAME_QUESTION = (
    "Can the vocoder be exported with a dynamic sample rate?",
    "I would like to know how to export the vocoder with a dynamic sample rate.",
)
UNRELATED = "Typo on the installation page", "The second paragraph spells the word wheel wrongly."
ANSWER = "Please upgrade to release 2.1, where the optimizer no longer reads that attribute."
# Settings under which EARLIER and LATER get a comment, whatever the ranker makes of them.
OWN_RULE = """
rules:
  add:
    - id: old-checkpoint
      match: ['object has no attribute .(?P<name>gradient_clip_rule)']
      reply: Checkpoints that have {{name}} must be converted.
"""
STALE = "This issue has been automatically marked as stale. Please use the forum if you still need help."
