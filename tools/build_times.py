#!/usr/bin/env python3
"""Times builds of this checkout beside another commit's: tools/build_times.py COMMIT [ROUNDS]

Both are built in turn with Cargo's default jobs, and each figure is the best of its rounds. The
users' programs are that commit's examples, in a crate with the default release profile.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MANIFEST = '[package]\nname = "user"\nedition = "2024"\n[dependencies]\nplytree = {{ path = "{}" }}\n'


def seconds_to_build(folder, target, *flags):
    command = ["cargo", "build", "--quiet", "--release", "--target-dir", target, *flags]
    started = time.monotonic()
    subprocess.run(command, cwd=folder, check=True)
    return time.monotonic() - started


def programs_of(checkout):
    """Each is a strategy of the user's own, with the whole command line."""
    strategy = (checkout / "examples/5_best_first.rs").read_text()
    game = (checkout / "examples/4_game.rs").read_text()
    own_game = "mod game {\n" + game.replace("struct Domineering", "pub struct Domineering") + "}\n"
    renamed = strategy.replace(", games::Othello", "").replace("Othello", "game::Domineering")
    return {"shipped_game": strategy, "own_game": renamed + own_game.replace("fn main", "fn _main")}


def measure(checkout, programs):
    with tempfile.TemporaryDirectory() as scratch:
        user = Path(scratch)
        subprocess.run(["cargo", "fetch", "--quiet"], cwd=checkout, check=True)
        times = {"clean build": seconds_to_build(checkout, user / "clean")}

        (user / "src/bin").mkdir(parents=True)
        (user / "Cargo.toml").write_text(MANIFEST.format(checkout))
        (user / "Cargo.lock").write_text((checkout / "Cargo.lock").read_text())
        for name, source in programs.items():
            (user / f"src/bin/{name}.rs").write_text(source)

        times["user's first build"] = seconds_to_build(user, "target", "--bin", "shipped_game")
        for name, source in programs.items():
            edited = source.replace('"toll", 100', '"toll", 101')
            (user / f"src/bin/{name}.rs").write_text(edited)
            times[f"rebuild, {name}"] = seconds_to_build(user, "target", "--bin", name)
        return times


def main():
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    rounds = int(sys.argv[2]) if len(sys.argv) == 3 else 1
    with tempfile.TemporaryDirectory() as scratch:
        earlier = Path(scratch)
        archive = subprocess.check_output(["git", "archive", sys.argv[1]], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=earlier, check=True)
        programs = programs_of(earlier)

        thens = []
        nows = []
        for _ in range(rounds):
            thens.append(measure(earlier, programs))
            nows.append(measure(ROOT, programs))

    for job in nows[0]:
        then = min(times[job] for times in thens)
        now = min(times[job] for times in nows)
        print(f"{job:24} {then:6.1f} s {now:6.1f} s {now / then:5.2f}")


if __name__ == "__main__":
    main()
