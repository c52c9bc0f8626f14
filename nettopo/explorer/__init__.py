"""A network to train and to grab, in the browser."""
