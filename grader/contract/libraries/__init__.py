"""How NumPy's and pandas' values are copied. Neither is imported until one of them arrives."""
