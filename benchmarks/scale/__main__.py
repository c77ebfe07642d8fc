"""Measure Keepword at scale, and print each figure beside its bound. Exits with 1 when one does not hold."""

import argparse
import os
import platform
import sys
import time

from benchmarks.scale import crowds, ordinary_day, peaks, phone, screens, sizes, stalls, triggers, trips, views
from benchmarks.scale.figures import Figure
from benchmarks.tables import markdown, positive

PARTS = {
    "reminders": sizes.reminders,
    "todos": sizes.todos,
    "views": views.views,
    "screens": screens.screens,
    "phone": phone.phone,
    "burst": crowds.burst,
    "chats": crowds.chats,
    "stalls": stalls.stalls,
    "trips": trips.trips,
    "triggers": triggers.triggers,
    "peaks": peaks.peaks,
    "day": ordinary_day.ordinary_day,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--percent", type=positive, default=100, help="of the full sizes, for a quick try")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - PARTS.keys():
        parser.error(f"there is no part named {min(unknown)!r}; choose from {', '.join(PARTS)}")
    if arguments.percent > 100:
        parser.error("--percent is at most 100")
    if sys.platform != "linux":
        parser.error("this needs Linux, since it reads processor time from /proc")

    began, load_before, figures = time.monotonic(), os.getloadavg()[0], list[Figure]()
    for name in arguments.parts or PARTS:
        for figure in PARTS[name](arguments.percent / 100):
            print(f"{time.monotonic() - began:4.0f} s  {figure.name}: {figure.measured}", file=sys.stderr)
            figures.append(figure)
    print(markdown(("Figure", "Measured", "Bound", "Holds"), [figure.row for figure in figures]))
    print(
        f"\n{os.cpu_count()} cores ({platform.machine()}), Python {platform.python_version()}, "
        f"load average {load_before:.1f} at the start, {time.monotonic() - began:.0f} s in all."
    )
    return int(any(figure.holds is False for figure in figures))


if __name__ == "__main__":
    sys.exit(main())
