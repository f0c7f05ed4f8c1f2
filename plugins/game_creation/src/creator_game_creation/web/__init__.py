"""Creation in the browser. Only `app` needs Flask, which the web frontend brings."""
