"""The page that plays in a browser. Its script is the .js files here, and it starts in main.js."""
