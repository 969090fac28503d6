"""Running an installed Moses: finding it, training, tuning and decoding."""
