"""What any lesson is made of. The lessons themselves are in notebooks/."""
