import numpy as np
import pytest

from training.calibration import logistic_fit
from vision.network import sigmoid


def test_the_fit_finds_the_scale_and_shift_that_drew_the_cases():
    rng = np.random.default_rng(0)
    odds = rng.normal(0, 4, 20000)
    truth = rng.random(len(odds)) < sigmoid(1.4 * odds - 1.5)
    fitted = logistic_fit(np.column_stack([odds, np.ones_like(odds)]), truth, prior=np.array([1, 0]))
    assert fitted == pytest.approx([1.4, -1.5], abs=0.1)
