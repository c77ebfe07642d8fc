"""Run mixed traffic through kills and faults, then check the ledger. Exits with 1 when a promise was broken."""

import argparse
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

from benchmarks.soak import ledger
from benchmarks.soak.running import Evidence, soak
from benchmarks.soak.sabotage import BREAKAGES
from benchmarks.tables import markdown, positive

BREACHES_SHOWN = 10


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/soak", description=__doc__)
    parser.add_argument("--kills", type=positive, default=200, help="default: 200, about five minutes")
    parser.add_argument("--seed", type=int, default=1, help="picks the traffic, faults and victims (default: 1)")
    parser.add_argument("--break-commit", choices=BREAKAGES, help="split the commit in two, to see the check fail")
    parser.add_argument(
        "--quiet-seconds", type=positive, default=40, help="the silence after which a reply counts as lost"
    )
    parser.add_argument("--log", type=Path, help="keep Keepword's log in this file")
    arguments = parser.parse_args()

    began = time.monotonic()
    evidence = soak(arguments.seed, arguments.kills, arguments.break_commit, arguments.quiet_seconds)
    if arguments.log:
        arguments.log.write_text(evidence.log)
    breaches = ledger.breaches(evidence.errands.values(), evidence.todos)
    breaches["No process stopped by itself"] = evidence.exited
    rows = [("Seed", str(arguments.seed)), ("Time", f"{time.monotonic() - began:.0f} s"), *_figures(evidence)]
    rows += [(rule, f"**no: {len(found)} breaches**" if found else "yes") for rule, found in breaches.items()]
    print(markdown(("Soak", "Result"), rows))
    for found in filter(None, breaches.values()):
        print("", *(f"- {breach}" for breach in found[:BREACHES_SHOWN]), sep="\n")
    return int(any(breaches.values()))


def _figures(evidence: Evidence) -> list[tuple[str, str]]:
    errands = evidence.errands.values()
    delivered, repeated = ledger.deliveries(errands)
    lateness = [errand.rings[0].at - errand.due for errand in errands if errand.rings] or [0]
    return [
        ("Kills", _parts(evidence.kills)),
        *((f"{service} faults", _parts(faults)) for service, faults in evidence.faults.items()),
        ("Messages", _parts(Counter(errand.kind for errand in errands))),
        ("Buttons pressed", _parts(Counter(errand.tap for errand in errands if errand.tapped_at))),
        ("Outcomes of actions", _parts(Counter(outcome for errand in errands for outcome in errand.outcomes))),
        ("Reminders late by", f"{statistics.median(lateness):.1f} s (median), {max(lateness):.1f} s at most"),
        ("Repeated deliveries", f"{repeated:,} of {delivered:,}"),
    ]


def _parts(counts: Counter[str]) -> str:
    named = ", ".join(f"{name} {count:,}" for name, count in sorted(counts.items()))
    return f"{counts.total():,} ({named})" if counts else "0"


if __name__ == "__main__":
    sys.exit(main())
