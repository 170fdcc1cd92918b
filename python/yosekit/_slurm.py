"""Hands a run to Slurm, by way of `yose run slurm`."""

import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ._errors import InputError, MachineError


@dataclass(frozen=True)
class SlurmJobs:
    """The jobs that were written for a run, and their numbers if they were submitted."""

    shards: int
    missing_shards: list[int]
    """The array job has a task for each."""
    script: str | None
    """The shell script that submits the jobs; None if nothing is missing."""
    array_job: str | None
    merge_job: str | None


def run_slurm(options: Mapping[str, object], sbatch_options: Iterable[str]) -> SlurmJobs:
    """`options` are the command's: True is a flag, and False or None is left out."""
    # Imported here, as they would slow the start of `yose`.
    import json
    import shutil
    import subprocess
    import sysconfig

    if isinstance(sbatch_options, str):
        raise TypeError('sbatch_options is a list, like ["--partition=long"]')
    # The nodes need not have this environment's scripts on their PATH.
    program = options["program"] or shutil.which("yose", path=sysconfig.get_path("scripts"))
    words = [
        f"--{name}" if value is True else f"--{name}={value}"
        for name, value in {**options, "program": program}.items()
        if value is not None and value is not False
    ]
    command = [sys.executable, "-m", "yosekit", "run", "slurm", "--json", *words, "--", *sbatch_options]
    ended = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
    if ended.returncode != 0:
        cause, _, help = ended.stderr.strip().partition("\nhelp: ")
        failure = InputError if ended.returncode == 2 else MachineError
        raise failure(cause.removeprefix("error: "), help or None)
    return SlurmJobs(**json.loads(ended.stdout))
