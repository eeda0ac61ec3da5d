"""The page that plays in a browser. Its script is the .js files here, and it starts in main.js.

module.py compiles the library and csrc/web/ to WebAssembly, and page.py puts that, the script and a seed into
one file. No JavaScript knows a rule or a format: the page sends a camera, and gets back a byte for each
square in view.

The cells live in worker.js, which never steps for longer than a frame in one call. So the page cancels a long
step just by not asking for more. "What is it?" has a second worker, since `life_identify` cannot go on once
it is stopped.
"""
