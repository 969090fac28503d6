description: English to Bhojpuri, the pair on which the default settings were chosen.
