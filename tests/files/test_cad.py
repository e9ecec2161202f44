"""DXF and STL, in and out."""

import math
from itertools import pairwise
from pathlib import Path

import ezdxf
import numpy as np
import pytest
import shapely
import trimesh
from drawings import TURNED, assert_alike, top_from, weighed
from scipy.spatial import ConvexHull
from scipy.spatial.transform import Rotation

import totem
from totem.shape.arcs import traced
from totem.shape.body import body_of
from totem.shape.mass import moments

EXAMPLES = Path(__file__).parents[2] / "examples"
PEG = [[0, 0], [15, 8], [15, 12], [2, 12], [2, 30], [0, 30]]
HOLLOWS = [[[0, 4], [5, 6], [0, 9]], [[10, 8], [13, 8], [13, 11], [10, 11]]]


def drawing(draw, units=4):
    document = ezdxf.new(setup=["linetypes"], units=units)
    draw(document.modelspace())
    document.saveas("top.dxf")
    return "top.dxf"


def lines(space, points, gap=0.0, **attributes):
    for start, end in pairwise(points):
        space.add_line(np.add(start, gap).tolist(), end, attributes)


def whole(points):
    return points + [[-r, y] for r, y in points[-2:0:-1]]


def annotated(space):
    space.add_lwpolyline(np.add(whole(PEG), (70, 40)).tolist(), close=True)
    space.add_line((70, 30), (70, 80), {"linetype": "CENTER"})
    space.add_text("Ø30")
    space.add_linear_dim((70, 90), (55, 52), (85, 52)).render()
    space.add_lwpolyline([(0, 0), (200, 0), (200, 99)], close=True, dxfattribs={"layer": "Border"})


def in_a_block(space):
    space.doc.blocks.new("top").add_lwpolyline(np.divide(PEG, 2).tolist(), close=True)
    space.add_blockref("top", (9, 9), {"xscale": 2, "yscale": 2})


def mirrored_block(space):
    lines(space.doc.blocks.new("half"), PEG)
    space.add_blockref("half", (70, 40))
    space.add_blockref("half", (70, 40), {"xscale": -1})


def on_a_sheet(space):
    """All on one layer: a frame that the section is in the middle of, a title block and a plan."""
    lines(space, np.add([*whole(PEG), PEG[0]], (100, 80)).tolist())
    lines(space, [[0, 0], [200, 0], [200, 190], [0, 190], [0, 0]])
    lines(space, [[130, 0], [130, 30], [200, 30]])
    for radius in (2, 15):
        space.add_circle((160, 95), radius)
    lines(space, [[160, 70], [160, 120]], linetype="CENTER")
    lines(space, [[140, 95], [180, 95]], linetype="CENTER")


def with_marks(space):
    lines(space, PEG)
    lines(space, [[13, 9], [13, 11]], linetype="CENTER")
    space.add_circle((0, 8), 2, {"invisible": 1})
    lines(space.doc.blocks.new("*X1"), [[1, 3], [9, 11]])
    space.add_blockref("*X1", (0, 0))


def r12_spline(space):
    curve = space.add_polyline2d(PEG, dxfattribs={"flags": 4})
    curve.append_vertex((40, 40), {"flags": 16})


DRAWINGS = {
    "open half": lambda space: lines(space, PEG),
    "lines that nearly meet": lambda space: lines(space, PEG, gap=1e-4),
    "closed half": lambda space: space.add_lwpolyline(PEG, close=True),
    "left half, moved": lambda space: lines(space, [[50 - r, y + 7] for r, y in PEG]),
    "whole": lambda space: space.add_polyline2d(whole(PEG), close=True),
    "along a lathe": lambda space: lines(space, [[-y, r] for r, y in [*PEG, PEG[0]]]),
    "whole, on its side": lambda space: space.add_lwpolyline(
        [[y + 5, r + 3] for r, y in whole(PEG)], close=True
    ),
    "in the xz plane": lambda space: lines(space, [[r, 0, y] for r, y in PEG]),
    "annotated": annotated,
    "in a block": in_a_block,
    "in a mirrored block": mirrored_block,
    "on a sheet": on_a_sheet,
    "with marks": with_marks,
    "an R12 spline and its frame": r12_spline,
}


@pytest.mark.parametrize("name", DRAWINGS)
def test_a_section_however_it_is_drawn(name):
    assert_alike(top_from(drawing(DRAWINGS[name])), top_from(PEG), 1e-4)


def test_arcs_circles_ellipses_splines_and_inches():
    def volume(draw, units=4):
        return weighed(top_from(drawing(draw, units)))[0] / 8400 * 1e9

    def shell(space):
        space.add_arc((0, 0), 10, -90, 90)
        space.add_arc((0, 0), 8, 90, 270, dxfattribs={"extrusion": (0, 0, -1)})

    def paraboloid(space):
        space.add_open_spline([(0, 0), (5, 0), (10, 20)], degree=2)
        space.add_line((10, 20), (0, 20))

    ball = 4 / 3 * math.pi
    assert volume(shell) == pytest.approx(ball * (10**3 - 8**3), rel=1e-5)
    assert volume(lambda s: s.add_circle((3, 4), 1), 1) == pytest.approx(ball * 25.4**3, rel=1e-5)
    assert volume(lambda s: s.add_ellipse((0, 20), (0, 20), 0.5)) == pytest.approx(
        ball * 2000, 1e-4
    )
    assert volume(paraboloid) == pytest.approx(math.pi * 100 * 20 / 2, rel=1e-4)


def test_layers_are_parts_and_name_their_materials():
    ring = [[15, 8], [18, 8], [18, 12], [15, 12]]

    def draw(space):
        lines(space, PEG, layer="Body_Aluminum")
        space.doc.blocks.new("ring").add_lwpolyline(ring, close=True)
        space.add_blockref("ring", (0, 0), {"layer": "Tungsten ring"})
        space.add_lwpolyline(HOLLOWS[1], close=True, dxfattribs={"layer": "cavity"})

    parts = {"a": {"outline_mm": PEG, "material": "aluminium", "hollows_mm": HOLLOWS[1:]}}
    parts["b"] = {"outline_mm": ring, "material": "tungsten"}
    assert_alike(totem.load(drawing(draw)), totem.load("koma", {"top.parts": parts}), 1e-9)


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (lambda space: None, "no lines"),
        (lambda space: lines(space, [[r, -y] for r, y in PEG]), "y may run downwards"),
        (
            lambda space: [lines(space, np.add(PEG, x).tolist()) for x in (0, 50)],
            "separate figures",
        ),
        (lambda space: [lines(space, PEG[:3]), lines(space, PEG[3:])], "ends loose at x = "),
        (
            lambda space: space.add_lwpolyline([(3, 3), (9, 3), (9, 20), (3, 20)], close=True),
            "more than one axis",
        ),
        (
            lambda space: space.add_lwpolyline([(0, 0), (9, 2), (5, 20), (-3, 9)], close=True),
            "no section of a round",
        ),
    ],
)
def test_a_drawing_that_is_no_section_is_refused(draw, cause):
    with pytest.raises(totem.TotemError, match=cause):
        top_from(drawing(draw))


@pytest.mark.parametrize("name", ["top.dxf", "top.stl"])
@pytest.mark.parametrize(
    "content", [b"", b"0\nSECTION\n2\nENT", bytes(range(256)) * 3, b"solid a\nfacet\nvertex 1 2"]
)
def test_junk_is_refused(name, content):
    Path(name).write_bytes(content)
    with pytest.raises(totem.TotemError, match=name):
        top_from(name)


def turned_mesh(outline=TURNED, sides=96, step=150):
    points = traced(outline)
    is_kept = np.arange(len(points)) % step == 0
    for corner in outline:
        is_kept |= (points == corner[:2]).all(axis=1)
    return trimesh.creation.revolve(points[is_kept], sections=sides)


def thrown(mesh, seed, kind="stl"):
    """Saved in some orientation; returns the mass properties that trimesh gives it upright."""
    mesh.density = 8400e-9
    inertia = np.diag(mesh.moment_inertia) * 1e-6
    true = mesh.mass, mesh.center_mass[2] * 1e-3, inertia[2], inertia[:2].mean()
    moved = mesh.copy()
    moved.vertices = Rotation.random(rng=seed).apply(np.array(mesh.vertices)) + 40
    moved.export("top.stl", kind)
    return true


@pytest.mark.parametrize(("seed", "kind"), [(0, "stl"), (1, "stl"), (2, "stl_ascii")])
def test_a_mesh_in_any_orientation(seed, kind):
    true = thrown(turned_mesh(), seed, kind)
    scene = top_from("top.stl")
    np.testing.assert_allclose(weighed(scene), true, rtol=1e-4)
    assert scene.top.mesh.moments == pytest.approx([1] * 4, abs=5e-4)
    assert body_of(scene.top).contact.tip_radius == pytest.approx(1.5e-3, rel=0.03)


def scattered_mesh(outline, count, seed):
    """Of a convex top, with its corners strewn over the surface, and none at the tip."""
    r, y = shapely.get_coordinates(shapely.LineString(traced(outline)).segmentize(0.01)).T
    areas = np.r_[0, np.cumsum(np.hypot(np.diff(r), np.diff(y)) * (r[1:] + r[:-1]))]
    places = (np.arange(count) + np.random.default_rng(seed).random(count)) / count * areas[-1]
    flat = np.interp(places, areas, r) * np.exp(2.4j * np.arange(count))
    hull = ConvexHull(np.c_[flat.real, flat.imag, np.interp(places, areas, y)])
    mesh = trimesh.Trimesh(hull.points, hull.simplices)
    is_outwards = np.sum(mesh.face_normals * hull.equations[:, :3], axis=1, keepdims=True) > 0
    mesh.faces = np.where(is_outwards, mesh.faces, mesh.faces[:, ::-1])
    return mesh


@pytest.mark.parametrize(("tip", "radius"), [([1.2, 0.6, 1.5], 1.5e-3), ([0.45, 0.6], 0)])
def test_a_tip_keeps_its_radius_in_a_mesh_without_rings(tip, radius):
    true = thrown(scattered_mesh([[0, 0], tip, [4, 5], [0, 6]], 400, 1), 14)
    scene = top_from("top.stl", tip_end="light")
    assert body_of(scene.top).contact.tip_radius == pytest.approx(radius, rel=0.01)
    assert weighed(scene)[0] == pytest.approx(true[0], rel=1e-4)


def test_a_tippe_tops_axis_is_found_though_its_inertia_is_a_balls():
    true = totem.load("tippe-top")
    thrown(turned_mesh([list(point) for point in true.top.outline_mm], step=40), 3)
    assert_alike(top_from("top.stl", material="plastic"), true, 4e-3)


def test_flutes_are_averaged_and_reported():
    mesh = turned_mesh(PEG, sides=240)
    x, y, z = np.array(mesh.vertices).T
    ripple = 1 + 0.04 * np.cos(12 * np.arctan2(y, x)) * (np.hypot(x, y) > 14)
    mesh.vertices = np.column_stack([x * ripple, y * ripple, z])
    true = thrown(mesh, 4)
    scene = top_from("top.stl")
    np.testing.assert_allclose(weighed(scene), true, rtol=1e-4)
    figures = totem.inspect(scene)
    assert figures["diameter_mm"] == pytest.approx(30, abs=0.03)
    assert 0.15 < figures["mesh_deviation_mm"] < 0.6 / math.sqrt(2)
    assert figures["mesh_imbalance_g_mm"] < 0.01


def test_a_bubble_is_reported_as_imbalance():
    bubble = trimesh.creation.box((2, 2, 2)).apply_translation((10, 0, 10))
    bubble.invert()
    true = thrown(turned_mesh(PEG) + bubble, 5)
    scene = top_from("top.stl")
    np.testing.assert_allclose(weighed(scene), true, rtol=2e-4)
    assert totem.inspect(scene)["mesh_imbalance_g_mm"] == pytest.approx(8 * 8.4e-3 * 10, rel=0.02)


def ring_mesh(inner):
    return trimesh.creation.annulus(inner, 18, segment=[(0, 0, 8), (0, 0, 12)], sections=96)


@pytest.mark.parametrize("inner", [12, 15, 15.01])
def test_shells_that_overlap_or_nearly_meet_are_one_solid(inner):
    body, stem = [*PEG[:3], [0, 12]], [[0, 4], [2, 4], *PEG[4:]]
    true = thrown(turned_mesh([*PEG[:2], [18, 8], [18, 12], *PEG[3:]]), 9)
    thrown(turned_mesh(body) + turned_mesh(stem) + ring_mesh(inner), 9)
    np.testing.assert_allclose(weighed(top_from("top.stl")), true, rtol=1.5e-3)


def test_a_thin_fluted_wall_is_kept():
    cup = [*PEG[:2], [15, 20], [14.7, 20], [14.7, 9], [2, 9], *PEG[4:]]
    mesh = turned_mesh(cup, sides=120)
    x, y, _ = np.array(mesh.vertices).T
    mesh.vertices[:, :2] *= (1 + 0.03 * np.cos(10 * np.arctan2(y, x)) * (np.hypot(x, y) > 14))[
        :, None
    ]
    thrown(mesh, 10)
    section = body_of(top_from("top.stl").top).section
    assert moments(section.solid) == pytest.approx(
        moments(body_of(top_from(cup).top).section.solid), rel=0.01
    )


def test_a_groove_that_narrows_to_nothing_keeps_its_shape():
    dished = [[0, 0], [3, 5], [12, 7], [12, 4], [16, 4], [16, 12], *PEG[3:]]
    thrown(turned_mesh(dished), 11)
    assert top_from("top.stl").top.mesh.moments == pytest.approx([1] * 4, abs=5e-4)


def test_a_deep_slot_is_an_imbalance():
    mesh = turned_mesh([*PEG[:2], [15, 8.5], [15, 8.6], [15, 11.4], [15, 11.5], *PEG[2:]])
    x, y, z = np.array(mesh.vertices).T
    mesh.vertices[(x > 14) & (np.abs(y) < 1.5) & (np.abs(z - 10) < 1.45), 0] = 3
    true = thrown(mesh, 12)
    scene = top_from("top.stl")
    np.testing.assert_allclose(weighed(scene), true, rtol=1e-3)
    imbalance = true[0] * 1e3 * np.hypot(*mesh.center_mass[:2])
    assert totem.inspect(scene)["mesh_imbalance_g_mm"] == pytest.approx(imbalance, rel=0.05)


def test_a_size_that_is_unlikely_needs_its_unit():
    true = thrown(turned_mesh(PEG).apply_scale(1 / 25.4), 13)
    for path, size in ("top.stl", 1.18), (drawing(lambda space: lines(space, PEG), units=1), 762):
        with pytest.raises(
            totem.TotemError, match=f"would be {size} mm in size; set top.outline_u"
        ):
            top_from(path)
    assert weighed(top_from("top.stl", outline_unit="in"))[0] == pytest.approx(
        true[0] * 25.4**3, rel=1e-3
    )
    assert_alike(top_from("top.dxf", height_mm=30), top_from(PEG), 1e-9)


def test_the_hint_chooses_the_tip():
    thrown(turned_mesh(PEG), 6)
    heights = [weighed(top_from("top.stl", tip_end=end))[1] for end in ("heavy", "light")]
    assert heights[0] == pytest.approx(weighed(top_from(PEG))[1], rel=1e-4)
    assert sum(heights) == pytest.approx(0.030, rel=1e-4)


@pytest.mark.parametrize("extents", [(20, 20, 20), (20, 20, 50), (9, 20, 50), (40, 40, 3)])
def test_a_box_is_nothing_like_round(extents):
    thrown(trimesh.creation.box(extents), 7)
    with pytest.raises(totem.TotemError, match="nothing like round"):
        top_from("top.stl")


def test_an_open_mesh_is_refused():
    mesh = turned_mesh(PEG)
    mesh.update_faces(mesh.triangles_center[:, 2] < 29.9)
    thrown(mesh, 8)
    with pytest.raises(totem.TotemError, match="not watertight"):
        top_from("top.stl")


TOPS = {
    "blended": ("totem", {}),
    "arcs": ("koma", {}),
    "stemless": ("egg", {}),
    "hollowed": ("tippe-top", {"top.wall_mm": 2}),
    "with hollows": ("totem", {"top.outline_mm": PEG, "top.hollows_mm": HOLLOWS}),
    "in parts": (EXAMPLES / "long-spinner.toml", {}),
    "top-heavy": ("peg-top", {}),
}


@pytest.mark.parametrize("suffix", [".csv", ".dxf", ".stl"])
@pytest.mark.parametrize("name", TOPS)
def test_an_export_imports_with_the_same_mass_properties(name, suffix):
    scene = totem.load(*TOPS[name])
    if suffix == ".stl":  # which has one material
        alike = {f"top.parts.{part}.material": None for part in scene.top.parts or ()}
        scene = totem.load(scene, alike | {"top.material": "brass"})
    totem.export(scene, f"out{suffix}")
    again = totem.load(f"out{suffix}", {"top.material": scene.top.material})
    assert_alike(again, scene, 1e-3)
    radii = [body_of(each.top).contact.tip_radius for each in (again, scene)]
    assert radii[0] == pytest.approx(radii[1], rel=0.02)
    if suffix == ".stl":
        mesh = trimesh.load("out.stl")
        assert mesh.is_volume  # watertight, and wound outwards
        assert mesh.volume * 8400e-9 == pytest.approx(weighed(scene)[0], rel=1e-3)


def test_a_parts_name_stays_text_in_a_spreadsheet():
    parts = {"=1+1": {"outline_mm": PEG}, "b": {"outline_mm": [[15, 8], [18, 8], [15, 12]]}}
    totem.export(totem.load("koma", {"top.parts": parts}), "out.csv")
    assert ",'=1+1," in Path("out.csv").read_text()
