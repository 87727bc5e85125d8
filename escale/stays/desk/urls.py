from django.urls import path, re_path

from escale.stays.desk import changeover, labels, popularity, stays

app_name = "stays_desk"
urlpatterns = [
    path("", stays.index, name="index"),
    path("<int:pk>/", stays.stay, name="stay"),
    path("<int:pk>/carte/", stays.card, name="card"),
    path("<int:pk>/clore/", stays.close, name="close"),
    path("<int:pk>/effacer/", stays.erase, name="erase"),
    path("<int:pk>/souvenir/", stays.souvenir, name="souvenir"),
    re_path(r"^(?P<pk>[0-9]{1,9})/donnees\.(?P<format>csv|json)$", stays.export, name="export"),
    path("<int:pk>/rangement/", changeover.checklist, name="changeover"),
    path("pieces/", changeover.missing_pieces, name="missing_pieces"),
    path("etiquettes/", labels.choose, name="labels"),
    path("etiquettes/planches/", labels.sheets, name="label_sheets"),
    path("jeux-joues/", popularity.popularity, name="popularity"),
]
