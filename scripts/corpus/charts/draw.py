"""Draws the chart specs on standard input with matplotlib, into the folder that is named."""

import json
import sys
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes

Spec = dict[str, Any]
STYLES = ["default", "ggplot", "seaborn-v0_8", "bmh"]


def draw_bars(axes: Axes, spec: Spec, series: list[Spec]) -> None:
    stacked = spec.get("stacked", False)
    width = 0.7 if stacked else 0.7 / len(series)
    base = [0] * len(spec["labels"])
    for index, one in enumerate(series):
        shift = 0 if stacked else (index - (len(series) - 1) / 2) * width
        draw = axes.barh if spec.get("horizontal") else axes.bar
        bars = draw([at + shift for at in range(len(base))], one["values"], width, base, label=one["name"])
        if spec.get("printed"):
            axes.bar_label(bars, padding=2)
        if stacked:
            base = [low + value for low, value in zip(base, one["values"], strict=True)]


def draw_plot(axes: Axes, spec: Spec) -> None:
    places = range(len(spec["labels"]))
    series = spec["series"]
    if spec.get("second"):
        draw_bars(axes, spec, series[:1])
        right = axes.twinx()
        right.plot(places, series[1]["values"], "o-", color="darkorange", label=series[1]["name"])
        right.grid(False)
    elif spec["type"] == "bar":
        draw_bars(axes, spec, series)
    elif spec["type"] == "area":
        axes.fill_between(places, series[0]["values"], alpha=0.6, label=series[0]["name"])
    else:
        for one in series:
            axes.plot(places, one["values"], "-" if spec.get("smooth") else "s--", label=one["name"])
    slant = {"rotation": 45, "ha": "right"} if spec.get("slanted") else {}
    (axes.set_yticks if spec.get("horizontal") else axes.set_xticks)(places, spec["labels"], **slant)
    if spec.get("logarithmic"):
        axes.set_yscale("log")
    if spec.get("bare"):
        axes.set_yticks([])


def draw_chart(spec: Spec, style: str, folder: Path) -> None:
    fonts = {"font.family": ["DejaVu Sans", "Noto Sans CJK JP"]}
    with plt.style.context(["dark_background" if spec["dark"] else style, fonts]):
        figure, axes = plt.subplots(figsize=(spec["width"] / 100, spec["height"] / 100), layout="constrained")
        axes.set_title(spec["title"])
        if spec["type"] in ("pie", "ring"):
            wedges = {"width": 0.4} if spec["type"] == "ring" else None
            shares = "%1.1f%%" if spec.get("printed") else None
            axes.pie(spec["series"][0]["values"], labels=spec["labels"], autopct=shares, wedgeprops=wedges)
        else:
            draw_plot(axes, spec)
            if spec["legendAtSide"] or spec.get("second"):
                figure.legend(loc="outside right upper")
            else:
                axes.legend()
        figure.savefig(folder / f"{spec['name']}.{'jpg' if spec['jpeg'] else 'png'}", dpi=100 * spec["scale"])
        plt.close(figure)


if __name__ == "__main__":
    for number, chart in enumerate(json.load(sys.stdin)):
        draw_chart(chart, STYLES[number % len(STYLES)], Path(sys.argv[1]))
