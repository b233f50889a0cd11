"""What people enter on the marking page: its files, and what they add up to."""
