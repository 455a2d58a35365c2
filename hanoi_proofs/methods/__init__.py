"""The methods: `search` and `bounded` find distances at one n, and `automata` and `induction` decide every n."""
