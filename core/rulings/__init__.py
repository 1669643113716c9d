"""The GM's last word. A ruling may do what the rules would not, but never breaks the state."""
