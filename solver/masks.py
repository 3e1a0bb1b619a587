"""The options of a cell as a bit mask, in which bit v stands for the value v."""

from solver.model import BLACK, WHITE

CAN_WHITE, CAN_BLACK = 1 << WHITE, 1 << BLACK
EITHER = CAN_WHITE | CAN_BLACK
ANY = -1


def members(mask: int) -> list[int]:
    """The values in a mask, smallest first."""
    values = []
    while mask:
        lowest = mask & -mask
        values.append(lowest.bit_length() - 1)
        mask ^= lowest
    return values
