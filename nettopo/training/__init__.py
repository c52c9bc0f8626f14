"""The only part of nettopo that imports torch."""
