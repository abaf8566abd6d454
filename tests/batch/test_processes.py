"""Worker processes on this machine."""

import socket

from pbnkit.batch.workers import Workers


def test_large_tasks_pass_where_the_program_has_set_a_timeout_for_its_sockets():
    tasks, before = [letter * 3_000_000 for letter in "abcde"], socket.getdefaulttimeout()
    socket.setdefaulttimeout(5)
    try:
        assert list(Workers(2).map(str.upper, tasks)) == [task.upper() for task in tasks]
    finally:
        socket.setdefaulttimeout(before)
