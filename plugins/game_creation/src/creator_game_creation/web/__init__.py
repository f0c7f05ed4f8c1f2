"""Creation in the browser: its views, and the templates and static files that draw them."""
