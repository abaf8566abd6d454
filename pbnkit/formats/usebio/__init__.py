"""USEBIO, the XML of club scoring programs."""
