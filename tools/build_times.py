#!/usr/bin/env python3
"""Times builds of this checkout beside another commit's: tools/build_times.py COMMIT [ROUNDS]

Both are built in turn with Cargo's default jobs, and each figure is the CPU time of its best round. The
users' programs are that commit's examples, in a crate with the default release profile.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MANIFEST = '[package]\nname = "user"\nedition = "2024"\n[dependencies]\nplytree = {{ path = "{}" }}\n'


def seconds_to_build(folder, target):
    command = ["cargo", "build", "--quiet", "--release", "--target-dir", target]
    before = os.times()
    subprocess.run(command, cwd=folder, check=True)
    after = os.times()
    print(f"{folder}: {after.elapsed - before.elapsed:.1f} s on the clock", file=sys.stderr)
    return after.children_user + after.children_system - before.children_user - before.children_system


def rebuild(user, strategy):
    """The seconds to build again after a change to the strategy."""
    (user / "src/main.rs").write_text(strategy.replace('"toll", 100', '"toll", 101'))
    return seconds_to_build(user, "target")


def measure(checkout, examples):
    strategy = (examples / "5_best_first.rs").read_text()
    for_own_game = strategy.replace(", games::Othello", "").replace("Othello", "game::Domineering")
    game = (examples / "4_game.rs").read_text().replace("struct Domineering", "pub struct Domineering")
    game = game.replace("fn main", "#[inline(never)]\npub fn run")

    with tempfile.TemporaryDirectory() as scratch:
        user = Path(scratch)
        subprocess.run(["cargo", "fetch", "--quiet"], cwd=checkout, check=True)
        times = {"a clean build": seconds_to_build(checkout, user / "clean")}

        (user / "src").mkdir()
        (user / "Cargo.toml").write_text(MANIFEST.format(checkout))
        (user / "Cargo.lock").write_text((checkout / "Cargo.lock").read_text())
        (user / "src/main.rs").write_text(strategy)
        times["a user's first build"] = seconds_to_build(user, "target")
        times["again, a shipped game"] = rebuild(user, strategy)
        times["again, a game in main.rs"] = rebuild(user, f"{for_own_game}pub mod game {{\n{game}}}")

        (user / "src/lib.rs").write_text(game)
        (user / "src/main.rs").write_text(for_own_game + "use user as game;")
        seconds_to_build(user, "target")
        times["again, a game in lib.rs"] = rebuild(user, for_own_game + "use user as game;")
        return times


def main():
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    rounds = int(sys.argv[2]) if len(sys.argv) == 3 else 1
    with tempfile.TemporaryDirectory() as scratch:
        earlier = Path(scratch)
        archive = subprocess.check_output(["git", "archive", sys.argv[1]], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=earlier, check=True)
        examples = earlier / "examples"

        thens = []
        nows = []
        for _ in range(rounds):
            thens.append(measure(earlier, examples))
            nows.append(measure(ROOT, examples))

    for job in nows[0]:
        then = min(times[job] for times in thens)
        now = min(times[job] for times in nows)
        print(f"{job:26} {then:6.1f} s {now:6.1f} s {now / then:5.2f}")


if __name__ == "__main__":
    main()
