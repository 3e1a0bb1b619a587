import subprocess
import sys

from tests.support import ROOT, SAMPLES


def test_a_program_written_for_the_first_release_still_runs(tmp_path):
    call = [sys.executable, "-m", "tests.release.client", SAMPLES, tmp_path]
    done = subprocess.run(call, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
