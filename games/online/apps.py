from django.apps import AppConfig


class OnlineConfig(AppConfig):
    name = "games.online"

    def ready(self) -> None:
        from games.matches.lifecycle import KIND
        from games.online.room import MatchRoom
        from games.tables import rooms

        rooms.register(KIND, MatchRoom)
