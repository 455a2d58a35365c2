"""A result as a statement and a reference, in the forms that writers use."""
