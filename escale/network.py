"""The addresses at which the site is served."""

import socket


def house_address() -> str | None:
    """This machine's address on the house network, if it is on one."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            # Connecting a UDP socket only picks a route: nothing is sent.
            probe.connect(("192.0.2.1", 9))
        except OSError:
            return None
        return str(probe.getsockname()[0])


def listen(port: int, *, lan: bool) -> socket.socket:
    listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=2048)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
