from typing import Any

from django.apps import AppConfig

from escale.core.signals import before_upgrade


def back_up_before_upgrade(**signal: Any) -> None:
    from escale.backups import automatic

    automatic.add(automatic.Occasion.MIGRATION)


class EscaleConfig(AppConfig):
    name = "escale"

    def ready(self) -> None:
        before_upgrade.connect(back_up_before_upgrade)
