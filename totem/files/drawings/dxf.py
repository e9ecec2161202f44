"""A section as a CAD drawing."""

import logging
import math
import re
import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from pathlib import Path

import ezdxf
import numpy as np
import shapely
from ezdxf.document import Drawing as Document
from ezdxf.entities import Circle, DXFEntity, Ellipse, Insert, Line, LWPolyline, Polyline, Spline

from totem.arrays import Floats
from totem.errors import TotemError
from totem.files.drawings.linework import Axis, areas_about, linestrings, sections_of
from totem.files.drawings.pieces import Drawing, Hints, Piece, one_polygon, pieces_of, rings_of
from totem.files.drawings.views import section_among
from totem.files.input import read_bytes
from totem.files.output import replacing
from totem.files.sheets import mentions
from totem.scene.top import MAX_OUTLINE_POINTS, MAX_PARTS, Points, Top
from totem.shape.arcs import STEP, travel_of
from totem.shape.ends import is_tip_up, is_upside_down
from totem.shape.materials import material_in
from totem.shape.tracing import as_lines_and_arcs

MAX_BYTES = 50_000_000
DRAWN = {"LINE", "ARC", "CIRCLE", "ELLIPSE", "LWPOLYLINE", "POLYLINE", "SPLINE", "INSERT"}
CENTRE = "cent(er|re)(x| ?lines?| ?marks?)?|dashdotx?|axis|cl"
NOTES = (
    "dims?|dimensions?|defpoints|hatch(ing)?|text|notes?|border|title|construction|"
    "hiddenx?|dashedx?"
)
NOTE_BLOCKS = ("*D", "*X")  # R12's dimensions and hatching
HOLLOW = "hollows?|cavity|void|air"
DENSITY = re.compile(r"([\d.]+) kg_m3")
MM_PER_CODE = {1: 25.4, 2: 304.8, 4: 1.0, 5: 10.0, 6: 1000.0, 9: 0.0254, 13: 1e-3}  # $INSUNITS
FAITHFUL = 2e-6  # sizes: how far a line or an arc may be from the points that it stands for

# What ezdxf raises for a damaged file.
DAMAGE = (
    *(OSError, ValueError, TypeError, LookupError, ArithmeticError, AttributeError),
    *(StopIteration, RuntimeError, struct.error, ezdxf.DXFError),
)

logging.getLogger("ezdxf").setLevel(logging.ERROR)


def read(path: Path, hints: Hints, is_a_part: bool) -> Drawing:
    document = _opened(path)
    unit = MM_PER_CODE.get(document.header.get("$INSUNITS", 0))
    layers, centre_lines = _lines_in(document, hints.scale(unit))
    if is_a_part:  # parts share a frame, so none may be moved
        axis = Axis(0, 0.0)
        areas = areas_about(axis, layers)
    else:
        areas, axis = sections_of(section_among(layers), centre_lines)
    hollows = shapely.union_all([areas.pop(name) for name in list(areas) if mentions(name, HOLLOW)])
    solid = shapely.union_all(list(areas.values()))
    if solid.is_empty:
        raise TotemError("encloses nothing that is solid; draw a half section, or two that match")
    needs_turning = is_tip_up if axis.across else is_upside_down
    is_flipped = not is_a_part and needs_turning(solid, hints.tip_end)
    size = np.ptp(shapely.get_coordinates(solid), axis=0).max()

    pieces = []
    for layer, area in areas.items():
        area = shapely.transform(area - hollows, lambda p: p * (1, -1 if is_flipped else 1))
        islands = [each for each in shapely.get_parts(area) if each.area > 1e-6 * solid.area]
        density = DENSITY.search(layer)
        for count, island in enumerate(islands):
            rings = rings_of(one_polygon(island, f"layer {layer}"))
            outline, *holes = (as_lines_and_arcs(ring, FAITHFUL * size) for ring in rings)
            name = f"{layer} {count + 1}" if count else layer
            pieces.append(
                Piece(name, outline, holes, material_in(layer), density and float(density[1]))
            )
    if len(pieces) > MAX_PARTS:
        raise TotemError(
            f"has {len(pieces)} closed shapes; keep only the section, in {MAX_PARTS} parts at most"
        )
    return Drawing(pieces, is_unit_sure=unit == 1)


def write(top: Top, path: Path) -> None:
    """The right half, in millimetres, with a layer for each part and a centre line."""
    document = ezdxf.new("R2010", setup=["linetypes"], units=4)
    space, pieces = document.modelspace(), list(pieces_of(top))
    size = max(piece.outline.max() for piece in pieces)
    for number, piece in enumerate(pieces, 1):
        substance = f"{piece.density:.10g} kg_m3" if piece.density else piece.material or ""
        layer = document.layers.add(f"part {number} {substance}".strip())
        for ring in (piece.outline, *piece.hollows):
            outline = as_lines_and_arcs(np.vstack([ring, ring[:1]]), FAITHFUL * size)
            space.add_lwpolyline(
                _with_bulges(outline), "xyb", close=True, dxfattribs={"layer": layer.dxf.name}
            )
    height = max(piece.outline[:, 1].max() for piece in pieces)
    document.layers.add("centre line", linetype="CENTER")
    space.add_line((0, -0.1 * height), (0, 1.1 * height), {"layer": "centre line"})
    with replacing(path) as draft:
        document.saveas(draft)


def _with_bulges(outline: Points) -> Iterator[tuple[float, float, float]]:
    """A corner's bulge is the tangent of a quarter of the turn of the arc that leaves it."""
    travel = travel_of(np.array([point[:2] for point in outline]))
    for start, end in pairwise(outline):
        half_turn = math.asin(math.dist(start[:2], end[:2]) / (2 * end[2])) if end[2:] else 0.0
        yield start[0], start[1], travel * math.tan(half_turn / 2)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except TotemError:
        raise
    except DAMAGE:
        raise TotemError("is not a DXF file, or is damaged; export it again") from None


def _opened(path: Path) -> Document:
    read_bytes(path, MAX_BYTES)
    with _refusing_damage():
        return ezdxf.readfile(path)


def _lines_in(document: Document, scale: float) -> tuple[dict[str, list[Floats]], list[Floats]]:
    """In millimetres: the outline's lines by layer, and the centre lines."""
    layers: dict[str, list[Floats]] = defaultdict(list)
    centre_lines: list[Floats] = []
    count = 0
    with _refusing_damage():
        for entity, name, role in _in_sight(document, document.modelspace()):
            lines = [scale * line for line in _flattened(entity) if (line != line[:1]).any()]
            count += max(sum(map(len, lines)), 4)
            if count > 4 * MAX_OUTLINE_POINTS:
                raise TotemError("has too many curves; keep only the section")
            if role == "centre":
                centre_lines += lines
            elif lines:
                layers[name] += lines
    if not layers:
        raise TotemError("has no lines, arcs or splines; export the section's sketch")
    points = np.vstack([line for lines in layers.values() for line in lines])
    if not np.abs(points).max() < 1e12:
        raise TotemError("has coordinates that are not finite; export it again")
    flat = [0, 1, 2]
    flat.remove(2 - int(np.argmin(np.ptp(points, axis=0)[::-1])))  # a sketch may be in any plane
    chains = {name: _chained([line[:, flat] for line in lines]) for name, lines in layers.items()}
    return chains, [line[:, flat] for line in centre_lines]


def _chained(lines: list[Floats]) -> list[Floats]:
    """Joined where they meet end to end."""
    merged = shapely.line_merge(shapely.multilinestrings(linestrings(lines)))
    return [shapely.get_coordinates(chain) for chain in shapely.get_parts(merged)]


def _in_sight(
    document: Document, entities: Iterable[DXFEntity], outer_layer: str = "0"
) -> Iterator[tuple[DXFEntity, str, str]]:
    """With its layer and its role. In a block, layer 0 stands for the layer of the block."""

    @cache
    def role_of(name: str, linetype: str) -> str | None:
        if name in document.layers:
            layer = document.layers.get(name)
            if layer.is_off() or layer.is_frozen():
                return None
            linetype = layer.dxf.linetype if linetype.upper() == "BYLAYER" else linetype
        label = f"{name} {linetype}"
        if mentions(label, NOTES):
            return None
        return "centre" if mentions(label, CENTRE) and not material_in(name) else "outline"

    for entity in entities:
        if entity.dxftype() not in DRAWN or entity.dxf.invisible:
            continue
        name = outer_layer if entity.dxf.layer == "0" else entity.dxf.layer
        if role := role_of(name, entity.dxf.linetype):
            yield entity, name, role
            if isinstance(entity, Insert) and not entity.dxf.name.upper().startswith(NOTE_BLOCKS):
                yield from _in_sight(document, entity.virtual_entities(), name)


def _flattened(entity: DXFEntity) -> Iterator[Floats]:
    """Lines of points along a curve. ezdxf's general paths are Béziers, which miss an arc."""
    match entity:
        case LWPolyline() if not entity.has_arc:
            points = list(entity.vertices_in_wcs())
            yield np.array([point.xyz for point in points + points[: entity.closed]])
        case Polyline() if entity.dxf.flags & Polyline.SPLINE_FIT_VERTICES_ADDED:
            frame = ezdxf.const.VTX_SPLINE_FRAME_CONTROL_POINT  # R12 keeps it among the points
            pairs = zip(entity.vertices, entity.points_in_wcs(), strict=True)
            points = [point for vertex, point in pairs if not vertex.dxf.flags & frame]
            yield np.array([point.xyz for point in points + points[: entity.is_closed]])
        case LWPolyline() | Polyline():
            for piece in entity.virtual_entities():
                yield from _flattened(piece)
        case Line():
            yield np.array([entity.dxf.start.xyz, entity.dxf.end.xyz])
        case Circle() | Ellipse() | Spline():  # an arc is a kind of circle
            yield np.array([point.xyz for point in entity.flattening(_sag(entity))])


def _sag(curve: Circle | Ellipse | Spline) -> float:
    if isinstance(curve, Spline):
        extent = np.ptp(np.array(curve.construction_tool().control_points), axis=0).max()
        return max(float(extent) * 10 * FAITHFUL, 1e-12)
    radius = curve.dxf.radius if isinstance(curve, Circle) else curve.dxf.major_axis.magnitude
    return max(abs(float(radius)) * STEP**2 / 2, 1e-12)
