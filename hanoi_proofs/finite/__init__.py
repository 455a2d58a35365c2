"""What the evaluator adds when it takes one n at a time: solvers, tables of paths, and loops over `states` in bulk."""
