"""Delay against load, as an SVG with two logarithmic axes."""

from math import log

COLOURS = ("#b8431f", "#1b5fb0", "#2c7d4f", "#6f9fd8", "#6a5443")
RATES, DELAYS = (80, 3000), (0.5, 1000)


def _x(rate: float) -> float:
    return round(60 + 560 * log(rate / RATES[0]) / log(RATES[1] / RATES[0]), 1)


def _y(delay: float) -> float:
    kept = min(max(delay, DELAYS[0]), DELAYS[1])
    return round(310 - 270 * log(kept / DELAYS[0]) / log(DELAYS[1] / DELAYS[0]), 1)


def svg(curves: dict[str, list[tuple[float, float]]]) -> str:
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 360" font-family="sans-serif"'
        ' font-size="12">',
        '<rect width="640" height="360" fill="#fffbf2"/>',
        '<text x="340" y="348" text-anchor="middle">moves a second, over 200 tables</text>',
    ]
    for delay in (1, 10, 100, 1000):
        parts.append(f'<path d="M60 {_y(delay)}H620" stroke="#dcc9a3"/>')
        parts.append(f'<text x="56" y="{_y(delay) + 4}" text-anchor="end">{delay} ms</text>')
    for rate in (100, 200, 500, 1000, 2000):
        parts.append(f'<text x="{_x(rate)}" y="328" text-anchor="middle">{rate}</text>')
    for number, (name, points) in enumerate(curves.items()):
        colour, line = COLOURS[number], " ".join(f"{_x(x)},{_y(y)}" for x, y in points)
        parts.append(
            f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2.5"/>'
        )
        parts.append(f'<text x="70" y="{58 + 15 * number}" fill="{colour}">■ {name}</text>')
    parts.append('<text x="60" y="24" font-size="14">Tap to opponent, 95th percentile</text>')
    return "\n".join([*parts, "</svg>\n"])
