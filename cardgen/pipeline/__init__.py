"""The only place that knows the order of the stages: one module for each job that a command can ask for."""
