"""Bridge Base Online's LIN, and handviewer links."""
