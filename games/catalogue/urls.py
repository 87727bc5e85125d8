from django.urls import path

from games.catalogue.views import shelves

app_name = "catalogue"
urlpatterns = [
    path("", shelves.index, name="index"),
    path("surprise/", shelves.surprise, name="surprise"),
    path("jeux/<slug:code>/", shelves.game, name="game"),
    path("regles/<slug:key>/", shelves.rules, name="rules"),
]
