"""Pictures without what their makers did not mean to show. Nothing here knows about campaigns."""
