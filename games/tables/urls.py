from django.urls import path

from games.tables import views

app_name = "tables"
urlpatterns = [
    path("", views.join, name="join"),
    path("<str:code>", views.table, name="table"),
    path("<str:code>/scene", views.snapshot, name="scene"),
    path("<str:code>/act", views.act, name="act"),
]
