"""What each audience may see, and what it may send."""
