"""Mail: reading what players send, and speaking IMAP and SMTP."""
