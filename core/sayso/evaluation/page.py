"""The pieces of an HTML page that needs no other file. Every text given to them is escaped."""

from collections.abc import Iterable, Mapping
from html import escape
from os import PathLike
from pathlib import Path

from sayso.evaluation.corpus import Corpus
from sayso.evaluation.export import check_path, writing
from sayso.evaluation.results import Estimate
from sayso.evaluation.roster import left_out_table
from sayso.evaluation.svg import SvgPlot
from sayso.evaluation.tables import TextTable, stacked

_STYLE = """
:root { color-scheme: light dark }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 68em; margin: 2em auto; padding: 0 1em }
h2 { margin-top: 2em; font-size: 1.25em }
p { max-width: 48em }
.table { overflow-x: auto }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums }
th, td { text-align: left; vertical-align: top; padding: .3em 1.2em .3em 0; border-bottom: 1px solid #8884 }
td:not(.long) { white-space: nowrap }
svg { max-width: 100%; font-size: 12px; margin: 0 1em 1em 0; vertical-align: top }
text { fill: currentColor }
.headlines { display: flex; flex-wrap: wrap; gap: 1em }
.headlines div { flex: 1 1 11em; padding: .8em 1em; border: 1px solid #8884; border-radius: 8px }
dt, small { opacity: .7; font-size: .9em }
dd { margin: 0; font-size: 1.8em; font-weight: 600 }
small { display: block; font-weight: 400 }
dd small { font-size: .5em }
.point { stroke: Canvas }
.count { pointer-events: none }
.title { font-weight: 600; font-size: 14px }
.frame { fill: none; stroke: #888 }
.grid { stroke: #8883 }
.rule { stroke: currentColor; stroke-dasharray: 3 2 }
"""


def check_report_path(path: str | PathLike[str]) -> Path:
    return check_path(path, (".html", ".htm"))


def write_page(path: str | PathLike[str], title: str, pieces: Iterable[str]) -> None:
    body = "\n".join(pieces)
    with writing(check_report_path(path)) as file:
        file.write(
            '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8"/>'
            '<meta name="viewport" content="width=device-width, initial-scale=1"/>'
            f"<title>{escape(title)}</title><style>{_STYLE}</style></head>\n"
            f"<body><h1>{escape(title)}</h1>\n{body}\n</body></html>\n"
        )


def section(title: str, texts: Iterable[str], plots: Iterable[SvgPlot] = ()) -> str:
    paragraphs = "".join(f"<p>{escape(text)}</p>" for text in texts if text)
    return f"<h2>{escape(title)}</h2>{paragraphs}{''.join(plot.svg() for plot in plots)}"


def headline_section(figures: Mapping[str, Estimate]) -> str:
    cards = (
        f"<div><dt>{escape(name)}</dt><dd>{value}<small>95% interval: {interval}</small></dd></div>"
        for name, figure in figures.items()
        for value, interval in [stacked(figure.percent)]
    )
    return f'<dl class="headlines">{"".join(cards)}</dl>'


def table_section(table: TextTable) -> str:
    header = "".join(f"<th>{escape(title)}</th>" for title in table.header)
    rows = [f"<tr>{cells}</tr>\n" for cells in (header, *("".join(map(_cell, row)) for row in table.rows))]
    return f'{section(table.title, [table.note])}<div class="table"><table>{"".join(rows)}</table></div>'


def left_out_section(corpus: Corpus) -> str:
    return table_section(left_out_table(corpus)) if corpus.left_out else ""


def _cell(text: str) -> str:
    """Only a text longer than any figure may wrap."""
    value, interval = map(escape, stacked(text))
    if interval:
        return f"<td>{value}<small>{interval}</small></td>"
    return f'<td class="long">{escape(text)}</td>' if len(text) > 28 else f"<td>{escape(text)}</td>"
