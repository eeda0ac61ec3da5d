"""What both front ends say on stderr: messages and progress."""
