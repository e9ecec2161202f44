"""Every log here is synthetic: the full simulation, with noise added."""

import json
import math
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import totem
from totem.files.tachometer import read_log

SPINNER = Path(__file__).parents[2] / "examples" / "long-spinner.toml"
AIR, CONTACT = 1.4, 2.2


@cache
def true_spin():
    keys = {"launch.spin_rpm": 1800, "losses.air": AIR, "losses.contact": CONTACT}
    run = totem.simulate(totem.load(SPINNER, keys), duration=440, rate=0.1)
    return run["t_s"], run["spin_rad_s"] * 60 / math.tau


def write_log(times, rpm):
    np.savetxt("log.csv", np.c_[times, rpm], "%.2f", ",", header="time_s,rpm", comments="")
    return "log.csv"


def fitted(times, rpm):
    return totem.fit(totem.load(SPINNER), write_log(times, rpm))


@pytest.mark.parametrize("is_proportional", [False, True])
def test_it_recovers_known_values_within_honest_uncertainties(is_proportional):
    times, rpm = true_spin()
    scores = []
    for seed in range(12):
        noise = np.random.default_rng(seed).normal(size=len(rpm))
        found = fitted(times, rpm + noise * (0.005 * rpm if is_proportional else 5))
        assert (found.separable, found.is_systematic, found.wild_lines) == (True, False, [])
        assert (found.air, found.contact) == pytest.approx((AIR, CONTACT), rel=0.06)
        scores.append((found.air - AIR) / found.air_uncertainty)
        scores.append((found.contact - CONTACT) / found.contact_uncertainty)
    assert 0.5 < np.sqrt(np.mean(np.square(scores))) < 1.6


def test_wild_readings_are_named_and_left_out():
    times, rpm = true_spin()
    rpm = rpm + np.random.default_rng(0).normal(0, 4, len(rpm))
    rpm[[0, 9, 20, 44]] *= 2, 0.5, 60, 0.3
    found = fitted(times, rpm)
    assert found.wild_lines == [2, 11, 22, 46]
    assert (found.air, found.contact) == pytest.approx((AIR, CONTACT), rel=0.04)
    assert found.rms_rpm == pytest.approx(4, rel=0.3)


def test_a_log_may_run_on_past_the_fall():
    times, rpm = true_spin()
    rpm = rpm * np.exp(-np.maximum(times - 290, 0) / 30) + np.random.default_rng(2).normal(
        0, 4, len(rpm)
    )
    found = fitted(times, rpm)
    assert min(found.wild_lines) == 32
    assert (found.air, found.contact) == pytest.approx((AIR, CONTACT), rel=0.06)


def test_it_says_when_the_two_cannot_be_told_apart(cli):
    times, rpm = (each[:7] for each in true_spin())
    write_log(times, rpm + np.random.default_rng(1).normal(0, 8, 7))
    found = totem.fit(totem.load(SPINNER), "log.csv")
    assert not found.separable
    assert AIR < found.air == found.contact < CONTACT
    assert "cannot tell the air from the tip" in cli("fit", SPINNER, "log.csv", "-o", "f.toml")[1]


def test_it_says_when_the_top_outlasted_the_prediction(cli):
    command = "fit", SPINNER, write_log(*true_spin()), "-o", "f.toml"
    assert "still spun" not in cli(*command)[1]
    assert "still spun at 7:20" in cli(*command, "--set", "gravity_m_s2=30")[1]


def test_it_says_when_the_model_misses():
    times, rpm = true_spin()
    assert fitted(times, rpm * (1 + 0.02 * np.sin(times / 40))).is_systematic


def test_it_says_when_a_unit_must_be_wrong():
    times, rpm = true_spin()
    logs = (times, rpm), (times / 60, rpm), (times * 1000, rpm), (times, rpm / 10)
    assert [fitted(*log).is_plausible for log in logs] == [True, False, False, False]


def test_the_fitted_scene_repeats_the_measurement(cli):
    times, rpm = true_spin()
    write_log(times[2:], rpm[2:])
    code, out, _ = cli("fit", SPINNER, "log.csv", "-o", "f.toml", "--plot", "f.png", "--json")
    found, scene = json.loads(out), totem.load("f.toml")
    assert (code, Path("f.png").exists()) == (0, True)
    assert (found["air"], found["contact"]) == pytest.approx((AIR, CONTACT), rel=5e-3)
    assert totem.simulate(scene, 100, 0.1)["spin_rad_s"] * 60 / math.tau == pytest.approx(
        rpm[:11], abs=1
    )
    again = totem.inspect(scene)
    assert again["spin_time_s"] == found["spin_time_s"]
    assert again["spin_time_high_s"] < 1.03 * again["spin_time_s"]


@pytest.mark.parametrize(
    "text",
    [
        "Time,RPM\n0:00,1500\n0:30,1200\n1:30.0,900\n",
        "Spin 3, on glass\n\nt [s];Drehzahl [U/min]\n0;1.500\n30,0;1.200\n\n90;900\n120;0\n",
        'time (min),speed (rpm)\n0,"1,500"\n0.5,"1,200"\n1,--\n1.5,900\n',
        "f (Hz)\tt (ms)\n25\t0\n20\t30000\n15\t90000\n",
        "t_s,spin_rad_s\n0,-157.079633\n30,-125.663706\n90,-94.24778\n",
        "time (m:ss),rpm\n00:00:00,1500\n00:30:00,1200\n01:30:00,900\n",
        "No.,Time,RPM\n1,14:59:40,1500\n2,15:00:10,1200\n3,15:01:10,900\n",
        "timestamp,rpm\n2026-03-01T23:59:40Z,1500\n2026-03-02T00:00:10Z,1200\n3/2/26 0:01:10,900\n",
        "time,rpm\n12:59:40 PM,1500\n1:00:10 PM,1200\n1:01:10 PM,900\n",
        "millis,rpm\n0,0\n9000,0\n20000,1500\n50000,1200\n60000,OL\n110000,900\nMean,1200\n",
        "t,rpm\n0,1500\n30,1200\n90,900\n" + "".join(f"{t},2\n" for t in range(99, 199)),
        "time,rpm\n0s,1500\n30s,1200\n1m,OL\n1m30s,900\n",
        "time;rpm\n59 min 30,5 s;1500\n1h 0m 0,5s;1200\n1h1m0,5s;900\n",
        "t\trpm\n0'00\"\t1500\n0'30\"\t1200\n1'30\"\t900\n",
        "t (ms);rpm\n0;1'500\n30'000;1'200\n90'000;900\n",
        "t,rpm\n０,1500\n３０．０,1200\n60,#DIV/0!\n90,900\n",
        "t,pulses (Hz),rpm\n0,50,1500\n30,40,1200\n90,30,900\n",
        "Time,Elapsed (s),RPM,rad/s\n9:00,0,1500,157\n9:00,30,1200,126\n9:01,90,900,94\n",
        "time,speed\n90 s,900 rpm\n30 s,1200 rpm\n0 s,1500 rpm\n",
    ],
    ids=lambda text: text[:40],
)
def test_a_log_as_people_save_it(text):
    Path("log.csv").write_text(text)
    log = read_log(Path("log.csv"))
    assert log.times == pytest.approx([0, 30, 90])
    assert log.spins * 60 / math.tau == pytest.approx([1500, 1200, 900])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0,1500\n30,1200\n", "needs a header"),
        ("time,speed\n0,1500\n30,1200\n", "rpm, Hz or rad/s"),
        ("t,speed (kHz)\n0,0.03\n30,0.02\n", "'kHz'"),
        ("t,rpm x10\n0,150\n30,120\n", "has a factor"),
        ("t (min.sec),rpm\n0.00,1500\n1.30,900\n", "write 1:30"),
        ("t;rpm\n0;1,500\n30;1,200\n", "line 2: '1,500' may be thousands"),
        ("t,rpm\n00:00:00,1500\n01:30:00,900\n", "saved as hours"),
        ("t,rpm\n0,1500\n30,1200\n60,1000\n5,1400\n", "line 5: the time is out of order"),
        ("t,rpm\n1m30s,1500\n2:00,1200\n", "line 3: '2:00' is not a time"),
        ("t,rpm\n59m30s,1500\n1h 02,1200\n1h3m,900\n", "line 3: '1h 02' is not a time"),
        ("t,max rpm,mean rpm\n0,1500,1490\n30,1200,1190\n", "could both be the speed"),
        ("t,rpm\n0,1500\n30,1200\n", "too few"),
        ("t,rpm\n0,1\n1,2\n2,3\n3,4\n4,5\n5,6\n", "does not fall"),
    ],
)
def test_a_bad_log_is_refused_and_nothing_is_written(cli, text, cause):
    Path("log.csv").write_text(text)
    code, _, error = cli("fit", SPINNER, "log.csv", "-o", "f.toml")
    assert (code, Path("f.toml").exists()) == (2, False)
    assert cause in error
