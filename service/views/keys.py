"""Keys for what is kept beside the log for each section, such as live scores and the producer's choices."""

from roundbook.domain.model.values import FIRST_SECTION


def key_in(section: str, key: str) -> str:
    """The first section's keys are bare, as they are in stored format 1."""
    return key if section == FIRST_SECTION else f"{section}/{key}"
