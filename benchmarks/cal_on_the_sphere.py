"""The labels that CAL buys on the sphere, by dimension, beside θ. It draws the manual's figure."""

import argparse
import os
from pathlib import Path

os.environ.setdefault("OMP_NUM_THREADS", "1")

import numpy as np

from labelproof.algorithms import LinearCAL
from labelproof.symbolic import sphere_theta
from labelproof.verify.report.figures import canvas

DIMENSIONS, EPSILON, SEEDS = (3, 4, 6, 8, 12, 16), 0.01, 20


def one_run(dim, seed):
    """Labels bought and points seen until the separator errs on at most ε of the sphere."""
    draw, cal = np.random.default_rng([dim, seed]), LinearCAL(through_origin=True)
    bought = seen = 0
    while True:
        x, seen = draw.normal(size=(1, dim)), seen + 1
        if cal.query(x):
            cal.teach(x, int(x[0, 0] > 0))
            bought += 1
            # Two half-spaces differ on the angle between them, over π.
            if cal.separator[0] / np.linalg.norm(cal.separator) >= np.cos(np.pi * EPSILON):
                return bought, seen


def figure(labels, points, thetas):
    def paint(axes):
        most = np.minimum(np.pi * np.sqrt(DIMENSIONS), 1 / EPSILON)
        axes.plot(DIMENSIONS, points, "s:", color=canvas.MUTED, label="points seen")
        axes.plot(DIMENSIONS, labels, "o-", color=canvas.BLUE, label="labels bought")
        axes.plot(
            DIMENSIONS, np.multiply(thetas, DIMENSIONS), "-.", color=canvas.GREEN, label="θ·d"
        )
        axes.plot(
            DIMENSIONS, thetas, "--", color=canvas.ORANGE, label="θ, within Theorem 1's bounds"
        )
        axes.fill_between(DIMENSIONS, most / 4, most, color=canvas.ORANGE, alpha=0.15, linewidth=0)
        axes.set(xlabel="dimension d", xticks=DIMENSIONS, ylim=(1, 20_000))
        canvas.logarithmic(axes, "y")
        axes.legend(loc="upper left", ncols=2)
        return ""

    return canvas.draw("Labels that CAL buys on the sphere", paint)[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--figure", type=Path, help="also write the figure to this SVG file")
    path = parser.parse_args().figure
    runs = [[one_run(dim, seed) for seed in range(SEEDS)] for dim in DIMENSIONS]
    labels, points = np.mean(runs, axis=1).T
    thetas = [float(sphere_theta(dim, EPSILON).lower) for dim in DIMENSIONS]
    print("| d | θ | Labels | Points seen | Labels over θ·d |")
    for dim, theta, bought, seen in zip(DIMENSIONS, thetas, labels, points, strict=True):
        print(f"| {dim} | {theta:.1f} | {bought:.0f} | {seen:,.0f} | {bought / theta / dim:.1f} |")
    if path:
        path.write_text(figure(labels, points, thetas), encoding="utf-8")


if __name__ == "__main__":
    main()
