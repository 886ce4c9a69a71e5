"""What a repository's own files say: its docs, its releases and its profile."""

from bot.project.knowledge import Knowledge, Problem
from bot.project.profile import Profile
from bot.project.profile.fields import empty_fields, stated_version
from bot.project.releases.release import Fix, Release

__all__ = ["Fix", "Knowledge", "Problem", "Profile", "Release", "empty_fields", "stated_version"]
