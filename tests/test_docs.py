"""The examples in the manual run, and its links and keys are real."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import totem
from totem.scene.layers import leaves

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[page].read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", ["README.md", "commands.md"])
def test_commands(cli, page):
    shutil.copytree(ROOT / "examples", "examples")
    commands = re.findall(r"^totem (?!view)(.*)", "".join(blocks(page, "sh")), re.MULTILINE)
    assert commands
    for command in commands:
        assert cli(*shlex.split(command))[0] == 0, command


@pytest.mark.parametrize("code", blocks("python.md", "python"), ids=["one top", "two tops"])
def test_python(code):
    names = {}
    exec(code, names)
    assert names["pixels"].shape == (720, 1280, 3)


def test_the_scene_page_loads_and_names_every_key():
    Path("scene.toml").write_text(blocks("scenes.md", "toml")[0])
    page = PAGES["scenes.md"].read_text("utf-8")
    for key, _ in leaves(totem.load("scene.toml").model_dump()):
        assert key.split(".")[-1] in page, key


@pytest.mark.parametrize("page", PAGES)
def test_links(page):
    for target in re.findall(r"\]\(([^)#]+)", PAGES[page].read_text("utf-8")):
        assert (PAGES[page].parent / target).exists(), target
