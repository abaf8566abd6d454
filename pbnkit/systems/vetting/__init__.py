"""What a teacher looks for before handing out a board: sound calls, and a contract that suits the cards."""
