"""The class roster, the matching of work to students, and manual marks and late penalties."""
