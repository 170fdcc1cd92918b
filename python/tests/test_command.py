import json
import pathlib
import signal
import subprocess
import sys
import sysconfig

import pytest
import yosekit

YOSE = pathlib.Path(sysconfig.get_path("scripts"), "yose")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


def yose(*arguments):
    return subprocess.run([YOSE, *arguments], capture_output=True, text=True, check=False)


def test_the_command_is_installed():
    assert yose("count", "3").stdout == "12675\n"
    assert yose("--version").stdout == f"yose {yosekit.__version__}\n"
    refused = yose("count", "nine")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert refused.stderr.startswith("error:")


def test_the_module_runs_as_the_command():
    arguments = [sys.executable, "-m", "yosekit", "sample", "5", "--seed", "3", "--json"]
    assert json.loads(subprocess.check_output(arguments))["positions"] == [
        yosekit.sample(5, seed=3)[0].diagram
    ]


def test_the_command_and_the_package_share_folders(tmp_path):
    assert yose("count", "7", "--dir", tmp_path, "--shard", "1/2").returncode == 0
    yosekit.RunFolder(tmp_path).compute((2, 2))
    assert int(yose("run", "merge", tmp_path).stdout) == yosekit.count(7)


@posix_only
def test_ctrl_c_ends_a_wait_for_input():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([YOSE, "subtree-removal", "{0,0,2}", "--play"], **pipes) as process:
        assert process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == -signal.SIGINT
        assert b"Traceback" not in process.stderr.read()


@posix_only
def test_ctrl_c_stops_a_count_with_its_work_saved(tmp_path):
    arguments = [YOSE, "count", "16", "--threads", "1", "--dir", tmp_path]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as process:
        try:
            # Its first line, the expected time, comes after it has set its handlers.
            process.stderr.readline()
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 3
            assert "Traceback" not in process.stderr.read()
        finally:
            process.kill()


@posix_only
def test_slurm_jobs_are_submitted_with_their_options(tmp_path, monkeypatch):
    calls, sbatch = tmp_path / "calls", tmp_path / "sbatch"
    sbatch.write_text(f'#!/bin/sh\necho "$@" >>"{calls}"\necho 41\n')
    sbatch.chmod(0o755)
    (tmp_path / "squeue").write_text("#!/bin/sh\n")
    (tmp_path / "squeue").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    folder = yosekit.Job(7).folder(tmp_path / "my work")
    jobs = folder.slurm(2, submit=True, sbatch_options=["--time=5"], threads=3, memory="1G", at_once=1)
    assert (jobs.array_job, jobs.merge_job, jobs.missing_shards) == ("41", "41", [1, 2])
    for word in ["--time=5", "--cpus-per-task=3", "--mem=1024M", "%1"]:
        assert word in calls.read_text()
    assert str(YOSE) in pathlib.Path(jobs.script).read_text()

    sbatch.write_text("#!/bin/sh\necho no such partition >&2\nexit 1\n")
    with pytest.raises(yosekit.MachineError, match="no such partition"):
        folder.slurm(2, submit=True)
    with pytest.raises(yosekit.InputError, match="like 8G"):
        folder.slurm(2, memory="plenty")
    folder.compute()
    assert folder.slurm(2, submit=True).script is None
