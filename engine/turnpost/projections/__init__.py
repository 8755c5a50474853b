"""What a log adds up to: its history, its sealed state, the orders on file, and its story."""
