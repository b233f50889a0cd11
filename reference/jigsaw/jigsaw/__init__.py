"""Create, solve and check a jigsaw puzzle: python -m jigsaw.jigsaw_puzzle [ROWS COLUMNS]"""
