"""A sheet's descriptions, which are HTML with Foundry's links in it, as plain text."""

import html
import re

_LINK = re.compile(r"[@&](?:UUID|Compendium|Item|Actor|Reference|Embed)\[([^\]]{0,300})\](?:\{([^}]{0,200})\})?", re.I)


def plain(markup: str) -> str:
    text = re.sub(r"</(p|li|tr|h\d|div|section)>|<[bh]r ?/?>", "\n", " ".join(markup.split()))
    text = html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", text.replace("</td>", " ")))
    lines = (" ".join(line.split()) for line in _LINK.sub(_label, text).split("\n"))
    return "\n".join(filter(None, lines))


def _label(link: re.Match[str]) -> str:
    return link[2] or re.sub(r" \w+=\S*", "", link[1]).rpartition(".")[2].rpartition("=")[2]
