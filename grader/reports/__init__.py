"""Views of results. Each is a pure function of them."""
