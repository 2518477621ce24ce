"""A package, so that the browser that its tests share closes when they end."""
