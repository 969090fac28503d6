"""The neural joint model (Devlin et al. 2014): each target word, given the words before it and the source around it."""
