from django.urls import path

from escale.hosts import views

app_name = "hosts"
urlpatterns = [
    path("", views.desk, name="desk"),
    path("connexion/", views.login, name="login"),
    path("deconnexion/", views.logout, name="logout"),
    path("bienvenue/<str:token>/", views.first_account, name="first_account"),
    path("mot-de-passe/", views.password, name="password"),
]
