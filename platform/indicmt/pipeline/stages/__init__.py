"""The stages of a build, one a file. Each writes one artefact and returns its statistics."""
