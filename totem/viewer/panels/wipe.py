"""The split wipe: the film frame on the left of a divider, the render on its right."""

from imgui_bundle import ImVec2, imgui

from totem.viewer import theme
from totem.viewer.session import Session
from totem.viewer.widgets import em

OURS = "Our own render, not the film.\nDrop your frame on the window."
HANDLE_HEIGHT = 0.84  # of the window, from its top: clear of the top
PANEL_ROOM = 19.0  # em at each side, which the labels keep clear of


def divider_x(session: Session) -> float:
    return session.wipe * imgui.get_io().display_size.x


def draw_wipe(session: Session) -> None:
    film = session.film
    if film is None or not session.wipe:
        return
    screen, x = imgui.get_io().display_size, divider_x(session)
    width, height = film.fitted(screen.x, screen.y)
    corner = ImVec2((screen.x - width) / 2, (screen.y - height) / 2)
    canvas = imgui.get_background_draw_list()

    canvas.push_clip_rect(ImVec2(0, 0), ImVec2(x, screen.y))
    canvas.add_rect_filled(ImVec2(0, 0), screen, theme.packed(theme.BLACK))
    canvas.add_image(imgui.ImTextureRef(film.texture.glo), corner, corner + ImVec2(width, height))
    canvas.pop_clip_rect()

    canvas.add_line(ImVec2(x, 0), ImVec2(x, screen.y), theme.packed(theme.CHAMPAGNE, 0.8), em(0.1))
    handle = ImVec2(x, HANDLE_HEIGHT * screen.y)
    canvas.add_circle_filled(handle, em(0.95), theme.packed(theme.CHAMPAGNE))
    for side in (-1, 1):
        base, point = handle + ImVec2(side * em(0.15), 0), handle + ImVec2(side * em(0.62), 0)
        rise = ImVec2(0, em(0.33))
        canvas.add_triangle_filled(base - rise, point, base + rise, theme.packed(theme.BLACK, 0.8))

    _draw_labels(session, OURS if film.is_ours else film.path.name)


def _draw_labels(session: Session, name: str) -> None:
    screen = imgui.get_io().display_size
    x, y = divider_x(session), screen.y - em(3.0)
    length, room = imgui.calc_text_size(name).x, em(PANEL_ROOM) * session.show_panels
    x = max(min(x, screen.x - room - em(4)), room + length + em(1.8))
    _tag(name, ImVec2(x - em(0.9) - length, y))
    if session.wipe < 1:
        _tag("Live", ImVec2(max(x, divider_x(session)) + em(0.9), y))


def _tag(text: str, at: ImVec2) -> None:
    canvas, pad = imgui.get_background_draw_list(), ImVec2(em(0.45), em(0.25))
    end = at + imgui.calc_text_size(text)
    canvas.add_rect_filled(at - pad, end + pad, theme.packed(theme.GLASS), em(0.3))
    canvas.add_text(at, theme.packed(theme.TEXT), text)
