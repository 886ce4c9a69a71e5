"""What a repository's own files say: its docs, its releases and its profile."""

from bot.project.profile import Profile
from bot.project.profile.fields import empty_fields, stated_version
from bot.project.project import Problem, Project
from bot.project.releases.release import Fix, Release

__all__ = ["Fix", "Problem", "Profile", "Project", "Release", "empty_fields", "stated_version"]
