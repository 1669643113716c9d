"""What the doors do with whole fights: scripts, replays, exports, what-ifs and the demo."""
