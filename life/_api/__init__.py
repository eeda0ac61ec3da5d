"""What `import life` offers of universes: making, loading, stepping and filming them."""
