"""Markdown as HTML. An imported file can bring no script, picture or link into the page."""

import re
from itertools import pairwise

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.token import Token

from games.catalogue.search.extracts import Highlighter

# OCR tools leave these in their Markdown.
DEBRIS = re.compile(r"!\[[^\]\n]*\]\([^)\n]*\)|</?(?:sup|sub|br|b|i|u|span|p|div)\s?/?>")
LINK = re.compile(r"\[([^\]\n]*)\]\([^)\n]*\)")


def our_own(text: str) -> tuple[SafeString, list[str]]:
    """The HTML, and its parts' headings, whose ids count from `part-1`."""
    parser, headings = MarkdownIt("js-default"), []
    tokens = parser.parse(text)
    for token, inside in pairwise(tokens):
        if (token.type, token.tag) == ("heading_open", "h2"):
            headings.append(inside.content)
            token.attrSet("id", f"part-{len(headings)}")
    return SafeString(parser.renderer.render(tokens, parser.options, {})), headings


def imported(text: str, highlighter: Highlighter) -> SafeString:
    parser = MarkdownIt("js-default", {"breaks": True})
    parser.disable(["link", "image", "autolink", "reference", "code"])

    def marked(renderer: object, tokens: list[Token], index: int, *rest: object) -> str:
        return highlighter.mark(tokens[index].content)

    parser.add_render_rule("text", marked)
    tokens = parser.parse(LINK.sub(r"\1", DEBRIS.sub("", text)))
    for token in tokens:
        if token.type.startswith("heading_"):  # the page has its own h1, and OCR skips levels
            token.tag = "h2"
    return SafeString(parser.renderer.render(tokens, parser.options, {}))


def extracted(text: str, highlighter: Highlighter) -> SafeString:
    """Text from a PDF or a photo, which has a paragraph a line and no markup."""
    lines = [line for line in text.split("\n") if line.strip()]
    tagged = (("h2" if _is_heading(line) else "p", highlighter.mark(line)) for line in lines)
    return format_html_join("\n", "<{0}>{1}</{0}>", tagged)


def anchored(html: SafeString, rank: int, name: str) -> SafeString:
    """Give an id to the mark of that rank, or to the last."""
    *before, rest = html.split("<mark>", rank + 1)
    if not before:
        return format_html('<span id="{}"></span>{}', name, html)
    return SafeString("<mark>".join(before) + format_html('<mark id="{}">', name) + rest)


def _is_heading(line: str) -> bool:
    return line.isupper() and 4 < len(line) < 60 and line[0].isalnum()
