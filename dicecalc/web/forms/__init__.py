"""What people type, turned into domain values."""
