"""Which pages the site has, and what their templates are given."""
