def group_of(file, nickname):
    """The group with this nickname, which is new if there was none."""
    return file.group(file.named(nickname)) or file.add_group(nickname)
