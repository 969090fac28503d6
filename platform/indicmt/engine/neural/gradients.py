"""The loss of a batch of examples, and its gradients.

The loss is that of a softmax whose sum is estimated from a sample of words (Jean et al. 2015), plus the square of that
sum's logarithm (Devlin et al. 2014). All examples share the sample, so nearly all the work is products of matrices.
"""

from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Floats, Ints, Longs
from indicmt.engine.neural.embeddings import embed, pool, unpool
from indicmt.engine.neural.network import Network

SELF_NORMALIZATION = 0.1  # the weight of the square


class Examples(NamedTuple):
    rows: Ints  # of all the batch's words, which end with the sample
    slots: Longs  # (examples, slots, 2) ranges of those words
    answers: Longs  # (examples,) the place among them of each word to predict
    priors: Floats  # (examples,) of those
    # (examples, sample) each word's prior less the log of its chance to be drawn; -inf where it is the answer
    sample_priors: Floats
    input_mask: Floats  # of dropout
    hidden_mask: Floats


class Gradients(NamedTuple):
    """Of the summed loss."""

    loss: float
    vectors: Floats  # of each of the batch's words
    hidden: Floats
    bias: Floats
    projection: Floats


def gradients(network: Network, examples: Examples) -> Gradients:
    vectors = embed(network.embeddings, examples.rows)
    sampled = examples.sample_priors.shape[1]
    answers, sample = vectors[examples.answers], vectors[-sampled:]
    inputs = pool(vectors, examples.slots)
    inputs *= examples.input_mask
    hidden = inputs @ network.hidden
    hidden += network.bias
    gates = (hidden > 0) * examples.hidden_mask
    hidden *= gates
    queries = hidden @ network.projection

    right = np.einsum("ij,ij->i", queries, answers) + examples.priors
    wrong = queries @ sample.T
    wrong += examples.sample_priors
    top = np.maximum(wrong.max(axis=1), right)
    wrong -= top[:, None]
    np.exp(wrong, out=wrong)
    total = wrong.sum(axis=1) + np.exp(right - top)
    log_total = np.log(total) + top
    loss = float((log_total - right + SELF_NORMALIZATION * log_total**2).sum(dtype=np.float64))

    # From here on, d_x is the gradient of x.
    scale = (1 + 2 * SELF_NORMALIZATION * log_total) / total
    d_right, d_wrong = (np.exp(right - top) * scale - 1)[:, None], np.multiply(wrong, scale[:, None], out=wrong)
    d_queries = d_wrong @ sample + d_right * answers
    d_hidden = d_queries @ network.projection.T
    d_hidden *= gates
    d_inputs = d_hidden @ network.hidden.T
    d_inputs *= examples.input_mask
    d_vectors = np.zeros_like(vectors)
    d_vectors[examples.answers], d_vectors[-sampled:] = d_right * queries, d_wrong.T @ queries
    unpool(d_inputs.reshape(*examples.slots.shape[:2], -1), examples.slots, d_vectors)
    return Gradients(loss, d_vectors, inputs.T @ d_hidden, d_hidden.sum(axis=0), hidden.T @ d_queries)
