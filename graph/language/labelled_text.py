"""Files of example texts, in sections by label."""

from pathlib import Path


def read_labelled(path: Path) -> list[tuple[str, str]]:
    """(text, label) for each line of a file whose `[label]` lines head its sections."""
    examples, label = [], ""
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            label = line.strip("[]")
        elif line and not line.startswith("#"):
            examples.append((line, label))
    return examples
