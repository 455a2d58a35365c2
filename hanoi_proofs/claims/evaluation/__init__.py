"""What a type-checked claim comes to for one n."""
