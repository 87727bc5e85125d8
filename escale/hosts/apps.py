from typing import Any

from django.apps import AppConfig
from django.utils.translation import gettext as _

from escale.core.signals import starting


def invite_first_host(address: str, **signal: Any) -> str | None:
    from escale.hosts import accounts

    if accounts.hosts().exists():
        return None
    link = address + accounts.first_account_path()
    return _("To make the first host’s account, open this link: %(link)s") % {"link": link}


class HostsConfig(AppConfig):
    name = "escale.hosts"

    def ready(self) -> None:
        starting.connect(invite_first_host)
