"""The loss of a batch, and its gradient with respect to the network's outputs."""

from typing import NamedTuple

import numpy as np

from plyground.learning.alphazero.replay import Batch, Floats

VALUE_WEIGHT = 1.5
LEAD_WEIGHT = 1.5
"""For an error as large as the board has cells. The policy's weight is 1."""
OWNERSHIP_WEIGHT = 1.5
HUBER_DELTA = 2.0
"""The error of the lead, in points, below which it counts by its square."""


class Losses(NamedTuple):
    """The means over a batch, in nats."""

    policy: float
    value: float


def loss_of(rows: Floats, batch: Batch) -> tuple[Losses, Floats]:
    """Takes the rows of `architecture.forward`.

    The policy and the value have cross-entropy, the lead has Huber's loss, and ownership has half
    the mean squared error.
    """
    cells = batch.ownership.shape[1]
    logits, winning, lead = rows[:, : cells + 1], rows[:, cells + 1], rows[:, cells + 2]
    logits = logits - logits.max(1, keepdims=True)
    log_policy = logits - np.log(np.exp(logits).sum(1, keepdims=True))
    wins = (1 + batch.value) / 2
    lead_slope = np.nan_to_num((lead - batch.lead) / HUBER_DELTA).clip(-1, 1)
    gradient = np.column_stack(
        [
            np.exp(log_policy) * batch.policy.sum(1, keepdims=True) - batch.policy,
            VALUE_WEIGHT * ((1 + np.tanh(winning / 2)) / 2 - wins),
            LEAD_WEIGHT / cells * lead_slope,
            OWNERSHIP_WEIGHT / cells * np.nan_to_num(rows[:, cells + 3 :] - batch.ownership),
        ]
    )
    by_policy = -(batch.policy * log_policy).sum(1).mean()
    by_value = (np.logaddexp(0, winning) - wins * winning).mean()
    return Losses(float(by_policy), float(by_value)), gradient / np.float32(len(rows))
