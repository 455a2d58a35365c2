"""A claim as a typed formula, from which the methods for every n work, and exact sequences in n."""
