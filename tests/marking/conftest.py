import pytest

from tests.lms import gradebooks
from tests.lms.downloads import LATE, Upload, blackboard
from tests.marking.markers import AL, BEA, CAL, USERS, Marker, flat, rubric
from tests.week import RIGHT, SATTOLO


@pytest.fixture
def graded(week):
    """Al's work is right. Bea and Cal have one mistake, and Cal is late. Dee has no work."""
    uploads = [
        Upload(AL, flat(RIGHT)),
        Upload(BEA, flat(SATTOLO)),
        Upload(CAL, flat(SATTOLO), LATE),
    ]
    week.write("class", blackboard(uploads))
    week.write("gradebook.csv", gradebooks.blackboard(USERS))
    week.write("mine.yaml", rubric())
    assert week.batch("--roster", "gradebook.csv", "--rubric", "mine.yaml").status == 1
    return week


@pytest.fixture
def ana(graded):
    return Marker(graded.out, "ana")
