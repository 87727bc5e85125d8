"""The move that a board asks for, read from its regions as a player would."""

import re
from functools import partial
from typing import Any

from tests.client import Phone


def found(pattern: str, text: str) -> str:
    match = re.search(pattern, text)
    return match[1] if match else ""


def step(phone: Phone) -> str:
    if phone.regions.get("result"):
        return "over"
    return found(r'data-step="(\w+)"', phone.regions.get("prompt", ""))


def diamino(phone: Phone) -> dict[str, Any] | None:
    prompt, asked = phone.regions["prompt"], step(phone)
    if re.search(r'value="do=ready" ?>', phone.regions["between"]):
        return {"do": "ready"}
    if asked == "shout":
        return {"do": "diamino"}
    if asked in ("draw", "stock", "joker") and "brass" in phone.regions["buttons"]:
        return {"do": "draw"}
    if asked not in ("lay", "joker", "blocked"):
        return None
    face = found(r'id="needed">(\w)', prompt) if asked == "lay" else "joker"
    tile = found(r'data-tiles="(\d+)', phone.regions[f"key-{face}"])
    card, slot = (found(rf'name="{name}" value="(\d+)', prompt) for name in ("card", "slot"))
    return {"do": "lay", "tile": tile, "card": card, "slot": slot} if tile else None


def coffre(phone: Phone) -> dict[str, Any] | None:
    row = phone.regions["row"]
    match step(phone):
        case "shake":
            return {"do": "shake"}
        case "buy":
            return {"do": "buy", "card": found(r'buyable" id="card-(\d+)', row)}
        case "swap":
            card = found(r'held" id="card-(\d+)', row) or found(r'id="card-(\d+)', row)
            return {
                "do": "swap",
                "card": card,
                "colour": found(r"colour=(\w+)", phone.regions["swap"]),
            }
        case "pass":
            return {"do": "end_turn"}
    return None


def next_move(phone: Phone) -> dict[str, Any] | None:
    return coffre(phone) if "chest" in phone.regions else diamino(phone)


async def sit_together(game: str, phones: list[Phone], start: bool = True) -> str:
    """The first opens a table, and all sit down at it."""
    code = phones[0].open_table(game)
    for phone in phones:
        await phone.join(code)
        await phone.act(table="sit")
    if start:
        await phones[0].act(table="start")
        for phone in phones:
            await phone.until(partial(step, phone))
    return code
