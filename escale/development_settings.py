"""The settings of `start --reload`. Error pages show source and data, so only to this machine."""

from escale.settings import *  # noqa: F403

DEBUG = True
ALLOWED_HOSTS = ["localhost", "127.0.0.1"]
