"""What is published of pictures and other attachments, and under what name."""
