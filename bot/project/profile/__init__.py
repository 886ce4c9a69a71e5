"""What kind of project a repository holds, and what its issue forms ask for."""

from bot.project.profile.profile import Profile

__all__ = ["Profile"]
