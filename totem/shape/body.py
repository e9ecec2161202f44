"""A top, ready to be simulated or drawn."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from totem.scene.top import Top
from totem.shape.contact import Contact, contact_of
from totem.shape.mass import MassProperties, mass_properties
from totem.shape.materials import Material
from totem.shape.section import Section, section_of


@dataclass(frozen=True, eq=False)
class Body:
    section: Section
    inertia: MassProperties
    contact: Contact

    @cached_property
    def tip_material(self) -> Material:
        return self.section.material_at(np.zeros((1, 2)))[0]

    @property
    def alpha(self) -> float | None:
        """How far the centre of mass lies below a ball tip's centre, in tip radii."""
        radius = self.contact.tip_radius
        return 1 - self.inertia.com_height / radius if radius else None


def body_of(top: Top) -> Body:
    """Equal tops share one body, so a body's identity can key other caches."""
    return _build(top.model_dump_json())


@lru_cache(maxsize=64)
def _build(top_json: str) -> Body:
    top = Top.model_validate_json(top_json)
    section = section_of(top)
    return Body(section, mass_properties(section, top.measured), contact_of(section))
