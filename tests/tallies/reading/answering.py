"""Reading as a teacher does, who accepts what is proposed."""

from murmel import UnclearColumns, read_throws


def offered(source, **options):
    """The throws of each reading on offer. Without a question there is one."""
    try:
        return [read_throws(source, **options)]
    except UnclearColumns as question:
        return [read_throws(source, **options, **how) for how in question.readings.values()]


def accepted(source, **options):
    return offered(source, **options)[0]


def lines(text):
    """A slash stands for a new line."""
    return text.replace("/", "\n") + "\n"
