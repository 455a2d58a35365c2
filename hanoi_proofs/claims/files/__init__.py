"""From the bytes of a spec file to its values, each with its place."""
