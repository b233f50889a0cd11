"""Java: the JDK, a compiler that stays warm, and what the judge reads in Java source."""
