"""Looking after many fights: listing, tidying, preparing, and one backup of it all."""
