"""The part of a shell that a test needs: run one command as the terminal's foreground job.

The kernel ignores Ctrl-Z in an orphaned process group, so the command can't lead the session itself. This
script leads it, and stays until it is told to go, so that the terminal can be examined afterwards.

Usage: job_control.py SOCKET COMMAND...   Standard output is the terminal. Lines such as "pid 123",
"stopped 1" and "status 0" go to the descriptor SOCKET, and closing its other end ends this script.
"""

import fcntl
import os
import signal
import sys
import termios

TERMINAL = 1


def become_foreground_job(command, events):
    os.setpgid(0, 0)
    signal.signal(signal.SIGTTOU, signal.SIG_IGN)
    os.tcsetpgrp(TERMINAL, os.getpid())
    # Ignored and blocked signals are inherited, from Python and from whatever started the tests.
    for number in signal.valid_signals() - {signal.SIGKILL, signal.SIGSTOP}:
        signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    os.write(events, f"pid {os.getpid()}\n".encode())
    os.execvp(command[0], command)


def report_until_exit(job, events):
    while True:
        _, status = os.waitpid(job, os.WUNTRACED | os.WCONTINUED)
        if os.WIFEXITED(status) or os.WIFSIGNALED(status):
            os.write(events, f"status {os.waitstatus_to_exitcode(status)}\n".encode())
            return
        os.write(events, f"stopped {int(os.WIFSTOPPED(status))}\n".encode())


def main():
    events, command = int(sys.argv[1]), sys.argv[2:]
    os.set_inheritable(events, False)
    fcntl.ioctl(TERMINAL, termios.TIOCSCTTY, 0)
    job = os.fork()
    if job == 0:
        become_foreground_job(command, events)
    report_until_exit(job, events)
    os.read(events, 1)


if __name__ == "__main__":
    main()
