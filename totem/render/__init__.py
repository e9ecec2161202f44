"""Pictures of tops on a surface. Knows no model and no window."""
