"""What one subject needs."""
