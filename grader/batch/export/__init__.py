"""From an output folder back to the LMS: grades to upload, feedback, and sources to compare."""
