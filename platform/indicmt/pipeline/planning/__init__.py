"""From a request to the graph of stages that builds it."""
