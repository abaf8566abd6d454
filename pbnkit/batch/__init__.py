"""Finding inputs, splitting them into chunks, running the chunks and writing the output."""
