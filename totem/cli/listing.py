from totem.files.presets import descriptions


def list_presets() -> None:
    """List the preset scenes."""
    scenes = descriptions()
    width = max(map(len, scenes))
    for name, description in scenes.items():
        print(f"{name:{width}}  {description}")
