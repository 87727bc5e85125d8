"""What lets a browser install the site and reload a sheet offline. It needs HTTPS for both."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe


@require_safe
@cache_control(max_age=24 * 3600)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"scoring/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size, purpose in [(192, "any"), (512, "any"), (512, "maskable")]
    ]
    description = {
        "name": "Escale à jeux",
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "theme_color": "#4d3020",
        "background_color": "#f9f0dd",
        "icons": icons,
    }
    return JsonResponse(description, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    """Not a static file: its address must never change, and it must be allowed the whole site."""
    response = render(request, "scoring/worker.js", content_type="text/javascript")
    response["Service-Worker-Allowed"] = "/"
    return response
