from django.apps import AppConfig

from escale.core import includes


class OnlineConfig(AppConfig):
    name = "games.online"

    def ready(self) -> None:
        from games.matches.lifecycle import KIND
        from games.online.live_page import MatchPage
        from games.tables.live import pages

        pages.register(KIND, MatchPage)
        includes.add("game-buttons", "online/_game_button.html", order=20)
        includes.add("rules-footer", "online/_rules_footer.html")
