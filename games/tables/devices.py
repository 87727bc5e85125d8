"""Guests have no account: a signed cookie names their device."""

import secrets
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

COOKIE = settings.DEVICE_COOKIE_NAME
COOKIE_AGE = 400 * 24 * 3600  # the longest that browsers allow


def known_device(request: HttpRequest) -> str | None:
    """The device that the request's cookie names, if we signed it."""
    return request.get_signed_cookie(COOKIE, default=None)


def device_of(request: HttpRequest) -> str:
    """The request's device. A newcomer gets one, which the response stores in a cookie."""
    return known_device(request) or str(
        request.META.setdefault("NEW_DEVICE", secrets.token_hex(16))
    )


class DeviceMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        is_page = response.get("Content-Type", "").startswith("text/html")
        if is_page and not known_device(request):
            response.set_signed_cookie(
                COOKIE,
                device_of(request),
                max_age=COOKIE_AGE,
                httponly=True,
                samesite="Lax",
                secure=settings.BEHIND_HTTPS,
            )
        return response
