"""Pages for requests that went wrong before any view could answer."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """A form failed its CSRF check. If it was ours, offer to send the same input again."""
    ours = request.headers.get("Origin") == f"{request.scheme}://{request.get_host()}"
    fields = [
        (name, value)
        for name, values in request.POST.lists()
        if name != "csrfmiddlewaretoken"
        for value in values
    ]
    can_resend = ours and not request.FILES and not any("password" in name for name, _ in fields)
    context = {"fields": fields, "can_resend": can_resend}
    return render(request, "stale_form.html", context, status=403)
