"""Set up a checkout of roundbook and run it. Needs only Python 3.11 or later.

python run.py demo [OPTIONS]    start the service with demo tournaments in play
python run.py serve [OPTIONS]   start the service for a real event
python run.py test [OPTIONS]    run the tests
python run.py bench [OPTIONS]   run the benchmarks
python run.py setup             only install the development tools into .venv
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

RUNNING, DEVELOPING = "requirements.txt", "requirements-dev.txt"
TASKS = {
    "demo": (RUNNING, ["-m", "roundbook.service.cli", "serve", "--demo"]),
    "serve": (RUNNING, ["-m", "roundbook.service.cli", "serve"]),
    # Four workers keep two cores busy, since many tests wait on a server. One that runs dry takes over from another.
    "test": (DEVELOPING, ["-m", "pytest", "-n", "4", "--dist", "worksteal"]),
    "bench": (DEVELOPING, ["-m", "benchmarks"]),
    "setup": (DEVELOPING, []),
}


def install(pins: str) -> None:
    """Install the pinned libraries once, and again when the pins change, so that later starts work offline."""
    wanted = hashlib.sha256((ROOT / pins).read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / f"{pins}.sha256"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing roundbook and its libraries into {VENV} ...", file=sys.stderr)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", "-r", pins, "-e", "."], cwd=ROOT, check=True)
    stamp.write_text(wanted)


def install_page_tools() -> None:
    """Install the JavaScript checkers where npm exists. Without them, the tests that use them are skipped."""
    npm = shutil.which("npm")
    if npm and not (ROOT / "node_modules").exists():
        subprocess.run([npm, "ci", "--silent", "--no-audit", "--no-fund"], cwd=ROOT, check=True)


def main() -> int:
    """Run the task named on the command line, and return its exit status."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is the first thing an old Python meets
        sys.exit("roundbook needs Python 3.11 or later.")
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        print(__doc__, file=sys.stderr)
        return 2
    pins, arguments = TASKS[sys.argv[1]]
    try:
        install(pins)
        if pins == DEVELOPING:
            install_page_tools()
    except subprocess.CalledProcessError:
        sys.exit("Set-up failed, as shown above. The first run needs the internet; later ones do not.")
    if not arguments:
        return 0
    command = [str(PYTHON), *arguments, *sys.argv[2:]]
    os.chdir(ROOT)
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that signals reach the service itself
    try:
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
