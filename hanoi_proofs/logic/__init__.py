"""A claim as a typed formula, which is all that the methods for every n read; and exact sequences in n."""
