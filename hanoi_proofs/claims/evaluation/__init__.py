"""The plain evaluator: the value of a type-checked claim at one n, with each loop taken one item at a time."""
