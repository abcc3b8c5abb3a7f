"""A lesson whose answers and throws are kept for the group, in the class's file."""

from murmel.course.views.hand_in import HandIn
from murmel.course.views.lesson_page import lesson_page
from murmel.serve.room.class_file import ClassFile, Group
from murmel.serve.room.live import parts
from murmel.serve.room.pooling import GroupAnswers, GroupTally
from murmel.text import _
from murmel.widgets.class_data.tally_pad import TallyPad
from murmel.widgets.panel import Panel, Text


def group_lesson(file: ClassFile, group: Group, lesson: int) -> Panel:
    page = lesson_page(lesson, GroupAnswers(file, group), files=False)
    for part in list(parts(page)):
        if isinstance(part, TallyPad):
            part._keep_in(GroupTally(file, group), group.nickname)
        if isinstance(part, HandIn):  # it would ask for a pupil's name
            kept = Text(_("There is nothing to hand in: your teacher has your group's answers."))
            part._lay_out(part._progress, kept)
    return page
