"""Running a graph of stages: in this process, on joblib workers, or on Ray."""
