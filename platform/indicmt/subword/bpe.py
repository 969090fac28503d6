"""Byte-pair encoding (Sennrich et al. 2016), by sentencepiece."""

import base64
import io
from collections.abc import Callable, Mapping
from functools import partial

from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

from indicmt.subword.marks import BOUNDARY


def learn_bpe(counts: Mapping[str, int], merges: int) -> str:
    """Sentencepiece's model of the words, in Base64. There must be at least one word."""
    model = io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=(f"{word}\t{count}" for word, count in sorted(counts.items())),
        input_format="tsv",
        model_writer=model,
        model_type="bpe",
        vocab_size=merges + len(set(BOUNDARY).union(*counts)) + 1,  # and its unknown piece
        hard_vocab_limit=False,
        character_coverage=1.0,
        normalization_rule_name="identity",  # the default turns joiners into spaces
        split_by_unicode_script=False,
        bos_id=-1,
        eos_id=-1,
        num_threads=1,
        minloglevel=2,
    )
    return base64.b64encode(model.getvalue()).decode()


def bpe_splitter(model: str) -> Callable[[str], list[str]]:
    """The first piece of a word begins with BOUNDARY, and may be nothing more."""
    return partial(SentencePieceProcessor(model_proto=base64.b64decode(model)).encode, out_type=str)
