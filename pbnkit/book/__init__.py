"""Elsie Holzman's Auction Bridge Explained (1922): its criteria, calls and leads."""
