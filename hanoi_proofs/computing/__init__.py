"""Values that are computed on request, and prove nothing."""
