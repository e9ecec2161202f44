"""Each preset does what its description says."""

import numpy as np
import pytest
from tops import critical

import totem


def test_limbo_dream_circles_steadily():
    assert totem.simulate(totem.load("limbo-dream"), 300)["tilt_deg"] == pytest.approx(
        0.7, abs=1e-3
    )


def test_cusp_nutation_halts_at_its_least_tilt():
    scene = totem.load("cusp-nutation")
    run = totem.simulate(scene, 2, rate=5000)
    tilt, precession = run["tilt_deg"], np.gradient(run["azimuth_deg"], run["t_s"])
    assert (tilt.min(), tilt.max()) == pytest.approx((10, 16.7), abs=0.05)
    assert np.abs(precession[tilt < 10.001]).max() < 1e-3 * precession.max()
    assert precession.min() > 0
    assert scene.playback.speed < 1


def test_cut_to_black_breathes_above_the_critical_spin_and_falls_much_later():
    scene = totem.load("cut-to-black")
    run = totem.simulate(scene, 120)
    shot = run["t_s"] <= 8
    tilt = run["tilt_deg"][shot]
    assert (tilt.min(), tilt.max()) == pytest.approx((1.8, 4.5), abs=0.1)
    assert 1 < run["spin_rad_s"][shot][-1] / critical(scene) < 1.05
    assert 70 < run["t_s"][run["phase"] == "rest"][0] < 90


def test_reality_topple_spirals_down_to_its_rim_and_stays():
    run = totem.simulate(totem.load("reality-topple"), 30)
    down = run["phase"] == "rest"
    assert run["t_s"][down][0] == pytest.approx(16, abs=1)
    assert run["spin_rad_s"][~down][-1] == pytest.approx(144, abs=1)
    assert run["tilt_deg"][down] == pytest.approx(40.2, abs=0.05)
    assert not run["spin_rad_s"][down].any()


def test_totem_90():
    assert critical(totem.load("totem-90")) == pytest.approx(90, abs=0.05)
