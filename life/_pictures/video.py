"""Turns one of our GIFs, which has lost nothing, into an MP4.

imageio-ffmpeg supplies the program. Its own writer is not used, since that never looks at the exit status.
"""

import os
import struct
import subprocess
import tempfile

from life._errors import LifeError, LifeOSError, MissingExtraError, file_error
from life._pictures.gif import hundredths_for

# H.264 with half the colour resolution is what every player takes. The low CRF keeps single cells sharp.
ENCODING = "-c:v libx264 -crf 16 -preset veryfast -pix_fmt yuv420p -colorspace bt709 -movflags +faststart"


def find_ffmpeg() -> str:
    try:
        from imageio_ffmpeg import get_ffmpeg_exe
    except ImportError:
        raise MissingExtraError("an MP4 needs the video extra: pip install imageio-ffmpeg") from None
    try:
        return str(get_ffmpeg_exe())
    except RuntimeError as error:
        raise LifeError(str(error)) from None


def mp4_of(gif: bytes, frames: int, fps: float) -> bytes:
    """The GIF was written for that rate."""
    program = find_ffmpeg()
    try:
        with tempfile.TemporaryDirectory() as folder:  # an MP4 cannot be written to a pipe
            path = os.path.join(folder, "film.mp4")
            source = ["-f", "gif", "-i", "pipe:", "-vf", _filters(gif, fps), "-frames:v", str(frames)]
            words = [program, "-v", "error", *source, "-r", str(fps), *ENCODING.split(), f"file:{path}"]
            done = subprocess.run(words, input=gif, capture_output=True, check=False)
            if done.returncode == 0:
                with open(path, "rb") as file:
                    return file.read()
    except OSError as error:
        raise file_error(error, program, "run") from None
    reason = done.stderr.decode(errors="replace").partition("\n")[0].strip()
    raise LifeOSError(f"ffmpeg could not make the MP4: {reason or f'its status was {done.returncode}'}")


def _filters(gif: bytes, fps: float) -> str:
    width, height = struct.unpack_from("<HH", gif, len(b"GIF89a"))
    filters = [
        f"fps=100/{hundredths_for(fps)}",  # a GIF merges equal frames, and this repeats them again
        "tpad=stop=-1:stop_mode=clone",  # the last too
        f"settb=AVTB,setpts=N/{fps}/TB",  # the exact rate
        f"format=gbrp,pad={width + width % 2}:{height + height % 2}",  # H.264 needs even sides
        f"fillborders=right={width % 2}:bottom={height % 2}:mode=smear",
        "scale=out_color_matrix=bt709",
    ]
    return ",".join(filters)
