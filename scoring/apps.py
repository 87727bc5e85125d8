from django.apps import AppConfig


class ScoringConfig(AppConfig):
    name = "scoring"

    def ready(self) -> None:
        from games.tables import rooms
        from scoring.models import TABLE_KIND
        from scoring.room import SheetRoom

        rooms.register(TABLE_KIND, SheetRoom)
