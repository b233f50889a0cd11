"""What is handed out and in: the starter repository, a platform's bundle, a student's archive."""
