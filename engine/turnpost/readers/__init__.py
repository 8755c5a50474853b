"""What people type: orders, dates, text files and spreadsheets."""
