"""Pages for people to read: the HTML viewer and the PDF sheets."""
