"""The video of any trace."""
