"""A course page, snippets and clips, made from manifests and videos alone."""
