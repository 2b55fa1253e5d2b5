from itertools import pairwise

import pytest

from posttest.lookup import Scale
from posttest.patient.report import StatedInterval


def interval(estimate, lower, upper):
    return StatedInterval(estimate, lower, upper, ("", "", ""), "")


@pytest.mark.parametrize("landmarks", [(0.02, 0.8), (0.00005,), (0.5,), (0.999,), (1e-6, 0.9999)])
@pytest.mark.parametrize("reach", [interval(0.5, 0.5, 0.5), interval(0.5, 1e-12, 1 - 1e-12), interval(0.3, 0, 1)])
def test_landmarks_are_well_inside_and_labels_have_room(landmarks, reach):
    scale = Scale.showing([reach], landmarks)
    assert all(5 < scale.place(landmark) < 95 for landmark in landmarks)
    assert (scale.place(0), scale.place(1)) == (0, 100)
    ticks = scale.ticks()
    assert len(ticks) >= 2
    assert all(scale.place(float(label[:-1]) / 100) == place for place, label in ticks)
    # On a phone the scale is 290 pixels wide, and a character about 8.
    assert all(2.9 * (right - left) > 4 * len(first + second) for (left, first), (right, second) in pairwise(ticks))


def test_a_confirmed_rare_condition_is_still_on_the_scale():
    scale = Scale.showing([interval(0.0001, 0.00005, 0.0002), interval(0.97, 0.9, 0.99)], [0.0001])
    assert scale.place(0.97) < 100
