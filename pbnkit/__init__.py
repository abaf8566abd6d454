"""Convert, deal and validate contract-bridge hand records."""
